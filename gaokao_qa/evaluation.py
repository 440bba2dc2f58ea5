"""Score a paper's answers against its gold answers."""

import operator
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from itertools import chain, repeat
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Answer, Paper, Question
from gaokao_qa.formats import read_paper
from gaokao_qa.formats.answers import NO_ANSWER
from gaokao_qa.metrics import EXACT, metric_for, percent

_OWN_MEASURES = {"replies": "readers.dialogue.measures", "sharc": "readers.rules.measures"}


@dataclass(frozen=True)
class Scores:
    """Counts, and percentages. Skipped and broken questions score zero."""

    metric: str
    questions: int
    em: float
    # Spans have `f1`. Words and options have `accuracy`, counted by blank where there are several.
    f1: float | None
    accuracy: float | None
    # Leaving out the skipped questions, where there are any.
    answered_accuracy: float | None
    # Expected calibration error of `confidence`, over the answered questions.
    ece: float | None
    # The share marked rightly, of the questions that have an answer and of those that have none.
    marked_answerable: float | None
    marked_unanswerable: float | None
    skipped: int
    errors: int
    # Left out of every other figure.
    without_gold: int
    # The data set's own measures, by the names that its papers use.
    own: dict[str, float] = field(default_factory=dict)

    def flat(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if name != "own"} | self.own


def read_with_gold(path: Path, key: Path | None = None) -> Paper:
    paper = read_paper(path, key)
    if all(question.gold() is None for question in paper.questions):
        raise GaokaoError("evaluation.no_gold", path=path)
    return paper


def score(paper: Paper, answers: Sequence[Answer]) -> Scores:
    from gaokao_models.calibration import expected_calibration_error

    keyed = [question for question in paper.questions if question.gold()]
    closed = keyed and all(q.options or q.kind == "true_false" for q in keyed)
    metric = EXACT if closed else metric_for(paper.dataset)
    pairs = list(zip(map(Question.gold, paper.questions), answers, strict=True))
    graded = [(gold or [], answer) for gold, answer in pairs if gold is not None or answer.error]
    may_decline = paper.dataset in NO_ANSWER or any(gold == [] for gold, _ in pairs)
    exact, overlap, confidences, right = [], [], [], []
    marked: dict[bool, list[float]] = {True: [], False: []}
    for gold, answer in graded:
        matches = answer.answer is not None and metric.exact(answer.answer, gold)
        if answer.answer is None or (may_decline and not answer.answerable):
            exact.append(float(answer.answer is not None and not gold))
            overlap.append(exact[-1])
        else:
            exact.append(float(matches))
            overlap.append(metric.f1(answer.answer, gold))
        if answer.answer is not None:
            confidences.append(answer.confidence)
            right.append(float(matches))
            marked[bool(gold)].append(float(answer.answerable == bool(gold)))
    module = _OWN_MEASURES.get(paper.dataset or "")
    plain = metric is EXACT and not module
    return Scores(
        metric=metric.name,
        questions=len(graded),
        em=percent(exact) or 0.0,
        f1=None if metric is EXACT or module else percent(overlap),
        accuracy=percent(_blanks_right(graded)) if plain else None,
        answered_accuracy=percent(right) if plain and len(right) < len(graded) else None,
        ece=percent([expected_calibration_error(confidences, right)] if right else []),
        marked_answerable=percent(marked[True]),
        marked_unanswerable=percent(marked[False]),
        skipped=sum(bool(answer.skipped) for _, answer in graded),
        errors=sum(bool(answer.error) for _, answer in graded),
        without_gold=len(pairs) - len(graded),
        own=resolve_name(f"gaokao_qa.{module}:measures")(paper, answers) if module else {},
    )


def _blanks_right(graded: list[tuple[list[str], Answer]]) -> list[float]:
    right: list[float] = []
    for gold, answer in graded:
        given = chain((answer.answer or "").split("\n"), repeat(None))
        right += map(operator.eq, gold[0].split("\n"), given) if gold else [False]
    return right
