"""The labeller's external memory: slots that bind a way of asking to the facet that it asks for.

The network turns a question into a key. One written example of a facet is enough to label with.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from gaokao_models.calibration import softmax
from gaokao_qa.knowledge.entries import FACETS

SLOTS = 192
# As in the network's training episodes.
SHARPNESS = 12.0
# A key this like a slot's is written to that slot, not to the least used one.
_SAME = 0.97


@dataclass
class Memory:
    keys: np.ndarray  # [slots, width], of length 1
    counts: np.ndarray  # [slots, facets]: the examples written there

    @classmethod
    def of(cls, examples: Iterable[tuple[np.ndarray, str]], width: int) -> "Memory":
        memory = cls(np.zeros((SLOTS, width)), np.zeros((SLOTS, len(FACETS))))
        for key, facet in examples:
            memory.write(key, facet)
        return memory

    def write(self, key: np.ndarray, facet: str) -> None:
        """Least-used access. What the freed slot held moves in with its nearest neighbour."""
        similar = self.keys @ key
        slot = int(similar.argmax())
        if similar[slot] < _SAME:
            slot = int(self.counts.sum(axis=1).argmin())
            old_key, old_counts = self.keys[slot].copy(), self.counts[slot].copy()
            self.keys[slot] = self.counts[slot] = 0
            if old_counts.any():
                self._add(int((self.keys @ old_key).argmax()), old_key, old_counts)
        self._add(slot, key, np.array(FACETS) == facet)

    def read(self, key: np.ndarray) -> np.ndarray:
        """Each facet's probability. A slot's pull grows only slowly with its examples."""
        used = self.counts.sum(axis=1)
        if not used.any():
            return np.full(len(FACETS), 1 / len(FACETS))
        held = used > 0
        weights = softmax(SHARPNESS * self.keys[held] @ key + 0.5 * np.log(used[held]))
        return weights @ (self.counts[held] / used[held, np.newaxis])

    def _add(self, slot: int, key: np.ndarray, counts: np.ndarray) -> None:
        mean = self.keys[slot] * self.counts[slot].sum() + key * counts.sum()
        self.keys[slot] = mean / (np.linalg.norm(mean) + 1e-9)
        self.counts[slot] += counts

    def record(self) -> list[list[str]]:
        """For reader.json: each slot's key as signed bytes in hex, and its counts."""
        return [
            [np.rint(127 * key).astype(np.int8).tobytes().hex(), " ".join(f"{n:.0f}" for n in own)]
            for key, own in zip(self.keys, self.counts, strict=True)
            if own.any()
        ]

    @classmethod
    def from_record(cls, record: Any) -> "Memory":
        keys = [np.frombuffer(bytes.fromhex(key), np.int8) / 127 for key, _ in record]
        counts = [counts.split() for _, counts in record]
        return cls(np.array(keys), np.array(counts, float).reshape(-1, len(FACETS)))
