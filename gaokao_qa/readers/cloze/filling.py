"""What the word and sentence readers share: ranked fillers, and the answer made from them."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase

import numpy as np

from gaokao_models.calibration import log_odds, logit, sigmoid, softmax
from gaokao_qa.exam import Answer, Evidence, Question
from gaokao_qa.readers.cloze.locate import Gaps, option_parts
from gaokao_qa.text.sentences import Span, evidence_span, sentence_spans

# Where calibration starts: the network's own probability.
UNCALIBRATED = [1.0, 0.0]


@dataclass(frozen=True)
class Offer:
    """Each blank's distinct fillers, and which of them each option uses."""

    fillers: list[tuple[str, ...]]
    parts: list[list[str]]

    @classmethod
    def of(cls, question: Question, gaps: Gaps) -> "Offer":
        parts = option_parts(question.options, len(gaps.asked))
        assert parts is not None
        return cls([tuple(dict.fromkeys(column)) for column in zip(*parts, strict=True)], parts)

    def probabilities(self, scores: Sequence[np.ndarray]) -> np.ndarray:
        """Of the options, given the scores of each blank's fillers."""
        tables = [dict(zip(f, s, strict=True)) for f, s in zip(self.fillers, scores, strict=True)]
        return softmax(np.array([sum(map(dict.__getitem__, tables, own)) for own in self.parts]))


def signals(probability: float) -> list[float]:
    return [log_odds(probability)]


def calibrated(weights: Sequence[float], probability: float) -> float:
    return sigmoid(logit(weights, signals(probability)))


def option_answer(
    question: Question,
    gaps: Gaps,
    probabilities: np.ndarray,
    best: int,
    confidence: float,
    weights: str,
) -> Answer:
    """The other options' scores share what the calibrated confidence leaves."""
    confidence = max(confidence, 1 / len(probabilities))
    rest = np.delete(probabilities, best) + 1e-9
    scores = np.insert(rest / rest.sum() * (1 - confidence), best, confidence)
    scores = np.minimum(scores, confidence)
    return Answer(
        question.id,
        ascii_uppercase[best],
        round(confidence, 4),
        answerable=True,
        evidence=evidence_at(gaps, gaps.asked),
        weights=weights,
        scores=tuple((scores / scores.sum()).round(4).tolist()),
    )


def evidence_at(gaps: Gaps, places: Sequence[Span]) -> tuple[Evidence, ...]:
    """The passage's sentences around those of `places` that lie in it."""
    sentences = sentence_spans(gaps.text[: gaps.passage_end])
    spans = (evidence_span(place, sentences) for place in places if place[1] <= gaps.passage_end)
    return tuple(Evidence(gaps.text[start:end], start, end) for start, end in dict.fromkeys(spans))
