"""Fold case, width, quotes and script, one character for one, so that offsets still hold."""

import unicodedata
from functools import cache
from typing import Any

_PUNCTUATION = dict(zip("“”„「」『』‘’—–―−•・‧⋯", '"""""""\'\'----···…', strict=True))


@cache
def _simplifier() -> Any:
    import opencc

    return opencc.OpenCC("t2s")


class _Folded(dict[int, str]):
    def __missing__(self, code: int) -> str:
        self[code] = folded = _fold_character(chr(code))
        return folded


def _fold_character(character: str) -> str:
    if character.isspace():
        return " "
    category = unicodedata.category(character)
    # ① is not 1, and Ⅱ is not two letters.
    if category != "No" and len(normal := unicodedata.normalize("NFKC", character)) == 1:
        character = normal
    if category in ("Lo", "So") and character >= "⺀":
        return _simplifier().convert(character)[:1] or character
    return _PUNCTUATION.get(character, character.lower()[0])


_TABLE = _Folded()


def fold(text: str) -> str:
    """`text` as models and indexes see it. Always the same length as `text`."""
    return text.translate(_TABLE)
