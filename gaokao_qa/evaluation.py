"""Score a paper's answers against its gold answers."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean

from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Answer, Paper, Question
from gaokao_qa.files import read_text
from gaokao_qa.formats import read_paper
from gaokao_qa.formats.answers import NO_ANSWER
from gaokao_qa.metrics import metric_for


@dataclass(frozen=True)
class Scores:
    """Counts, and percentages. Skipped and broken questions score zero."""

    metric: str
    questions: int
    em: float
    f1: float
    # Expected calibration error of `confidence`, over the answered questions.
    ece: float | None
    # The share marked rightly, of the questions that have an answer and of those that have none.
    marked_answerable: float | None
    marked_unanswerable: float | None
    skipped: int
    errors: int
    # Left out of every other figure.
    without_gold: int


def read_with_gold(path: Path, key: Path | None = None) -> Paper:
    """For a data set, `key` is the same set with answers, or a JSON object of id to answers."""
    paper = read_paper(path)
    if key and paper.dataset is None:
        paper = read_paper(path, key)
    elif key:
        gold = _gold_by_id(key)
        if not any(question.id in gold for question in paper.questions):
            raise GaokaoError("evaluation.ids_differ", key=key, path=path)
        paper.questions = [
            replace(question, references=gold.get(question.id), answer=None)
            for question in paper.questions
        ]
    if all(_gold(question) is None for question in paper.questions):
        raise GaokaoError("evaluation.no_gold", path=path)
    return paper


def score(paper: Paper, answers: Sequence[Answer]) -> Scores:
    from gaokao_models.calibration import expected_calibration_error

    metric = metric_for(paper.dataset)
    pairs = list(zip(map(_gold, paper.questions), answers, strict=True))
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
    return Scores(
        metric=metric.name,
        questions=len(graded),
        em=_percent(exact) or 0.0,
        f1=_percent(overlap) or 0.0,
        ece=_percent([expected_calibration_error(confidences, right)] if right else []),
        marked_answerable=_percent(marked[True]),
        marked_unanswerable=_percent(marked[False]),
        skipped=sum(bool(answer.skipped) for _, answer in graded),
        errors=sum(bool(answer.error) for _, answer in graded),
        without_gold=len(pairs) - len(graded),
    )


def _percent(values: Sequence[float]) -> float | None:
    return round(100 * fmean(values), 2) if values else None


def _gold(question: Question) -> list[str] | None:
    if question.references is None and question.answer:
        return [question.answer]
    return question.references


def _gold_by_id(key: Path) -> dict[str, list[str] | None]:
    try:
        table = json.loads(read_text(key))
    except (ValueError, RecursionError):
        table = None
    if not isinstance(table, dict) or table.keys() & {"data", "question"}:
        return {question.id: _gold(question) for question in read_paper(key).questions}
    listed = {name: value if isinstance(value, list) else [value] for name, value in table.items()}
    absent = (None, *NO_ANSWER.values())
    return {name: [str(a) for a in given if a not in absent] for name, given in listed.items()}
