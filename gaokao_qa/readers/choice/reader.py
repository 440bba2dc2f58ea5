"""Judge each option against the sentences that bear on it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from string import ascii_uppercase

import numpy as np

from gaokao_models.runtime import Runtime
from gaokao_models.trained import Trained
from gaokao_qa.exam import Answer, Evidence, Question
from gaokao_qa.readers.choice.claims import Claims, claims_of, needs_logic
from gaokao_qa.readers.choice.verdicts import verdict
from gaokao_qa.readers.choice.windows import ChoiceSettings, is_exam_like, windows_for
from gaokao_qa.readers.selection import Pieces, best_first
from gaokao_qa.text.sentences import Span

# Scores are multiplied by one of these, by the kind of question, to give honest probabilities.
UNCALIBRATED = {"short": 1.0, "exam": 1.0, "reasoning": 1.0}
# A kept sentence this far behind the best one is not shown.
_EVIDENCE_MARGIN = 0.12


@dataclass(frozen=True)
class Judgement:
    claims: Claims
    # For each statement: its log-odds of being right, and its kept sentences, the best first.
    scores: np.ndarray
    places: list[list[Span]]


class ChoiceReader:
    def __init__(self, trained: Trained, runtime: Runtime) -> None:
        self.runtime = runtime
        self.settings = ChoiceSettings(**trained.config["reading"])
        self.calibration = UNCALIBRATED | trained.config["calibration"]
        self.weights = trained.name
        self._kept = trained.config["network"]["kept_sentences"]
        self._pieces = lru_cache(maxsize=4)(partial(Pieces, tokenizer=runtime.tokenizer))

    def answer(self, questions: Sequence[Question]) -> list[Answer]:
        return list(map(self.conclude, questions, self.judge(questions)))

    def judge(self, questions: Sequence[Question]) -> list[Judgement]:
        plans = []
        for question in questions:
            claims = claims_of(question)
            pieces = self._pieces(question.passage.text if question.passage else "")
            windows = windows_for(claims, pieces, self.runtime.tokenizer, self.settings)
            plans.append((claims, pieces, windows))
        outputs = iter(self.runtime.run([each.example for *_, own in plans for each in own]))
        judgements = []
        for claims, pieces, windows in plans:
            scores, places = [], []
            for window in windows:
                own, relevance = next(outputs)
                for row in range(len(window.statements)):
                    scores.append(own[row])
                    kept = self._shown(relevance[row, : len(window.pieces)])
                    places.append([pieces.place(window.pieces[index]) for index in kept])
            judgements.append(Judgement(claims, np.array(scores), places))
        return judgements

    def conclude(self, question: Question, judgement: Judgement) -> Answer:
        claims, text = judgement.claims, question.passage.text if question.passage else ""
        scale = self.calibration[difficulty(question, claims)]
        found = verdict(question, claims, judgement.scores * scale)
        evidence = [
            [Evidence(text[start:end], start, end) for start, end in own]
            for own in judgement.places
        ]
        return Answer(
            question.id,
            found.answer,
            round(found.probability, 4),
            answerable=True,
            evidence=by_option(claims, evidence, found.answer),
            weights=self.weights,
            scores=tuple(found.options.round(4).tolist()),
        )

    def _shown(self, relevance: np.ndarray) -> list[int]:
        kept = best_first(relevance)[: self._kept]
        return [each for each in kept if relevance[each] >= relevance[kept[0]] - _EVIDENCE_MARGIN]


def difficulty(question: Question, claims: Claims) -> str:
    """The key of its scale in the calibration."""
    if needs_logic(question):
        return "reasoning"
    return "exam" if question.number or is_exam_like(claims) else "short"


def by_option(
    claims: Claims, evidence: Sequence[Sequence[Evidence]], chosen: str
) -> tuple[Evidence, ...]:
    """Each statement's `evidence` under the letters of the options that name it, `chosen` first."""
    if len(claims.statements) == 1:
        return tuple(evidence[0])
    lettered = [
        replace(each, option=letter)
        for letter, named in zip(ascii_uppercase, claims.named, strict=False)
        for index in sorted(named)
        for each in evidence[index]
    ]
    return tuple(sorted(dict.fromkeys(lettered), key=lambda each: each.option not in chosen))
