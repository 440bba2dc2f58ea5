"""Scores candidate replies to a conversation, most of which it reads only once for them all."""

from typing import Any, ClassVar

import paddle
from paddle import nn
from paddle.nn import functional

from gaokao_models.networks.dua import TURNS, Dua, means, membership
from gaokao_models.networks.encoder import Encoder, block_mask
from gaokao_models.networks.pretrained import load_frozen
from gaokao_models.networks.spider import OrderRestoration, backbone_loss
from gaokao_models.networks.tensors import hiding, present, take

# Marks start at zero, and would take too long to grow at the adapters' learning rate.
_MARK_SCALE = 3.0
# The pretrained head is far too sure of itself on conversations.
_NEXT_SENTENCE_SCALE = 0.35
_FIT_LOSS, _DUA_ALONE_LOSS = 0.1, 0.25


class NextSentenceHead(nn.Layer):
    """BERT's own, frozen."""

    def __init__(self, encoder: Encoder) -> None:
        super().__init__()
        self.pool = nn.Linear(encoder.width, encoder.width)
        self.judge = nn.Linear(encoder.width, 2)
        load_frozen(self.pool, encoder.folder, "pooler.dense")
        load_frozen(self.judge, encoder.folder, "cls.seq_relationship")

    def forward(self, states: paddle.Tensor) -> paddle.Tensor:
        logits = self.judge(paddle.tanh(self.pool(states)))
        return _NEXT_SENTENCE_SCALE * (logits[:, :, 0] - logits[:, :, 1]) - 2


class UtteranceAggregator(nn.Layer):
    """Reads turn [SEP] turn [SEP] ..., then each candidate as [CLS] reply [SEP].

    `blocks` is 0 on the turns and numbers the candidates from 1. A candidate sees the turns and
    itself, and all have the same `positions`, so each is scored as if it were the only one.
    The turns cannot see a candidate, which costs accuracy. So each block ends in a copy of the last
    few tokens of the turns, and sees that in place of the originals, whose block is -1. The frozen
    layers do without the copies, which start from their originals' states.

    unechoed  [fewer]       the ids, up to where the copies begin
    sources   [tokens]      each token's own place, or its original's
    speakers  [tokens]      who says it, and how many turns ago
    matches   [tokens]      how far a reply's token recurs in the last turn, and in earlier ones
    heads     [replies]     the place of each candidate's [CLS]
    turns     [tokens, 2]   a place, and its turn, counted from the last as 1; 0 between turns
    replies   [tokens, 2]   a place, and its candidate; 0 between candidates
    """

    INPUTS: ClassVar = {
        **dict.fromkeys(("ids", "segments", "positions", "blocks", "speakers", "matches"), 1),
        **dict.fromkeys(("unechoed", "sources", "heads"), 1),
        "turns": 2,
        "replies": 2,
    }

    def __init__(self, encoder: Encoder, settings: dict[str, Any]) -> None:
        super().__init__()
        width, zero = encoder.width, nn.initializer.Constant(0)
        self.encoder = encoder
        self.speakers = nn.Embedding(8, width, weight_attr=zero)
        self.matches = nn.Embedding(18, width, weight_attr=zero)
        self.judge = nn.Linear(width, 2, weight_attr=zero)
        self.next_sentence = NextSentenceHead(encoder) if settings["next_sentence"] else None
        self.dua = Dua(width, settings["head_width"]) if settings["dua"] else None
        self.order = OrderRestoration(width)
        self.order_loss, self.backbone_loss = settings["order_loss"], settings["backbone_loss"]

    def forward(
        self,
        ids: paddle.Tensor,
        segments: paddle.Tensor,
        positions: paddle.Tensor,
        blocks: paddle.Tensor,
        speakers: paddle.Tensor,
        matches: paddle.Tensor,
        unechoed: paddle.Tensor,
        sources: paddle.Tensor,
        heads: paddle.Tensor,
        turns: paddle.Tensor,
        replies: paddle.Tensor,
    ) -> tuple[paddle.Tensor, paddle.Tensor]:
        """Scores, [batch, replies], and weights, [batch, replies, turns]; equal without DUA."""
        states = self._encode(
            ids, segments, positions, blocks, speakers, matches, unechoed, sources
        )
        linear, matched, weights = self._score(states, ids, heads, turns, replies)
        return linear + matched, weights

    def _encode(
        self,
        ids: paddle.Tensor,
        segments: paddle.Tensor,
        positions: paddle.Tensor,
        blocks: paddle.Tensor,
        speakers: paddle.Tensor,
        matches: paddle.Tensor,
        unechoed: paddle.Tensor,
        sources: paddle.Tensor,
    ) -> paddle.Tensor:
        end = paddle.shape(unechoed)[1]
        lower = self.encoder.lower(
            unechoed, segments[:, :end], block_mask(unechoed, blocks[:, :end]), positions[:, :end]
        )
        replaced = present(blocks).unsqueeze(2) * present(-blocks).unsqueeze(1)
        mask = block_mask(ids, blocks) + hiding(1 - replaced).unsqueeze(1)
        marks = _MARK_SCALE * (self.speakers(speakers) + self.matches(matches))
        return self.encoder.upper(take(lower, sources) + marks, mask)

    def _score(
        self,
        states: paddle.Tensor,
        ids: paddle.Tensor,
        heads: paddle.Tensor,
        turns: paddle.Tensor,
        replies: paddle.Tensor,
    ) -> tuple[paddle.Tensor, paddle.Tensor, paddle.Tensor]:
        in_turn = membership(turns, paddle.arange(1, TURNS + 1).unsqueeze(0))
        in_reply = membership(replies, paddle.cumsum(paddle.ones_like(heads), axis=1))
        turns, replies, judged = turns[:, :, 0], replies[:, :, 0], self.judge(states)
        linear = take(judged, heads)[:, :, 0] + means(in_reply, take(judged, replies))[:, :, 1]
        if self.next_sentence is not None:
            linear = linear + self.next_sentence(take(states, heads))
        if self.dua is None:
            nothing = paddle.zeros_like(linear)
            return linear, nothing, nothing.unsqueeze(2) + in_turn.max(2).unsqueeze(1)
        embeddings = self.encoder.bert.embeddings.word_embeddings(ids)
        matched, weights = self.dua(states, embeddings, turns, in_turn, replies, in_reply)
        return linear, 0.5 * matched, weights

    def loss(self, batch: dict[str, paddle.Tensor]) -> paddle.Tensor:
        """`gold` is 1 at each right reply. A group may have none."""
        *sequence, heads, turns, replies = (batch[name] for name in self.INPUTS)
        states = self._encode(*sequence)
        linear, matched, _ = self._score(states, batch["ids"], heads, turns, replies)
        scores, gold = linear + matched, batch["gold"].astype("float32")
        real = present(heads)
        # Judging each reply alone as well gives scores a level, by which nothing may fit.
        fit = functional.binary_cross_entropy_with_logits(scores, gold, reduction="none")
        loss = _ranking_loss(scores, gold, real) + _FIT_LOSS * (fit * real).sum()
        if self.dua is not None:
            # Beside a pretrained head DUA could idle, and its turn weights would mean nothing.
            loss += _DUA_ALONE_LOSS * _ranking_loss(2 * matched, gold, real)
        if self.order_loss:
            loss += self.order_loss * self.order(states, batch["shuffled"])
        if self.backbone_loss:
            loss += self.backbone_loss * backbone_loss(states, batch["triples"])
        return loss


def _ranking_loss(scores: paddle.Tensor, gold: paddle.Tensor, real: paddle.Tensor) -> paddle.Tensor:
    everything, right = ((scores + hiding(own)).logsumexp(axis=1) for own in (real, gold))
    return ((everything - right) * gold.max(axis=1)).sum()
