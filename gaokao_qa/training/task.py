"""What differs between readers in training: their examples and their calibration."""

import random
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from gaokao_models.batches import Example
from gaokao_models.tokenizer import Tokenizer
from gaokao_models.trainer.recipe import Source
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
    def read(source: Source, path: Path) -> list[tuple[str, Any]] | None:
        """The items of a file that is no paper, each behind the text that it is held out with."""
        return None

    @staticmethod
    def usable(question: Question) -> bool:
        raise NotImplementedError

    @staticmethod
    def vocabulary(network: dict[str, Any], stories: Sequence[Passage]) -> dict[str, str]:
        return {}

    def survey(self, training: Mapping[str, Sequence[Any]]) -> None:
        """Sees every source's items before any example is made, to draw wrong answers from."""

    def examples(self, item: Any, draw: random.Random) -> Iterator[Example]:
        """From a question, or generated from a story."""
        raise NotImplementedError

    def calibrate(self, reader: Any, held_out: Sequence[Any]) -> tuple[dict[str, Any], Figures]:
        raise NotImplementedError
