"""Answer yes, no or irrelevant to a question about a rule, or ask what is missing."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from gaokao_models.calibration import logit, sigmoid, softmax
from gaokao_models.runtime import Runtime
from gaokao_models.trained import Trained
from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Answer, Evidence, Question
from gaokao_qa.readers.rules.case import Case
from gaokao_qa.readers.rules.inputs import DECISIONS, Encoded, RulesSettings, encode
from gaokao_qa.readers.rules.logic import Clause, deciding, truth
from gaokao_qa.readers.rules.overlap import denies, terms
from gaokao_qa.readers.rules.phrasing import question_for
from gaokao_qa.readers.rules.quantities import names_other_grade
from gaokao_qa.text.fold import fold

UNCALIBRATED = [1.0, 0.0, 0.0]
LABELS = {"yes": "Yes", "no": "No", "irrelevant": "Irrelevant"}
# Below this, a state read from the user's words is not taken as settled.
_SURE = 0.45
_PLAINLY_ABOUT, _OVERRULING = 0.3, 0.95


@dataclass(frozen=True)
class Reading:
    """The network's view of a case, as probabilities."""

    case: Case
    encoded: Encoded
    decision: dict[str, float]
    # Entailed, contradicted and unknown, for each unit.
    states: dict[Clause, np.ndarray]
    # The log of each unit's "unknown" score times its best span's, and that span's text.
    spans: dict[Clause, tuple[float, str]]

    def truths(self, sure: float) -> dict[Clause, bool | None]:
        said = " ".join([self.case.said, *(fold(asked) for asked, _ in self.case.history)])
        return {
            clause: bool(own[0] > own[1])
            for clause, own in self.states.items()
            if own[:2].max() >= sure and not names_other_grade(fold(clause.text), said)
        }

    def plainly_answered(self) -> dict[Clause, bool | None]:
        """Answers to questions in nearly a condition's words, unless the network is sure otherwise.

        Where just one of the two is a denial, counting denials is more reliable than the network.
        """
        hints = self.encoded.hints
        settled: dict[Clause, bool | None] = {}
        for index, unit in enumerate(self.case.units):
            turns = np.flatnonzero(hints.about[index] & hints.is_history & (hints.signs != 0))
            covered = hints.covered[index, turns].sum()
            if covered < _PLAINLY_ABOUT:
                continue
            agreement, text = hints.agreement[index, turns], hints.units[index]
            either = "或" in text and not denies(text)
            value = (any if either else all)(agreement * hints.signs[turns] > 0)
            counted = (hints.amounts[index, turns] != 0).any() or any(
                denies(text) != denies(hints.turns[turn]) for turn in turns
            )
            doubt = (
                1.0 if counted or len(turns) > 1 else _OVERRULING if (agreement > 0).all() else 0.5
            )
            if either and not value and _skips_one(text, [hints.turns[turn] for turn in turns]):
                settled[unit] = None  # One of its alternatives has yet to be asked.
            elif self.states[unit][int(value)] <= doubt:
                settled[unit] = value
        return settled


@dataclass(frozen=True)
class Conclusion:
    decision: str
    answer: str
    grounds: list[Clause]
    signals: list[float]


class RulesReader:
    def __init__(self, trained: Trained, runtime: Runtime) -> None:
        self.runtime = runtime
        self.settings = RulesSettings(**trained.config["reading"])
        self.calibration = {"decision": UNCALIBRATED} | trained.config["calibration"]
        self.weights = trained.name
        # A consultation reads the same words again at every turn.
        self.read_once = lru_cache(maxsize=64)(lambda case: self.read([case])[0])

    def answer(self, questions: Sequence[Question]) -> list[Answer]:
        answers: dict[int, Answer] = {}
        cases: dict[int, Case] = {}
        for index, question in enumerate(questions):
            try:
                cases[index] = Case.asked_in(question)
            except GaokaoError as error:
                answers[index] = Answer(question.id, None, skipped=str(error))
        for index, reading in zip(cases, self.read(list(cases.values())), strict=True):
            own, text = self.conclude(reading), reading.case.rule.text
            answers[index] = Answer(
                questions[index].id,
                own.answer,
                self.confidence(own.signals),
                answerable=True,
                evidence=tuple(
                    Evidence(text[c.start : c.end], c.start, c.end) for c in own.grounds
                ),
                weights=self.weights,
            )
        return [answers[index] for index in range(len(questions))]

    def confidence(self, signals: list[float]) -> float:
        return round(sigmoid(logit(self.calibration["decision"], signals)), 4)

    def read(self, cases: Sequence[Case]) -> list[Reading]:
        inputs = [encode(case, self.runtime.tokenizer, self.settings) for case in cases]
        outputs = self.runtime.run([each.example for each in inputs])
        return [
            _reading(case, own, *output)
            for case, own, output in zip(cases, inputs, outputs, strict=True)
        ]

    def conclude(self, reading: Reading) -> Conclusion:
        case, chances = reading.case, reading.decision
        decision = max(chances, key=chances.__getitem__)
        truths = reading.truths(_SURE)
        hints = reading.encoded.hints
        repeated = ((hints.covered > 0.6) & hints.about & hints.is_history).any(1)
        asked = {unit for unit, own in zip(case.units, repeated, strict=True) if own}
        grounds = [unit for unit in case.units if unit in truths]
        checked = self.settings.checked and case.logic is not None
        if checked and case.logic and decision != "irrelevant":
            truths |= reading.plainly_answered()
            decision = {True: "yes", False: "no", None: "ask"}[truth(case.logic, truths)]
            grounds = deciding(case.logic, truths)
        signals = [log_odds(chances[decision]), float(decision == "ask")]
        if decision != "ask":
            return Conclusion(
                decision, LABELS[decision], grounds * (decision != "irrelevant"), signals
            )
        unit = max(
            grounds if checked else case.units,
            key=lambda own: (own not in asked, reading.spans[own][0]),
        )
        # An answer settles a whole condition, so the logic may rest on it only if all was asked.
        span = unit.text if checked else reading.spans[unit][1]
        stem = unit.stem if unit.text.startswith(span) else ""
        return Conclusion(decision, question_for(span, stem).text, [unit], signals)


def _skips_one(condition: str, asked: list[str]) -> bool:
    """Whether the questions leave out a whole side of the condition's 或."""
    known = {term for text in asked for term in terms(text) if len(term) > 1}
    sides = [side for side in condition.split("或") if len(side) > 2]
    return "或" not in "".join(asked) and any(known.isdisjoint(terms(side)) for side in sides)


def log_odds(probability: float) -> float:
    return math.log((probability + 1e-4) / (1 - probability + 1e-4))


def _reading(
    case: Case,
    encoded: Encoded,
    decision: np.ndarray,
    states: np.ndarray,
    ask: np.ndarray,
    ends: np.ndarray,
) -> Reading:
    spans = {}
    for unit, score, (first, offsets) in zip(case.units, ask, encoded.tokens, strict=False):
        starts, stops = softmax(ends[first : first + len(offsets)].T.astype(float))
        # A span begins and ends with a whole word.
        opens = np.array(
            [
                not unit.text[:start][-1:].isalpha() or not unit.text[:start][-1:].isascii()
                for start, _ in offsets
            ]
        )
        table = np.triu(
            np.outer(starts * opens, stops * np.append(opens[1:], True)), min(2, len(offsets) - 1)
        )
        start, stop = np.unravel_index(table.argmax(), table.shape)
        end = offsets[stop][1] if stop + 1 < len(offsets) else len(unit.text)
        # The root keeps long clauses, whose chances are spread over more spans, in the running.
        spans[unit] = (
            float(score + np.log(table.max() + 1e-9) / 4),
            unit.text[offsets[start][0] : end] or unit.text,
        )
    chances = dict(zip(DECISIONS, softmax(decision[None].astype(float))[0].tolist(), strict=True))
    return Reading(
        case,
        encoded,
        chances,
        dict(zip(case.units, softmax(states.astype(float)), strict=False)),
        spans,
    )
