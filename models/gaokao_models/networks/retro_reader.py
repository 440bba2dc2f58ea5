"""Retro-Reader (Zhang, Yang and Zhao, AAAI 2021): a sketchy and an intensive reading.

The rear verifier, which weighs their outputs, is fitted at calibration. docs/methods.md lists the
departures from the paper.
"""

from typing import Any, ClassVar

import paddle
from paddle import nn
from paddle.nn import functional

from gaokao_models.networks.encoder import MATCH_KINDS, Encoder, attention_mask

STYLES = 8


def _zero_embedding(count: int, width: int) -> nn.Embedding:
    return nn.Embedding(count, width, weight_attr=nn.initializer.Constant(0))


class SketchyReader(nn.Layer):
    """External verification. It shares no trained weight with the intensive reader."""

    def __init__(self, encoder_width: int, width: int) -> None:
        super().__init__()
        self.narrow = nn.Linear(encoder_width, width)
        self.matches = nn.Embedding(MATCH_KINDS, width, weight_attr=nn.initializer.Normal(0, 1))
        self.layer = nn.TransformerEncoderLayer(width, 4, 2 * width, dropout=0)
        self.attend = nn.Linear(width, 1)
        self.judge = nn.Linear(width, 1)

    def forward(
        self, states: paddle.Tensor, matches: paddle.Tensor, mask: paddle.Tensor
    ) -> paddle.Tensor:
        states = self.layer(self.narrow(states) + self.matches(matches), mask)
        weights = functional.softmax(self.attend(states).transpose([0, 2, 1]) + mask.squeeze(1))
        return self.judge(weights @ states).reshape([-1])  # [batch]


class RetroReader(nn.Layer):
    """Reads [CLS] question [SEP] sentences [SEP].

    `runs` numbers each unbroken stretch of the passage from 1; an answer lies inside one.
    `matches` says how far a token's surroundings recur on the other side.
    `styles` names a training set's habit of cutting answers; answering uses 0.
    """

    INPUTS: ClassVar = dict.fromkeys(("ids", "segments", "runs", "matches", "styles"), 1)

    def __init__(self, encoder: Encoder, settings: dict[str, Any]) -> None:
        super().__init__()
        width, head = encoder.width, settings["head_width"]
        self.encoder = encoder
        self.sketchy = SketchyReader(width, head)
        self.matches = _zero_embedding(MATCH_KINDS, width)
        self.styles = _zero_embedding(STYLES, width)
        small = nn.initializer.Normal(0, 0.01)
        self.start = nn.Linear(width, 1, weight_attr=small)
        self.end = nn.Linear(width, 1, weight_attr=small)
        self.start_pair = nn.Linear(width, head, weight_attr=small)
        self.end_pair = nn.Linear(width, head, weight_attr=small)
        self.verify = nn.Linear(width, 1, weight_attr=small)
        self.pair_scale = 1 / head

    def forward(
        self,
        ids: paddle.Tensor,
        segments: paddle.Tensor,
        runs: paddle.Tensor,
        matches: paddle.Tensor,
        styles: paddle.Tensor,
    ) -> tuple[paddle.Tensor, paddle.Tensor, paddle.Tensor]:
        mask = attention_mask(ids)
        lower = self.encoder.lower(ids, segments, mask)  # [batch, tokens, width]
        external = self.sketchy(lower, matches, mask)  # [batch]
        states = self.encoder.upper(lower + self.matches(matches) + self.styles(styles), mask)
        internal = self.verify(states[:, 0]).reshape([-1])  # [batch]

        # spans[b, i, j] scores the answer from token i to token j; [b, 0, 0] is "no answer".
        pairs = self.start_pair(states) @ self.end_pair(states).transpose([0, 2, 1])
        spans = self.start(states) + self.end(states).transpose([0, 2, 1]) + pairs * self.pair_scale
        return spans + (_allowed_spans(runs) - 1) * 1e4, internal, external

    def loss(self, batch: dict[str, paddle.Tensor]) -> paddle.Tensor:
        """`gold` is [batch, count, 2], padded with zeros. Any of its spans counts as right."""
        spans, internal, external = self(*(batch[name] for name in self.INPUTS))
        places = batch["gold"][:, :, 0] * spans.shape[1] + batch["gold"][:, :, 1]
        real = (places > 0).astype("float32")
        answerable = real[:, 0]
        # With no real span, the first place is [0, 0], "no answer".
        counted = real.clone()
        counted[:, 0] = 1
        spans = spans.flatten(1)
        right = spans.take_along_axis(places, axis=1, broadcast=False) + (counted - 1) * 1e4
        pointer = spans.logsumexp(axis=1) - right.logsumexp(axis=1)
        verifiers = sum(
            functional.binary_cross_entropy_with_logits(logit, answerable, reduction="sum")
            for logit in (internal, external)
        )
        return pointer.sum() + 0.5 * verifiers


def _allowed_spans(runs: paddle.Tensor) -> paddle.Tensor:
    position = paddle.cumsum(paddle.ones_like(runs), axis=1)  # [batch, tokens], from 1
    first, last = position.unsqueeze(2), position.unsqueeze(1)
    same_run = (runs.unsqueeze(2) == runs.unsqueeze(1)).astype("float32")
    inside = same_run * (runs > 0).astype("float32").unsqueeze(2)
    return inside * (first <= last).astype("float32") + (first + last == 2).astype("float32")
