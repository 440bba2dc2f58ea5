"""Fit the confidence, and the score below which no reply fits, on held-out conversations."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from gaokao_models.calibration import fit_logistic
from gaokao_qa.exam import Turn
from gaokao_qa.metrics import percent
from gaokao_qa.readers.dialogue.reader import DialogueReader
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
    signals, hits, levels = [], [], []
    by_name: dict[str, list[bool]] = defaultdict(list)
    groups = [(trial.turns, trial.right + trial.wrong) for trial in trials]
    for trial, judged in zip(trials, reader.judge(groups), strict=True):
        best, count = judged.order()[0], len(trial.right)
        signals.append(judged.signals(best))
        hits.append(best < count)
        by_name[trial.name].append(best < count)
        # The best wrong reply is what would be offered if the right one were missing.
        levels.append([part.max() for part in (judged.scores[:count], judged.scores[count:])])
    right, wrong = np.array(levels).reshape(-1, 2).T
    fitted = reader.calibration | {
        "right": fit_logistic(signals, hits, reader.calibration["right"])
    }
    if len(trials) >= _FEWEST_TRIALS:
        fitted["least_fitting"] = round(float(np.quantile(right, _TURNED_AWAY)), 4)
    rows = {**by_name, "all": hits}
    figures = {f"R@1, {name} ({len(own)} groups)": percent(own) for name, own in rows.items()}
    refused = (wrong < fitted["least_fitting"]).tolist()
    return fitted, figures | {"Nothing fits, with the right reply removed (%)": percent(refused)}
