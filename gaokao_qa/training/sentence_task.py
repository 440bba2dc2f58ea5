"""Training the sentence filler, on clauses cut out of stories."""

import random
import re
from collections.abc import Iterator, Sequence
from string import ascii_uppercase
from typing import Any

import numpy as np

from gaokao_models.batches import Example
from gaokao_models.calibration import fit_logistic
from gaokao_qa.exam import Passage, Question
from gaokao_qa.metrics import percent
from gaokao_qa.readers.cloze.filling import signals
from gaokao_qa.readers.cloze.locate import Gaps, locate
from gaokao_qa.readers.cloze.sentence_inputs import SentenceSettings, Surroundings
from gaokao_qa.readers.cloze.sentence_reader import SentenceReader
from gaokao_qa.readers.routing import route
from gaokao_qa.training.task import Figures, Task

_CLAUSE = re.compile(r"(?<=[，。！？；”])[^，。！？；：“”「」\"\s]{10,30}(?=[，。！？；])")
_CHARACTERS_A_BLANK = 55


class SentenceTask(Task):
    settings_type = SentenceSettings

    @staticmethod
    def usable(question: Question) -> bool:
        return bool(question.passage and question.gold()) and route(question) == "sentence"

    def examples(
        self, item: Question | Passage, draw: random.Random, *, candidates: int = 7
    ) -> Iterator[Example]:
        if isinstance(item, Question):
            gaps, answers, offered = locate(item), _answers(item), item.options
        else:
            gaps, answers = _cut(item.text, draw)
            offered = answers
        if gaps is None:
            return
        surroundings = Surroundings(gaps, self.tokenizer, self.settings)
        for index, (blank, answer) in enumerate(zip(gaps.asked, answers, strict=False)):
            # The neighbouring blanks' sentences are the hardest to tell apart.
            wrong = [*answers[max(0, index - 1) : index + 2], *draw.sample(offered, len(offered))]
            own = list(dict.fromkeys([answer, *wrong]))[:candidates]
            if len(own) >= min(candidates, 4) or isinstance(item, Question):
                example, heads = surroundings.example(blank, own)
                yield example | {"gold": np.array(heads[0])}

    def calibrate(
        self, reader: SentenceReader, held_out: Sequence[Question | Passage]
    ) -> tuple[dict[str, Any], Figures]:
        questions = [item for item in held_out if isinstance(item, Question)]
        cases = [
            (signals(row[pick]), question.options[pick] == answer)
            for question, assigned in zip(questions, reader.assign(questions), strict=True)
            for row, pick, answer in zip(
                assigned.probabilities, assigned.picks, _answers(question), strict=False
            )
        ]
        right = [each for _, each in cases]
        fitted = fit_logistic([own for own, _ in cases], right, reader.calibration["blanks"])
        return {"blanks": fitted}, {"blanks": len(cases), "accuracy": percent(right)}


def _answers(question: Question) -> list[str]:
    key = (question.gold() or [""])[0]
    return dict(zip(ascii_uppercase, question.options, strict=False)).get(key, key).split("\n")


def _cut(text: str, draw: random.Random) -> tuple[Gaps, list[str]]:
    """Blanks, and the clauses that stood in them."""
    clauses = [match.span() for match in _CLAUSE.finditer(text)]
    cut = sorted(draw.sample(clauses, min(len(clauses), len(text) // _CHARACTERS_A_BLANK)))
    answers = [text[start:end] for start, end in cut]
    return Gaps(text, len(text), cut, []), answers
