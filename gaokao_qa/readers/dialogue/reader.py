"""Scores replies to conversations, and says which turns mattered."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any

import numpy as np

from gaokao_models.batches import Example
from gaokao_models.calibration import logit, sigmoid, softmax
from gaokao_models.cpu import core_count
from gaokao_models.runtime import Runtime
from gaokao_models.trained import Trained
from gaokao_qa.exam import Answer, Evidence, Question, Turn
from gaokao_qa.messages import say
from gaokao_qa.readers.dialogue.inputs import Context, DialogueSettings
from gaokao_qa.readers.dialogue.phrases import Phrases

Group = tuple[Sequence[Turn], Sequence[str]]

UNCALIBRATED = {"blend": [1.0, 0.0, 0.0, 0.0], "right": [1.0, 0.0, 0.0], "least_fitting": -2.0}
# An empty reply is no reply, and the network has never seen one.
_NO_REPLY = -20.0
# Attention grows with the square of a sequence's length, so many candidates take several.
_REPLY_TOKENS = 480
# A lone conversation is shared among the cores, down to this many tokens of replies each.
_LEAST_SHARE = 80
# Beside attention, which sums to 1, a turn gains this for each unit of log odds from its phrases.
_PHRASE_WEIGHT = 0.5


@dataclass(frozen=True)
class Judged:
    replies: Sequence[str]
    # Roughly the log odds that each reply fits.
    scores: np.ndarray
    # The turns that were read, oldest first, and [replies, those turns] of attention.
    turns: list[int]
    weights: np.ndarray
    # What was blended into each score: the network's, then the phrases' clues.
    parts: np.ndarray

    def order(self) -> list[int]:
        """Best first. Ties go by the text, so that a reply's place in a file never counts."""
        return sorted(range(len(self.replies)), key=lambda at: (-self.scores[at], self.replies[at]))

    def probabilities(self) -> list[float]:
        """Not to fixed decimals, which would tie the unlikely replies and lose their order."""
        return [float(f"{each:.6g}") for each in softmax(self.scores.astype(float))]

    def signals(self, reply: int) -> list[float]:
        """What the confidence is fitted on: its lead over different replies, and its score."""
        others = np.array([text != self.replies[reply] for text in self.replies])
        lead = self.scores[reply] - np.logaddexp.reduce(self.scores[others], initial=-2.0)
        return [float(np.clip(lead, -8, 8)), float(self.scores[reply])]


class DialogueReader:
    def __init__(self, trained: Trained, runtime: Runtime) -> None:
        self.name, self._runtime = trained.name, runtime
        self._settings = DialogueSettings(**trained.config["reading"])
        self.calibration: dict[str, Any] = UNCALIBRATED | trained.config["calibration"]
        self.phrases = Phrases.from_record(self.calibration.get("phrases"))

    def answer(self, questions: Sequence[Question]) -> list[Answer]:
        groups = [(q.turns, q.options) for q in questions if _can_be_read(q)]
        judged = iter(self.judge(groups))
        return [
            self._answer(question, next(judged))
            if _can_be_read(question)
            else Answer(question.id, None, skipped=say("dialogue.nothing_to_rank"))
            for question in questions
        ]

    def judge(self, groups: Sequence[Group]) -> list[Judged]:
        """Each group needs a turn with some text, and a reply."""
        examples: list[Example] = []
        plans = []
        for turns, replies in groups:
            context = Context(turns, self._runtime.tokenizer, self._settings)
            encoded = [tuple(context.encode_reply(reply)) for reply in replies]
            # Sorted, so that not even rounding depends on the order of the candidates.
            parts = _parts(
                sorted(set(encoded)), self._settings.echo, max(1, core_count() // len(groups))
            )
            examples += map(context.example, parts)
            plans.append((encoded, parts, context))
        outputs, judged = iter(self._runtime.run(examples)), []
        for group, (encoded, parts, context) in zip(groups, plans, strict=True):
            found = {
                ids: (score if ids else _NO_REPLY, weights[: len(context.read)])
                for part in parts
                for ids, score, weights in zip(part, *next(outputs), strict=False)
            }
            scores, attention = map(np.array, zip(*map(found.__getitem__, encoded), strict=True))
            judged.append(self._blended(group, context.heard, scores, attention))
        return judged

    def _blended(
        self, group: Group, heard: list[int], scores: np.ndarray, attention: np.ndarray
    ) -> Judged:
        """`attention` is over the latest of the `heard` turns, the last one first."""
        (turns, replies), blend = group, self.calibration["blend"]
        clues, shared = self.phrases.clues([turns[at].text for at in heard], replies)
        parts = np.column_stack([scores, clues])
        weights = _PHRASE_WEIGHT * max(blend[-1], 0) * shared
        weights[:, -attention.shape[1] :] += attention[:, ::-1] / attention.sum(1, keepdims=True)
        weights /= weights.sum(1, keepdims=True)
        return Judged(replies, (parts * blend).sum(1), heard, weights, parts)

    def fits(self, score: float) -> bool:
        """Whether a reply with this score suits the conversation at all."""
        return bool(score >= self.calibration["least_fitting"])

    def confidence(self, judged: Judged, reply: int) -> float:
        return round(sigmoid(logit(self.calibration["right"], judged.signals(reply))), 4)

    def _answer(self, question: Question, judged: Judged) -> Answer:
        best = judged.order()[0]
        weights = dict(zip(judged.turns, judged.weights[best].tolist(), strict=True))
        return Answer(
            question.id,
            question.options[best],
            self.confidence(judged, best),
            self.fits(judged.scores[best]),
            turn_evidence(question.turns, weights),
            weights=self.name,
            scores=tuple(judged.probabilities()),
            reply=best,
        )


def turn_evidence(turns: Sequence[Turn], weights: Mapping[int, float]) -> tuple[Evidence, ...]:
    """The weightiest first."""
    return tuple(
        Evidence(turns[at].text, 0, len(turns[at].text), turn=at, weight=round(weights[at], 4))
        for at in sorted(weights, key=lambda at: -weights[at])
        if weights[at]
    )


def _can_be_read(question: Question) -> bool:
    return any(turn.text.strip() for turn in question.turns) and any(
        map(str.strip, question.options)
    )


def _parts(replies: list[tuple[int, ...]], echo: int, cores: int) -> list[list[tuple[int, ...]]]:
    """The replies, dealt into sequences of about equal length."""
    tokens = sum(len(ids) + 2 + echo for ids in replies)
    count = max(ceil(tokens / _REPLY_TOKENS / cores) * cores, 1)
    count = max(1, min(count, tokens // _LEAST_SHARE, len(replies)))
    by_length = sorted(replies, key=len)
    return [by_length[start::count] for start in range(count)]
