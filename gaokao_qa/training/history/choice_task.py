"""Training the choice network on history questions with retrieved statements, and weighing it."""

import random
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from gaokao_models.batches import Example
from gaokao_models.calibration import expected_calibration_error, fit_logistic
from gaokao_qa.exam import Question
from gaokao_qa.knowledge.opening import shipped_graph
from gaokao_qa.metrics import percent
from gaokao_qa.readers.choice.claims import claims_of, is_ordering
from gaokao_qa.readers.choice.verdicts import truths
from gaokao_qa.readers.history.choice import (
    HistoryChoiceReader,
    HistoryChoiceSettings,
    example_for,
    supported,
)
from gaokao_qa.training.choice.task import labelled
from gaokao_qa.training.task import Figures, Task

# A stem this long gives a source to reason from, as Gaokao questions do; shorter ones test recall.
_EXAM_STEM = 45
_RECALL_WEIGHT = 0.3
_MOST_FITTED = 500


class HistoryChoiceTask(Task):
    settings_type = HistoryChoiceSettings

    @staticmethod
    def usable(question: Question) -> bool:
        closed = question.kind in ("choice", "multiple", "true_false")
        return closed and not is_ordering(question) and bool(truths(question, claims_of(question)))

    def survey(self, training: Mapping[str, Sequence[Any]]) -> None:
        """Written questions stay out of the signals' fit, as their faults are not examiners'."""
        self._training = [
            question
            for name, own in training.items()
            if not name.startswith("written")
            for question in own[:: 1 + len(own) // _MOST_FITTED]
        ]

    def examples(self, item: Question, draw: random.Random) -> Iterator[Example]:
        claims, found = supported(shipped_graph(), item)
        example = example_for(shipped_graph(), self.tokenizer, self.settings, claims, found)
        yield labelled(example, truths(item, claims))

    def calibrate(
        self, reader: HistoryChoiceReader, held_out: Sequence[Question]
    ) -> tuple[dict[str, Any], Figures]:
        """The signals' weights come from training questions, which they cannot learn by heart.

        Held-out questions only weigh their sum against the network.
        """
        graph = shipped_graph()
        trained_on = [(q, np.array(supported(graph, q)[1].signals)) for q in self._training]
        signals = _fit_options(trained_on, np.array(reader.calibration["options"][1:]), 0.2)
        weighed = list(zip(held_out, reader.weigh(graph, held_out), strict=True))
        both = [
            (q, np.c_[each.features[:, 0], each.features[:, 1:] @ signals]) for q, each in weighed
        ]
        network, share = _fit_options(both, np.array([0.4, 0.6]), 2.0)
        alone = [
            (each, truths(q, each.claims)[0]) for q, each in weighed if len(each.features) == 1
        ]
        reader.calibration = {
            "options": np.round([network, *(share * signals)], 4).tolist(),
            "alone": fit_logistic(
                [each.features[0] for each, _ in alone],
                [truth for _, truth in alone],
                reader.calibration["alone"],
            ),
        }
        outcomes: dict[str, list[tuple[float, bool]]] = {}
        for question, each in weighed:
            answer = reader.conclude(graph, question, each)
            is_right = answer.answer in (question.gold() or [])
            outcomes.setdefault(_sort(question), []).append((answer.confidence, is_right))
        figures: Figures = {}
        for sort, own in sorted(outcomes.items()):
            confidences, right = zip(*own, strict=True)
            figures[f"Questions, {sort}"] = len(own)
            figures[f"Accuracy, {sort}"] = percent(right)
            error = expected_calibration_error(confidences, right)
            figures[f"Calibration error, {sort}"] = percent([error])
        return reader.calibration, figures


def _sort(question: Question) -> str:
    if not question.options:
        return "true or false"
    return "with a long stem" if len(question.stem) >= _EXAM_STEM else "with a short stem"


def _fit_options(
    cases: Sequence[tuple[Question, np.ndarray]], prior: np.ndarray, pull: float
) -> np.ndarray:
    """Weights for a softmax over each question's options, drawn toward `prior`."""
    from scipy.optimize import minimize

    rows = [
        (features, truths(question, claims).index(True), _importance(question))
        for question, features in cases
        if (claims := claims_of(question)).rivals
    ]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        total, slope = (
            pull * float((weights - prior) @ (weights - prior)),
            2 * pull * (weights - prior),
        )
        for features, right, importance in rows:
            scores = features @ weights
            scores = scores - np.logaddexp.reduce(scores)
            total -= importance * scores[right]
            slope = slope + importance * (np.exp(scores) @ features - features[right])
        return total, slope

    return minimize(loss, prior, jac=True).x


def _importance(question: Question) -> float:
    return 1.0 if len(question.stem) >= _EXAM_STEM else _RECALL_WEIGHT
