"""The letters that name options."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from string import ascii_uppercase as LETTERS

__all__ = ["LETTERS", "moved", "moves", "parse", "spell"]


def parse(typed: str, options: int = len(LETTERS)) -> str | None:
    """ "ｂ, a" as "AB". None if anything in `typed` is not the letter of an option."""
    chosen = set(re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed)).upper())
    return "".join(sorted(chosen)) if chosen <= set(LETTERS[:options]) else None


def spell(positions: Iterable[int]) -> str:
    return "".join(LETTERS[position] for position in sorted(positions))


def moves(old: Sequence[str], new: Sequence[str]) -> dict[int, int]:
    """Where each old option now stands. Reworded ones pair up in order; removed ones don't."""
    places = {
        at: at for at, (ours, theirs) in enumerate(zip(old, new, strict=False)) if ours == theirs
    }
    free = [at for at in range(len(new)) if at not in places]
    for at, text in enumerate(old):
        if at not in places and (same := [other for other in free if new[other] == text]):
            places[at] = same[0]
            free.remove(same[0])
    left = [at for at in range(len(old)) if at not in places]
    return places | dict(zip(left, free, strict=False))


def moved(chosen: str, old: Sequence[str], new: Sequence[str]) -> str:
    """The letters that `chosen` among the `old` options have among the `new`."""
    if old == new or not (old and new) or not (valid := parse(chosen, len(old))):
        return chosen
    places = moves(old, new[: len(LETTERS)])
    return spell(places[at] for at in map(LETTERS.index, valid) if at in places)
