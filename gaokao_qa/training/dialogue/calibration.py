"""Fit the blend of scores, the confidence, and the score below which no reply fits."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from gaokao_models.calibration import fit_logistic
from gaokao_qa.exam import Turn
from gaokao_qa.metrics import percent
from gaokao_qa.readers.dialogue.reader import DialogueReader, Judged
from gaokao_qa.training.task import Figures

# The share of right replies that score too low to be said to fit.
_TURNED_AWAY = 0.2
_FEWEST_TRIALS = 50


class Trial(NamedTuple):
    # The row of the model card that it counts toward.
    name: str
    turns: Sequence[Turn]
    right: list[str]
    wrong: list[str]


def calibrate(reader: DialogueReader, trials: Sequence[Trial]) -> tuple[dict[str, Any], Figures]:
    fitted: dict[str, Any] = reader.calibration | {"phrases": reader.phrases.record()}
    judged = reader.judge([(trial.turns, trial.right + trial.wrong) for trial in trials])
    figures = _recalls("the network alone", trials, _hits(trials, _blended(judged, [1, 0, 0, 0])))
    if len(trials) >= _FEWEST_TRIALS:
        fitted["blend"] = _fit_blend(trials, judged, fitted["blend"])
    judged = _blended(judged, fitted["blend"])
    hits = _hits(trials, judged)
    signals = [each.signals(each.order()[0]) for each in judged]
    fitted["right"] = fit_logistic(signals, hits, fitted["right"])
    # The best wrong reply is what would be offered if the right one were missing.
    levels = [
        [part.max() for part in np.split(each.scores, [len(trial.right)])]
        for trial, each in zip(trials, judged, strict=True)
    ]
    right, wrong = np.array(levels).reshape(-1, 2).T
    if len(trials) >= _FEWEST_TRIALS:
        fitted["least_fitting"] = round(float(np.quantile(right, _TURNED_AWAY)), 4)
    refused = percent((wrong < fitted["least_fitting"]).tolist())
    figures = _recalls("", trials, hits) | figures
    return fitted, figures | {"Nothing fits, with the right reply removed (%)": refused}


def _fit_blend(trials: Sequence[Trial], judged: list[Judged], prior: list[float]) -> list[float]:
    """On each pair of a right and a wrong reply, both ways round."""
    leads = [
        each.parts[0] - wrong
        for trial, each in zip(trials, judged, strict=True)
        for wrong in each.parts[len(trial.right) :]
    ]
    rows = [(sign * lead).tolist() for lead in leads for sign in (1, -1)]
    return fit_logistic(rows, [True, False] * len(leads), [*prior, 0])[:-1]


def _blended(judged: list[Judged], blend: Sequence[float]) -> list[Judged]:
    return [replace(each, scores=each.parts @ blend) for each in judged]


def _hits(trials: Sequence[Trial], judged: list[Judged]) -> list[bool]:
    return [each.order()[0] < len(trial.right) for trial, each in zip(trials, judged, strict=True)]


def _recalls(scorer: str, trials: Sequence[Trial], hits: list[bool]) -> Figures:
    rows = defaultdict(list)
    for trial, hit in zip(trials, hits, strict=True):
        rows[trial.name].append(hit)
    label = f"R@1 of {scorer}" if scorer else "R@1"
    named = {**rows, "all": hits}
    return {f"{label}, {name} ({len(own)} groups)": percent(own) for name, own in named.items()}
