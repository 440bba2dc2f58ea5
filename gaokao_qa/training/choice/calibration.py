"""Fit the choice reader's scale for each kind of question, on held-out ones."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from gaokao_qa.exam import Question
from gaokao_qa.metrics import percent
from gaokao_qa.readers.choice.reader import ChoiceReader, Judgement, difficulty
from gaokao_qa.readers.choice.verdicts import verdict
from gaokao_qa.training.task import Figures

_AT_ONCE = 64
# Fewer questions of a kind than this leave its scale as it was.
_FEWEST = 20
_SCALES = np.geomspace(0.05, 2, 60).round(3).tolist()


def calibrate(reader: ChoiceReader, held_out: Sequence[Any]) -> tuple[dict[str, Any], Figures]:
    questions = [replace(item, number="") for item in held_out if isinstance(item, Question)]
    kinds: dict[str, list[tuple[Question, Judgement]]] = defaultdict(list)
    for start in range(0, len(questions), _AT_ONCE):
        group = questions[start : start + _AT_ONCE]
        for question, judgement in zip(group, reader.judge(group), strict=True):
            kinds[difficulty(question, judgement.claims)].append((question, judgement))
    scales, figures = dict(reader.calibration), Figures()
    for kind, cases in sorted(kinds.items()):
        # Written exam questions are easier than real ones, so logic questions temper their scale.
        fitted = cases + kinds.get("reasoning", []) if kind == "exam" else cases
        if len(cases) >= _FEWEST:
            scales[kind] = min(_SCALES, key=lambda scale: _surprise(fitted, scale))
        figures[f"Questions, {kind}"] = len(cases)
        figures[f"Accuracy, {kind}"] = percent([right for _, right in _outcomes(cases, 1)])
    return scales, figures


def _outcomes(cases: list[tuple[Question, Judgement]], scale: float) -> list[tuple[float, bool]]:
    found = ((q, verdict(q, each.claims, each.scores * scale)) for q, each in cases)
    return [(each.probability, each.answer in (q.gold() or [])) for q, each in found]


def _surprise(cases: list[tuple[Question, Judgement]], scale: float) -> float:
    return -sum(np.log((p if right else 1 - p) + 1e-6) for p, right in _outcomes(cases, scale))
