"""What differs between readers in training: their examples and their calibration."""

import random
from collections.abc import Iterator, Sequence
from typing import Any

from gaokao_models.batches import Example
from gaokao_models.tokenizer import Tokenizer
from gaokao_qa.exam import Passage, Question

Figures = dict[str, float | None]


class Task:
    """`config` is the reader.json being made. A source's `options` go to `examples`."""

    # The dataclass for a recipe's `[reading]` table.
    settings_type: type

    def __init__(self, config: dict[str, Any], tokenizer: Tokenizer) -> None:
        self.config, self.tokenizer = config, tokenizer
        self.settings = self.settings_type(**config["reading"])

    @staticmethod
    def usable(question: Question) -> bool:
        raise NotImplementedError

    @staticmethod
    def vocabulary(network: dict[str, Any], stories: Sequence[Passage]) -> dict[str, str]:
        return {}

    def examples(self, item: Question | Passage, draw: random.Random) -> Iterator[Example]:
        """From a question, or generated from a story."""
        raise NotImplementedError

    def calibrate(
        self, reader: Any, held_out: Sequence[Question | Passage]
    ) -> tuple[dict[str, Any], Figures]:
        raise NotImplementedError
