"""A cooperative gated ranker and a memory labeller's controller (Zhang and Zhao, COLING 2018).

docs/methods.md lists the departures. In the shapes, b is the batch, t the tokens, w the head's
width, k a question's candidates and e an episode's questions.
"""

from typing import Any, ClassVar

import paddle
from paddle import nn
from paddle.nn import functional

from gaokao_models.networks.encoder import MATCH_KINDS, Encoder, attention_mask
from gaokao_models.networks.tensors import hiding, maximum, present

FACETS = 5
_SHARPNESS = 12.0


class Pooling(nn.Layer):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.attend = nn.Linear(width, 1, weight_attr=nn.initializer.Constant(0))

    def forward(self, states: paddle.Tensor, kept: paddle.Tensor) -> paddle.Tensor:
        """[b, t, w] and [b, t] give [b, 1, w]."""
        weights = functional.softmax(self.attend(states).squeeze(2) + hiding(kept))
        return weights.unsqueeze(1) @ states


class Gate(nn.Layer):
    """Lets through, of each token of one side, what the other side calls for."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.own = nn.Linear(width, width)
        self.other = nn.Linear(width, width)
        self.pool = Pooling(width)

    def forward(
        self, states: paddle.Tensor, kept: paddle.Tensor, other: paddle.Tensor
    ) -> paddle.Tensor:
        return self.pool(states * functional.sigmoid(self.own(states) + self.other(other)), kept)


class Controller(nn.Layer):
    """Turns a question into the key with which the external memory is written and read."""

    def __init__(self, encoder_width: int, width: int, key_width: int) -> None:
        super().__init__()
        self.narrow = nn.Linear(encoder_width, width)
        self.pool = Pooling(width)
        self.key = nn.Linear(2 * width, key_width)

    def forward(self, states: paddle.Tensor, kept: paddle.Tensor) -> paddle.Tensor:
        states = functional.relu(self.narrow(states))
        strongest = maximum(states, 1, hiding(kept).unsqueeze(2))
        pooled = paddle.concat([self.pool(states, kept).squeeze(1), strongest], axis=1)
        return functional.normalize(self.key(pooled), axis=1)


class CooperativeGate(nn.Layer):
    """Reads [CLS] question [SEP] candidate [SEP] to rank, or [CLS] question [SEP] to label.

    `matches` says how far a token's surroundings recur on the other side, and `labels` holds the
    facet asked for at every token.
    """

    INPUTS: ClassVar = dict.fromkeys(("ids", "segments", "matches", "labels"), 1)

    def __init__(self, encoder: Encoder, settings: dict[str, Any]) -> None:
        super().__init__()
        width, zero = settings["head_width"], nn.initializer.Constant(0)
        self.encoder, self.settings = encoder, settings
        self.controller = Controller(encoder.width, width, settings["key_width"])
        # These two have the names of the extractive reader's, so as to start from them.
        self.matches = nn.Embedding(MATCH_KINDS, encoder.width, weight_attr=zero)
        self.verify = nn.Linear(encoder.width, 1, weight_attr=zero)
        self.verify_weight = self.create_parameter(
            [1], default_initializer=nn.initializer.Constant(0.3)
        )
        self.label_below = nn.Embedding(FACETS, encoder.width, weight_attr=zero)
        self.label = nn.Embedding(FACETS, width, weight_attr=nn.initializer.Normal(0, 0.5))
        self.narrow = nn.Linear(encoder.width, width)
        self.pool = Pooling(width)
        self.question_gate, self.answer_gate = Gate(width), Gate(width)
        self.compare = nn.Linear(4 * width, width)
        self.judge = nn.Linear(width, 1, weight_attr=nn.initializer.Normal(0, 0.01))

    def forward(
        self,
        ids: paddle.Tensor,
        segments: paddle.Tensor,
        matches: paddle.Tensor,
        labels: paddle.Tensor,
    ) -> tuple[paddle.Tensor, paddle.Tensor]:
        """The candidate's score, [b], and the question's key, [b, key_width]."""
        mask = attention_mask(ids)
        lower = self.encoder.lower(ids, segments, mask)
        labels = labels * int(self.settings["label"])
        states = self.encoder.upper(lower + self.matches(matches) + self.label_below(labels), mask)
        verdict = self.verify(states[:, 0]) * self.verify_weight

        in_answer = present(segments)
        in_question = present(ids) - in_answer
        label, states = self.label(labels[:, :1]), paddle.tanh(self.narrow(states))
        question, answer = self.pool(states, in_question), self.pool(states, in_answer)
        if self.settings["gates"]:
            question, answer = (
                self.question_gate(states, in_question, answer),
                self.answer_gate(states, in_answer, question + label),
            )
        both = paddle.concat([question, answer, question * answer, label * answer], axis=2)
        score = verdict + self.judge(functional.relu(self.compare(both))).squeeze(1)
        return score.squeeze(1), self.controller(lower, in_question)

    def loss(self, batch: dict[str, paddle.Tensor]) -> paddle.Tensor:
        """The inputs are [b, t, k], the right candidate first.

        `priors` holds a hundred times what the signals give each, so that the network learns what
        they miss. `episode` is [b, t, e], and `facets` each of its questions' label.
        """
        scores, _ = self(*(_rows(batch[name]) for name in self.INPUTS))
        scores = scores.reshape(batch["priors"].shape) + batch["priors"].astype("float32") / 100
        ranking = scores.logsumexp(1) - scores[:, 0]
        return ranking.sum() + self._labelling_loss(_rows(batch["episode"]), batch["facets"])

    def _labelling_loss(self, ids: paddle.Tensor, facets: paddle.Tensor) -> paddle.Tensor:
        """Each question of an episode reads a memory to which the others were written."""
        lower = self.encoder.lower(ids, paddle.zeros_like(ids), attention_mask(ids))
        keys = self.controller(lower, present(ids)).reshape([*facets.shape, -1])
        reads = _SHARPNESS * paddle.matmul(keys, keys, transpose_y=True)  # [b, e, e]
        reads = reads - 1e4 * paddle.eye(facets.shape[1])
        same = (facets.unsqueeze(1) == facets.unsqueeze(2)).astype("float32")
        return (reads.logsumexp(2) - (reads + hiding(same)).logsumexp(2)).mean(1).sum()


def _rows(columns: paddle.Tensor) -> paddle.Tensor:
    """[b, t, k] as [b * k, t]. Tokens come first in an example, as batches are sized by them."""
    return columns.transpose([0, 2, 1]).reshape([-1, columns.shape[1]])
