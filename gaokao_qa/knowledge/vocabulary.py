"""jieba's words and pypinyin's sounds as cached arrays, which load in a hundredth of the time."""

from functools import cache
from math import log
from typing import NamedTuple

import numpy as np

from gaokao_qa.knowledge.stored_arrays import Arrays, cached, packed, unpacked

LONGEST_WORD = 4
_FIRST_HAN, _LAST_HAN = 0x4E00, 0x9FFF


class Word(NamedTuple):
    # Minus the log of its share of running text.
    cost: float
    # jieba's part of speech.
    tag: str


class Vocabulary:
    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays
        self._tags = unpacked(arrays["tag_names"])
        self._sounds = dict(enumerate(arrays["sounds"].tolist(), _FIRST_HAN))

    def words_in(self, text: str) -> dict[str, Word]:
        """Every stretch of `text` that is a word."""
        sizes = range(1, LONGEST_WORD + 1)
        stretches = list({text[at : at + size] for at in range(len(text)) for size in sizes})
        known, keys = self._arrays["words"], _keys(stretches)
        places = np.minimum(np.searchsorted(known, keys), len(known) - 1)
        costs, tags = (self._arrays[name][places].tolist() for name in ("costs", "tags"))
        return {
            stretches[at]: Word(costs[at], self._tags[tags[at]])
            for at in np.flatnonzero(known[places] == keys)
        }

    def sound(self, text: str) -> str:
        """Equal for texts that are read alike, tones aside; as long as `text`."""
        return text.translate(self._sounds)


@cache
def vocabulary() -> Vocabulary:
    return Vocabulary(cached("vocabulary", "1", _build))


def _keys(words: list[str]) -> np.ndarray:
    codes = np.array(words, f"U{LONGEST_WORD}").view(np.uint32)
    return np.minimum(codes, 0xFFFF).astype(np.uint16).view(np.uint64)


def _build() -> Arrays:
    from gaokao_qa.text.lexicon import dictionary
    from gaokao_qa.text.pinyin import toneless

    words = {word: facts for word, facts in dictionary().items() if len(word) <= LONGEST_WORD}
    total = sum(count for count, _ in words.values())
    tags = {tag: at for at, tag in enumerate(sorted({tag for _, tag in words.values()}))}
    keys = _keys(list(words))
    order = np.argsort(keys)
    first_with: dict[str, int] = {}
    sounds = [
        first_with.setdefault(toneless(chr(code))[0] or chr(code), code)
        for code in range(_FIRST_HAN, _LAST_HAN + 1)
    ]
    return {
        "words": keys[order],
        "costs": np.array([log(total / count) for count, _ in words.values()], np.float32)[order],
        "tags": np.array([tags[tag] for _, tag in words.values()], np.uint8)[order],
        "tag_names": packed(list(tags)),
        "sounds": np.array(sounds, np.uint16),
    }
