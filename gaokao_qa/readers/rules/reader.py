"""Answer yes, no or irrelevant to a question about a rule, or ask what is missing."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

from gaokao_models.calibration import log_odds, logit, sigmoid
from gaokao_models.runtime import Runtime
from gaokao_models.trained import Trained
from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Answer, Evidence, Question
from gaokao_qa.readers.rules.case import Case
from gaokao_qa.readers.rules.cutting import cut
from gaokao_qa.readers.rules.inputs import RulesSettings, encode
from gaokao_qa.readers.rules.logic import Clause, deciding, truth
from gaokao_qa.readers.rules.phrasing import question_for
from gaokao_qa.readers.rules.reading import Reading, reading_of

UNCALIBRATED = [1.0, 0.0, 0.0]
LABELS = {"yes": "Yes", "no": "No", "irrelevant": "Irrelevant"}
# Below this, a state read from the user's words is not taken as settled.
_SURE = 0.45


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
        self.cut = lru_cache(maxsize=64)(partial(cut, runtime))
        self.read_once = lru_cache(maxsize=64)(lambda case: self.read([case])[0])

    def answer(self, questions: Sequence[Question]) -> list[Answer]:
        answers: dict[int, Answer] = {}
        cases: dict[int, Case] = {}
        for index, question in enumerate(questions):
            try:
                cases[index] = Case.asked_in(self.cut, question)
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
            reading_of(case, own, *output[:4])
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
        if checked and case.logic and not reading.is_irrelevant:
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
