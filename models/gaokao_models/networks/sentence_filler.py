"""Scores candidate sentences for one blank, reading the text around it only once."""

from typing import Any, ClassVar

import paddle
from paddle import nn

from gaokao_models.networks.encoder import Encoder, block_mask


class SentenceFiller(nn.Layer):
    """Reads [CLS] left [MASK] right [SEP], then each candidate behind a [CLS] of its own.

    `blocks` is 0 on the context and numbers the candidates from 1. A candidate sees the context and
    itself, and its `positions` are those of the gap, so each is scored as if alone in the blank.
    """

    INPUTS: ClassVar = dict.fromkeys(("ids", "segments", "positions", "blocks", "matches"), 1)

    def __init__(self, encoder: Encoder, settings: dict[str, Any]) -> None:
        super().__init__()
        self.encoder = encoder
        self.matches = nn.Embedding(16, encoder.width, weight_attr=nn.initializer.Constant(0))
        self.judge = nn.Linear(encoder.width, 2, weight_attr=nn.initializer.Constant(0))

    def forward(
        self,
        ids: paddle.Tensor,
        segments: paddle.Tensor,
        positions: paddle.Tensor,
        blocks: paddle.Tensor,
        matches: paddle.Tensor,
    ) -> tuple[paddle.Tensor]:
        together = (blocks.unsqueeze(2) == blocks.unsqueeze(1)).astype("float32")
        candidate = (blocks > 0).astype("float32")
        mask = block_mask(ids, blocks)
        lower = self.encoder.lower(ids, segments, mask, positions)
        judged = self.judge(self.encoder.upper(lower + self.matches(matches), mask))
        mean = (together @ judged[:, :, 1:]).squeeze(2) / together.sum(2)
        opens = candidate * (positions == 0).astype("float32")
        return (judged[:, :, 0] + mean + (opens - 1) * 1e4,)  # [batch, tokens]; at each [CLS]

    def loss(self, batch: dict[str, paddle.Tensor]) -> paddle.Tensor:
        """`gold` is the position of the right candidate's [CLS]."""
        (scores,) = self(*(batch[name] for name in self.INPUTS))
        return nn.functional.cross_entropy(scores, batch["gold"], reduction="sum")
