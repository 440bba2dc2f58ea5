"""The pretrained encoder's masked-word head, frozen, for chosen characters only."""

from pathlib import Path

import paddle
from paddle import nn
from paddle.nn import functional

from gaokao_models.networks.pretrained import load_frozen


class MaskedWordHead(nn.Layer):
    def __init__(self, folder: Path, vocabulary: int, width: int) -> None:
        super().__init__()
        with paddle.LazyGuard():
            self.dense = nn.Linear(width, width)
            self.layer_norm = nn.LayerNorm(width)
            self.bias = self.create_parameter([vocabulary], is_bias=True)
        load_frozen(self, folder, prefix="head.")

    def forward(
        self, states: paddle.Tensor, characters: paddle.Tensor, embeddings: nn.Embedding
    ) -> tuple[paddle.Tensor, paddle.Tensor]:
        """Each word's fit to each blank, and its prior; their sum is the head's logit.

        `states` is [batch, blanks, slots, width]. `characters` is [batch, words, slots], with 0 in
        a slot that the word leaves unused. Returns [batch, blanks, words] and [batch, 1, words].
        """
        used = (characters > 0).astype("float32")
        wanted = self.layer_norm(functional.gelu(self.dense(states))).flatten(2)
        offered = (embeddings(characters) * used.unsqueeze(3)).flatten(2)
        prior = functional.embedding(characters, self.bias.unsqueeze(1)).squeeze(3) * used
        return paddle.matmul(wanted, offered, transpose_y=True), prior.sum(2).unsqueeze(1)
