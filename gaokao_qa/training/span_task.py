"""Training the extractive reader."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from functools import cache, partial
from typing import Any

from gaokao_models.batches import Example
from gaokao_models.tokenizer import Tokenizer
from gaokao_qa.exam import Passage, Question
from gaokao_qa.readers.selection import Pieces
from gaokao_qa.readers.span.reader import ReadingSettings, SpanReader
from gaokao_qa.training.span_calibration import calibrate
from gaokao_qa.training.span_examples import answer_places, span_examples
from gaokao_qa.training.task import Figures, Task


class SpanTask(Task):
    settings_type = ReadingSettings

    def __init__(self, config: dict[str, Any], tokenizer: Tokenizer) -> None:
        super().__init__(config, tokenizer)
        self._pieces = cache(partial(Pieces, tokenizer=tokenizer))

    @staticmethod
    def usable(question: Question) -> bool:
        if question.passage is None or question.kind != "open":
            return False
        return question.gold() == [] or bool(answer_places(question))

    def examples(
        self,
        item: Question | Passage,
        draw: random.Random,
        *,
        style: int = 0,
        negatives: float = 0.35,
        window: int = 176,
    ) -> Iterator[Example]:
        if isinstance(item, Question) and item.passage:
            pieces = self._pieces(item.passage.text)
            yield from span_examples(item, pieces, self.tokenizer, draw, style, negatives, window)

    def calibrate(
        self, reader: SpanReader, held_out: Sequence[Question | Passage]
    ) -> tuple[dict[str, Any], Figures]:
        figures = calibrate(reader, [item for item in held_out if isinstance(item, Question)])
        return asdict(reader.verifier), figures
