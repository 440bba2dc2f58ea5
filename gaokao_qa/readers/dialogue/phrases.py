"""What counting alone says of a reply: which phrases answer which, and which rare ones recur.

The network sees a few thousand groups in training; these are counted over every pair there is.
"""

import base64
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from gaokao_qa.readers.dialogue.wording import bare
from gaokao_qa.text.fold import fold
from gaokao_qa.text.grams import grams

_EVERYDAY_RANK = 500
_LONGEST = 200


def phrases_of(text: str) -> set[str]:
    """Characters and pairs of them. Spaces between words make no difference."""
    return grams("".join(fold(text[:_LONGEST]).split()))


@dataclass
class Phrases:
    # Commonest first. The leading ones have a row in each table.
    ranked: list[str]
    # [3, phrases + 1, width]: the last turn, earlier turns and the reply. The last row is the mean.
    tables: np.ndarray

    @classmethod
    def from_record(cls, record: dict[str, Any] | None) -> "Phrases":
        if record is None:
            return cls([], np.zeros((3, 1, 1), np.float32))
        values = np.frombuffer(base64.b64decode(record["float16"]), "<f2")
        return cls(record["ranked"].split(), values.reshape(record["shape"]).astype(np.float32))

    def record(self) -> dict[str, Any]:
        values = base64.b64encode(self.tables.astype("<f2").tobytes()).decode("ascii")
        return {"ranked": " ".join(self.ranked), "shape": self.tables.shape, "float16": values}

    @cached_property
    def _ranks(self) -> dict[str, int]:
        return {phrase: rank for rank, phrase in enumerate(self.ranked)}

    def rows(self, phrases: Iterable[str], count: int) -> list[int]:
        return sorted(rank for each in phrases if (rank := self._ranks.get(each, count)) < count)

    def clues(self, turns: Sequence[str], replies: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """For each reply, its clues, and how far it shares rare phrases with each turn.

        The clues are association, and rare phrases shared with the last turn and with any. They
        count for less the more replies share some: candidates found by a search all do.
        """
        heard, said = list(map(phrases_of, turns)), {bare(turn[:_LONGEST]) for turn in turns}
        earlier = set[str]().union(*heard[:-1])
        expected = self._vector(0, heard[-1]) + self._vector(1, earlier)
        rows = []
        for reply in replies:
            own = phrases_of(reply)
            new = set() if bare(reply[:_LONGEST]) in said else own
            shared = [self._rarity(new & other) for other in (earlier | heard[-1], *heard)]
            rows.append([expected @ self._vector(2, own), shared[-1], *shared])
        table = np.array(rows)
        table *= np.mean(table[:, 1] == 0) ** 2
        return table[:, :3], table[:, 3:]

    def _vector(self, side: int, phrases: set[str]) -> np.ndarray:
        table = self.tables[side]
        rows = self.rows(phrases, len(table) - 1)
        return table[rows].sum(0) / math.sqrt(max(len(rows), 1)) - table[-1]

    def _rarity(self, phrases: set[str]) -> float:
        unseen = 2 * max(len(self.ranked), _EVERYDAY_RANK)
        ranks = (
            self._ranks.get(each, unseen) for each in phrases if len(each) > 1 and each.isalnum()
        )
        return math.log1p(math.fsum(math.log(max(rank / _EVERYDAY_RANK, 1)) for rank in ranks))
