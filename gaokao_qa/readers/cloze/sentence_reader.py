"""Put candidate sentences in blanks. Blanks that share candidates are assigned together."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from gaokao_models.calibration import softmax
from gaokao_models.runtime import Runtime
from gaokao_models.trained import Trained
from gaokao_qa.exam import Answer, Question
from gaokao_qa.readers.cloze import filling
from gaokao_qa.readers.cloze.locate import Gaps, locate
from gaokao_qa.readers.cloze.sentence_inputs import SentenceSettings, Surroundings
from gaokao_qa.readers.routing import shared_options
from gaokao_qa.text.sentences import Span

# Candidates in one input. They do not see each other, so this only bounds its length.
_AT_ONCE = 20
_WRITTEN_IN = 0.5


@dataclass(frozen=True)
class Assigned:
    gaps: Gaps
    # The option for each of the question's blanks, and [blanks, options] of probabilities.
    picks: list[int]
    probabilities: np.ndarray


class SentenceReader:
    def __init__(self, trained: Trained, runtime: Runtime) -> None:
        self.runtime = runtime
        self.settings = SentenceSettings(**trained.config["reading"])
        self.calibration = {"blanks": filling.UNCALIBRATED} | trained.config["calibration"]
        self.weights = trained.name

    def answer(self, questions: Sequence[Question]) -> list[Answer]:
        return list(map(self.conclude, questions, self.assign(questions)))

    def assign(self, questions: Sequence[Question]) -> list[Assigned]:
        results = []
        for _, run in groupby(questions, shared_options):
            group = [(question, gaps) for question in run if (gaps := locate(question))]
            options = group[0][0].options
            places = [(gaps.text, blank) for _, gaps in group for blank in gaps.asked]
            together = len(set(places)) == len(places) <= len(options)
            sets = [[gaps for _, gaps in group]] if together else [[gaps] for _, gaps in group]
            joint = [self._assign(own, options) for own in sets]
            picks = [pick for own, _ in joint for pick in own]
            probabilities = np.concatenate([own for _, own in joint])
            for _, gaps in group:
                count = len(gaps.asked)
                results.append(Assigned(gaps, picks[:count], probabilities[:count]))
                picks, probabilities = picks[count:], probabilities[count:]
        return results

    def conclude(self, question: Question, assigned: Assigned) -> Answer:
        gaps, picks, probabilities = assigned.gaps, assigned.picks, assigned.probabilities
        confidence = math.prod(
            filling.calibrated(self.calibration["blanks"], row[pick])
            for row, pick in zip(probabilities, picks, strict=True)
        )
        if question.kind != "cloze" and len(picks) == 1:
            return filling.option_answer(
                question, gaps, probabilities[0], picks[0], confidence, self.weights
            )
        return Answer(
            question.id,
            "\n".join(question.options[pick] for pick in picks),
            round(confidence, 4),
            answerable=True,
            evidence=filling.evidence_at(gaps, gaps.asked),
            weights=self.weights,
            picks=tuple(picks),
        )

    def _assign(self, group: list[Gaps], options: list[str]) -> tuple[list[int], np.ndarray]:
        """Reads twice, the second time with the likelier picks written into the other blanks."""
        texts = {}
        for text in {gaps.text for gaps in group}:
            own = [gaps for gaps in group if gaps.text == text]
            places = sorted({blank for gaps in own for blank in gaps.asked + gaps.others})
            whole = replace(own[0], asked=places, others=[])
            texts[text] = Surroundings(whole, self.runtime.tokenizer, self.settings)
        blanks = [(texts[gaps.text], blank) for gaps in group for blank in gaps.asked]
        first = self._scores(blanks, options)
        picks, probabilities = assign_jointly(first)
        if len(blanks) == 1:
            return picks, probabilities
        for (surroundings, blank), pick, row in zip(blanks, picks, probabilities, strict=True):
            if row[pick] >= _WRITTEN_IN:
                surroundings.fill(blank, options[pick])
        return assign_jointly((first + self._scores(blanks, options)) / 2)

    def _scores(self, blanks: list[tuple[Surroundings, Span]], options: list[str]) -> np.ndarray:
        inputs = [
            surroundings.example(blank, options[start : start + _AT_ONCE])
            for surroundings, blank in blanks
            for start in range(0, len(options), _AT_ONCE)
        ]
        outputs = self.runtime.run([example for example, _ in inputs])
        scores = [output[0][heads] for output, (_, heads) in zip(outputs, inputs, strict=True)]
        return np.concatenate(scores).reshape(len(blanks), len(options))


def assign_jointly(scores: np.ndarray) -> tuple[list[int], np.ndarray]:
    """The best one-to-one assignment of [blanks, options], and each pairing's probability."""
    from scipy.optimize import linear_sum_assignment

    blanks, options = scores.shape
    picks = linear_sum_assignment(scores, maximize=True)[1].tolist()
    # Sinkhorn scaling, with an indifferent row to take up each decoy.
    table = np.ones((options, options))
    table[:blanks] = softmax(scores.astype(float)) + 1e-12
    for _ in range(50 if blanks > 1 else 0):
        table /= table.sum(axis=0)
        table /= table.sum(axis=1, keepdims=True)
    return picks, table[:blanks]
