"""jieba's dictionary as cached arrays, which load in a hundredth of the time that jieba takes."""

from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gaokao_qa.stored_arrays import Arrays, cached, packed, unpacked

# A word's key is a polynomial in this over its characters, modulo 2 ** 64.
_BASE = 0x9E3779B97F4A7C15


class Listing(NamedTuple):
    # 0 for what only begins a word.
    frequency: int
    # jieba's part of speech: n, v, a, d, i and so on.
    tag: str


def all_words() -> Iterator[tuple[str, Listing]]:
    spec = find_spec("jieba")
    assert spec and spec.origin
    for line in Path(spec.origin).with_name("dict.txt").read_text(encoding="utf-8").splitlines():
        word, frequency, tag = line.split()
        yield word, Listing(int(frequency), tag)


def total_frequency() -> int:
    return int(_table()[0]["total"][0])


def listings_in(text: str) -> dict[str, Listing]:
    """Every stretch of `text` that is a word, or begins one."""
    (arrays, tags), found = _table(), {}
    codes = np.array([*map(ord, text), 0], np.uint64)
    starts, keys, size = np.arange(len(text)), np.zeros(len(text), np.uint64), 0
    while len(starts):
        keys = keys * np.uint64(_BASE) + codes[starts + size]
        size += 1
        places = np.searchsorted(arrays["keys"], keys).clip(max=len(arrays["keys"]) - 1)
        listed = arrays["keys"][places] == keys
        starts, keys, places = starts[listed], keys[listed], places[listed]
        columns = starts, arrays["frequencies"][places], arrays["tags"][places]
        for start, frequency, tag in zip(*(each.tolist() for each in columns), strict=True):
            found[text[start : start + size]] = Listing(frequency, tags[tag])
    return found


@lru_cache(maxsize=100_000)
def listing(word: str) -> Listing:
    """Without a frequency or a tag if the dictionary lacks the word, as it does most names."""
    return listings_in(word).get(word, Listing(0, ""))


@cache
def _table() -> tuple[Arrays, list[str]]:
    arrays = cached("dictionary", "1", _build)
    return arrays, unpacked(arrays["tag_names"])


def _build() -> Arrays:
    table, total = dict[int, Listing](), 0
    for word, own in all_words():
        key = 0
        for character in word:
            key = (key * _BASE + ord(character)) % 2**64
            table.setdefault(key, Listing(0, ""))
        table[key] = own
        total += own.frequency
    tags = {tag: at for at, tag in enumerate(sorted({own.tag for own in table.values()}))}
    order = np.argsort(keys := np.array(list(table), np.uint64))
    return {
        "keys": keys[order],
        "frequencies": np.array([own.frequency for own in table.values()], np.int32)[order],
        "tags": np.array([tags[own.tag] for own in table.values()], np.uint8)[order],
        "tag_names": packed(list(tags)),
        "total": np.array([total]),
    }
