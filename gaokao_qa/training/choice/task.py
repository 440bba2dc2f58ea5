"""Training the choice reader, on questions and on statements labelled one by one."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from gaokao_models.batches import Example
from gaokao_models.trainer.recipe import Source
from gaokao_qa.exam import Passage, Question
from gaokao_qa.readers.choice.claims import PLAIN, claims_of
from gaokao_qa.readers.choice.inputs import choice_example
from gaokao_qa.readers.choice.verdicts import truths
from gaokao_qa.readers.choice.windows import ChoiceSettings, windows_for
from gaokao_qa.readers.selection import Pieces
from gaokao_qa.training.choice.corruptions import corrupted
from gaokao_qa.training.choice.statements import Judged, read_judged
from gaokao_qa.training.task import Figures, Task


def labelled(example: Example, truth: Sequence[bool]) -> Example:
    return example | {"truth": 1 + np.array(truth, np.int8)}


class ChoiceTask(Task):
    settings_type = ChoiceSettings

    @staticmethod
    def read(source: Source, path: Path) -> list[tuple[str, Any]] | None:
        judged = read_judged(path)
        return None if judged is None else [(each.text, each) for each in judged]

    @staticmethod
    def usable(question: Question) -> bool:
        return bool(question.passage and truths(question, claims_of(question)))

    def examples(
        self, item: Question | Judged | Passage, draw: random.Random, *, shared: int = 0
    ) -> Iterator[Example]:
        """`shared` trains on a smaller window than the reader takes."""
        if isinstance(item, Passage):
            if judged := corrupted(item.text, draw):
                yield from self.examples(judged, draw)
            return
        if isinstance(item, Judged):
            pieces = Pieces(item.text, self.tokenizer)
            sentences = [pieces.ids[own.start : own.stop] for own in pieces.tokens]
            example = choice_example(self.tokenizer, PLAIN, sentences, list(item.supported), False)
            yield labelled(example, list(item.supported.values()))
            return
        assert item.passage is not None
        claims, pieces = claims_of(item), Pieces(item.passage.text, self.tokenizer)
        truth = truths(item, claims)
        settings = replace(
            self.settings, shared=min(shared or self.settings.shared, self.settings.shared)
        )
        for window in windows_for(claims, pieces, self.tokenizer, settings):
            yield labelled(window.example, [truth[index] for index in window.statements])

    def calibrate(self, reader: Any, held_out: Sequence[Any]) -> tuple[dict[str, Any], Figures]:
        from gaokao_qa.training.choice.calibration import calibrate

        return calibrate(reader, held_out)
