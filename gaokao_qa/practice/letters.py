"""The letters that name options."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from difflib import SequenceMatcher
from itertools import product
from string import ascii_uppercase as LETTERS

__all__ = ["LETTERS", "followed", "moved", "moves", "parse", "spell"]


def parse(typed: str, options: int = len(LETTERS)) -> str | None:
    """ "ｂ, a" as "AB". None if anything in `typed` is not the letter of an option."""
    chosen = set(re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed)).upper())
    return "".join(sorted(chosen)) if chosen <= set(LETTERS[:options]) else None


def spell(positions: Iterable[int]) -> str:
    return "".join(LETTERS[position] for position in sorted(positions))


def moves(old: Sequence[str], new: Sequence[str]) -> dict[int, int]:
    """Where each old option now stands, reworded or not. A removed one has no place."""
    tests: list[Callable[[int, int], bool]] = [
        lambda at, now: at == now and old[at] == new[now],
        lambda at, now: old[at] == new[now],
        lambda at, now: at == now and len(old) == len(new),
        lambda at, now: SequenceMatcher(None, old[at], new[now]).quick_ratio() > 0.6,
        lambda at, now: at == now,
    ]
    places: dict[int, int] = {}
    for fits in tests:
        for at, now in product(range(len(old)), range(len(new))):
            if at not in places and now not in places.values() and fits(at, now):
                places[at] = now
    return places


def moved(chosen: str, old: Sequence[str], new: Sequence[str]) -> str:
    """The letters that `chosen` among the `old` options have among the `new`."""
    if old == new or not (old and new) or not (valid := parse(chosen, len(old))):
        return chosen
    places = moves(old[: len(LETTERS)], new[: len(LETTERS)])
    return spell(places[at] for at in map(LETTERS.index, valid) if at in places)


def followed(response: str, old: Sequence[str], new: Sequence[str]) -> str:
    """As `moved`, but a student's choice of a removed option is kept, as that option's text."""
    now, chosen = moved(response, old, new), parse(response, len(old))
    if chosen and len(parse(now, len(new)) or "") < len(chosen) and now != response:
        return " + ".join(old[LETTERS.index(letter)] for letter in chosen)
    return now
