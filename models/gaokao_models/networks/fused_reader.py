"""A gated-attention cloze reader over words fused with their characters or subwords.

With characters as the units it is the character-word fused reader of CMRC 2017; with learned
subwords, the SAW reader (Zhang, Huang and Zhao, COLING 2018). docs/methods.md lists the departures.
"""

from typing import Any, ClassVar

import paddle
from paddle import nn
from paddle.nn import functional

from gaokao_models.networks.encoder import Encoder, attention_mask
from gaokao_models.networks.masked_word import MaskedWordHead
from gaokao_models.networks.tensors import take

CLUE_VALUES = 96
_CLUE_WIDTH = 16


def _table(rows: int, width: int) -> nn.Embedding:
    return nn.Embedding(rows, width, weight_attr=nn.initializer.Normal(0, 0.02))


class GatedHop(nn.Layer):
    """Each document word attends over the query, and is multiplied by what it finds."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.query = nn.Linear(width, width)
        self.update = nn.Linear(width, width, weight_attr=nn.initializer.Normal(0, 0.02))
        self.scale = width**-0.5

    def forward(self, document: paddle.Tensor, query: paddle.Tensor) -> paddle.Tensor:
        query = self.query(query)  # [batch, blanks, query words, width]
        attention = functional.softmax(
            paddle.matmul(document, query * self.scale, transpose_y=True)
        )
        return document + self.update(document * (attention @ query))


class FusedReader(nn.Layer):
    """Scores every word of a document for each of its blanks.

    units       [units, 3]           first token, last token and id of a character or subword
    words       [words, 2]           short-list id (0 is UNK), and the number of its units
    word_units  [words, 4]           its units, the last one repeated to fill the row
    characters  [words, 4]           its token ids, for the masked-word head
    slots       [blanks, 4]          the blank's [MASK] tokens
    query       [blanks, n]          the blank itself as a word, then the words around it
    clues       [blanks, words, n]   counted facts about the pair; a first clue of 0 rules it out
    """

    INPUTS: ClassVar = {
        "ids": 1,
        "segments": 1,
        "units": 2,
        "words": 2,
        "word_units": 2,
        "characters": 2,
        "slots": 2,
        "query": 2,
        "clues": 3,
    }

    def __init__(self, encoder: Encoder, settings: dict[str, Any]) -> None:
        super().__init__()
        width = settings["head_width"]
        self.encoder, self.fusion = encoder, settings["fusion"]
        self.masked_word = MaskedWordHead(encoder.folder, encoder.vocabulary, encoder.width)
        self.first = nn.Linear(encoder.width, width, weight_attr=nn.initializer.Normal(0, 0.02))
        self.last = nn.Linear(encoder.width, width, weight_attr=nn.initializer.Normal(0, 0.02))
        self.subwords = _table(settings["subwords"] + 1, width)
        self.compose = nn.Linear(2 * width, width, weight_attr=nn.initializer.Normal(0, 0.02))
        self.words = _table(settings["short_list"] + 1, width)
        if self.fusion == "concatenation":
            self.narrow = nn.Linear(2 * width, width)
        self.norm = nn.LayerNorm(width)
        self.hops = nn.LayerList([GatedHop(width) for _ in range(settings["hops"])])
        self.blank = nn.Linear(width, width, weight_attr=nn.initializer.Constant(0))
        self.clues = nn.Embedding(
            CLUE_VALUES, _CLUE_WIDTH, weight_attr=nn.initializer.Normal(0, 0.2)
        )
        self.signals = nn.Linear(2, _CLUE_WIDTH, weight_attr=nn.initializer.Normal(0, 0.05))
        self.weigh = nn.Linear(_CLUE_WIDTH, 3, weight_attr=nn.initializer.Constant(0))
        self.scale = 0.5 * width**-0.5

    def forward(
        self,
        ids: paddle.Tensor,
        segments: paddle.Tensor,
        units: paddle.Tensor,
        words: paddle.Tensor,
        word_units: paddle.Tensor,
        characters: paddle.Tensor,
        slots: paddle.Tensor,
        query: paddle.Tensor,
        clues: paddle.Tensor,
    ) -> tuple[paddle.Tensor]:
        mask = attention_mask(ids)
        states = self.encoder.upper(self.encoder.lower(ids, segments, mask), mask)
        fused = self._fuse(states, units, words, word_units)  # [batch, words, width]

        asked = take(fused, query)  # [batch, blanks, query words, width]
        document = fused.unsqueeze(1) + paddle.zeros_like(asked[:, :, :1, :1])
        for hop in self.hops:
            document = hop(document, asked)  # [batch, blanks, words, width]
        blank = asked[:, :, :1] + self.blank(asked[:, :, :1])
        pointer = paddle.matmul(blank * self.scale, document, transpose_y=True).squeeze(2)

        table = self.encoder.bert.embeddings.word_embeddings
        fit, prior = self.masked_word(take(states, slots), characters, table)
        signals = paddle.stack([fit, prior + paddle.zeros_like(fit)], axis=3)
        # The clues add to the score, and say how far to trust the masked-word head.
        weights = 4 * self.weigh(paddle.tanh(self.clues(clues).sum(3) + self.signals(signals / 8)))
        scores = (
            pointer + 2 * weights[:, :, :, 0] + (signals * (0.4 + weights[:, :, :, 1:] / 8)).sum(3)
        )
        return (
            scores - (clues[:, :, :, 0] == 0).astype("float32") * 1e4,
        )  # [batch, blanks, words]

    def _fuse(
        self,
        states: paddle.Tensor,
        units: paddle.Tensor,
        words: paddle.Tensor,
        word_units: paddle.Tensor,
    ) -> paddle.Tensor:
        ends = take(self.first(states), units[:, :, 0]) + take(self.last(states), units[:, :, 1])
        own = take(ends + self.subwords(units[:, :, 2]), word_units)  # [batch, words, 4, width]
        count = words[:, :, 1:].astype("float32").clip(min=1)
        mean = (own.sum(2) - own[:, :, 3] * (4 - count)) / count
        composed = mean + self.compose(paddle.concat([own[:, :, 0], own[:, :, 3]], axis=2))
        embedded = self.words(words[:, :, 0])
        if self.fusion == "concatenation":
            return self.norm(self.narrow(paddle.concat([embedded, composed], axis=2)))
        return self.norm(composed + embedded if self.fusion == "sum" else composed * (1 + embedded))

    def loss(self, batch: dict[str, paddle.Tensor]) -> paddle.Tensor:
        """Attention sum: the answer's probability is that of all its occurrences together."""
        (scores,) = self(*(batch[name] for name in self.INPUTS))
        gold = batch["gold"].astype("float32")  # [batch, blanks, words]
        losses = scores.logsumexp(axis=2) - (scores + (gold - 1) * 1e4).logsumexp(axis=2)
        return (losses * gold.max(axis=2)).sum()
