"""SPIDER's two training objectives (Zhang and Zhao, ACL 2021). Neither runs when answering."""

import paddle
from paddle import nn
from paddle.nn import functional

from gaokao_models.networks.dua import TURNS
from gaokao_models.networks.tensors import present, take


class OrderRestoration(nn.Layer):
    """Tells from the [SEP] that ends each shuffled turn where the turn belongs."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.place = nn.Linear(width, TURNS, weight_attr=nn.initializer.Constant(0))

    def forward(self, states: paddle.Tensor, shuffled: paddle.Tensor) -> paddle.Tensor:
        """`shuffled` is [batch, turns, 2]: that [SEP], and how many turns really came after it."""
        ends = shuffled[:, :, 0]
        scores = self.place(take(states, ends))
        losses = functional.cross_entropy(scores, shuffled[:, :, 1], reduction="none")
        return _sum_of_means(losses.reshape(ends.shape), ends)


def backbone_loss(states: paddle.Tensor, triples: paddle.Tensor) -> paddle.Tensor:
    """Draws subject + verb toward object. `triples` is [batch, triples, 3], of token places."""
    words = take(states, triples)
    drawn, target = words[:, :, 0] + words[:, :, 1], words[:, :, 2]
    lengths = (drawn * drawn).sum(2) * (target * target).sum(2)
    cosine = (drawn * target).sum(2) * paddle.rsqrt(lengths + 1e-6)
    return _sum_of_means(1 - cosine, triples[:, :, 0])


def _sum_of_means(losses: paddle.Tensor, places: paddle.Tensor) -> paddle.Tensor:
    real = present(places)
    return ((losses * real).sum(1) / real.sum(1).clip(min=1)).sum()
