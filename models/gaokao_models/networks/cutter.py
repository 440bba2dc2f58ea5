"""A head that marks a rule's conditions, and scores each pair of them as alternatives."""

import paddle
from paddle import Tensor, nn
from paddle.nn import functional

from gaokao_models.networks.tensors import labelled_loss, present

_PAIR_WIDTH = 32
_TAG_LOSS = 0.15


class Cutter(nn.Layer):
    def __init__(self, encoder_width: int, width: int) -> None:
        super().__init__()
        small = nn.initializer.Normal(0, 0.02)
        self.hidden = nn.Linear(encoder_width, 2 * width, weight_attr=small)
        self.marks = nn.Linear(2 * width, 4, weight_attr=small)
        self.earlier, self.later = (
            nn.Linear(2 * width, _PAIR_WIDTH, weight_attr=small) for _ in range(2)
        )

    def forward(self, tokens: Tensor) -> tuple[Tensor, Tensor]:
        """[batch, token, 4]: outside, begins and inside a condition, and that it is negated.

        [batch, token, token]: the log-odds that "or" joins one token's condition to a later one's.
        """
        hidden = functional.gelu(self.hidden(tokens))
        pairs = paddle.matmul(self.earlier(hidden), self.later(hidden), transpose_y=True)
        return self.marks(hidden), pairs * _PAIR_WIDTH**-0.5


def cutting_loss(marks: Tensor, pairs: Tensor, batch: dict[str, Tensor]) -> Tensor:
    """`marked` is [batch, condition, token]. `negated` and `joints` are 1 for no and 2 for yes."""
    marked = batch["marked"].astype("float32")
    shares = marked / marked.sum(2, keepdim=True).clip(min=1)
    negated = _binary_losses((shares @ marks)[:, :, 3], batch["negated"])
    joints = paddle.matmul(shares @ pairs, shares, transpose_y=True)
    # A long list has many more pairs than decisions.
    count = present(batch["negated"]).sum(1).clip(min=2)
    joined = _binary_losses(joints, batch["joints"]).sum([1, 2]) * 2 / count
    return _TAG_LOSS * labelled_loss(marks[:, :, :3], batch["tags"]) + negated.sum() + joined.sum()


def _binary_losses(logits: Tensor, labels: Tensor) -> Tensor:
    return functional.softplus(logits * (3 - 2 * labels.astype("float32"))) * present(labels)
