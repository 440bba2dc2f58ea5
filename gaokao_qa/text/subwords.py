"""Learn subwords without supervision: one merge procedure, and a choice of goodness measure."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

Pair = tuple[str, str]
# Goodness is measured afresh after this many merges.
_MERGES_A_ROUND = 50


@dataclass
class _Counts:
    units: Counter[str] = field(default_factory=Counter)
    pairs: Counter[Pair] = field(default_factory=Counter)
    before: dict[Pair, set[str]] = field(default_factory=lambda: defaultdict(set))
    after: dict[Pair, set[str]] = field(default_factory=lambda: defaultdict(set))
    total: int = 0


def _frequency(pair: Pair, counts: _Counts) -> float:
    return counts.pairs[pair]


def _accessor_variety(pair: Pair, counts: _Counts) -> float:
    """How many different units stand on the pair's less varied side."""
    return min(len(counts.before[pair]), len(counts.after[pair]))


def _description_length(pair: Pair, counts: _Counts) -> float:
    """Bits saved by writing the pair as one new symbol, and spelling it out once."""

    def bits(count: int) -> float:
        return count * math.log2(count) if count > 0 else 0.0

    merged = counts.pairs[pair]
    saved = bits(counts.total) - bits(counts.total - merged + 2) + bits(merged)
    for unit, times in Counter(pair).items():
        saved += bits(counts.units[unit] - times * (merged - 1)) - bits(counts.units[unit])
    return saved


GOODNESS: dict[str, Callable[[Pair, _Counts], float]] = {
    "frequency": _frequency,
    "accessor_variety": _accessor_variety,
    "description_length": _description_length,
}


def learn_subwords(words: Mapping[str, int], size: int, goodness: str) -> list[str]:
    """Up to `size` subwords, in the order of merging, from words and their counts."""
    ranks: dict[str, int] = {}
    while len(ranks) < size:
        counts = _count(words, ranks)
        best = sorted(
            counts.pairs, key=lambda p: (-GOODNESS[goodness](p, counts), -counts.pairs[p], p)
        )
        if not best:
            break
        for pair in best[: min(_MERGES_A_ROUND, size - len(ranks))]:
            ranks.setdefault("".join(pair), len(ranks))
    return list(ranks)


def split_word(word: Sequence[str], ranks: Mapping[str, int]) -> list[str]:
    """Replay the merges, given as each subword's rank, on a word's characters."""
    units = list(word)
    while merges := [
        (ranks[a + b], i) for i, (a, b) in enumerate(pairwise(units)) if a + b in ranks
    ]:
        _, index = min(merges)
        units[index : index + 2] = [units[index] + units[index + 1]]
    return units


def _count(words: Mapping[str, int], ranks: Mapping[str, int]) -> _Counts:
    counts = _Counts()
    for word, times in words.items():
        units = split_word(word, ranks)
        counts.total += times * len(units)
        for unit in units:
            counts.units[unit] += times
        # Each word's edge counts as a neighbour of its own.
        padded = [f" {word}", *units, f" {word}"]
        for index, pair in enumerate(pairwise(units)):
            counts.pairs[pair] += times
            counts.before[pair].add(padded[index])
            counts.after[pair].add(padded[index + 3])
    return counts
