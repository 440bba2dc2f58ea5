"""Which words to try in a blank, and which of them to offer once the reader has tried them."""

import random

from gaokao_qa.exercises.fit import MAX_RIVALS
from gaokao_qa.exercises.levels import Level
from gaokao_qa.exercises.meanings import (
    FIELD,
    REALM,
    dictionary_class,
    groups_of,
    is_concrete,
    kinship,
    looks_like,
    near_synonyms,
    peers,
    word_class,
)

DISTRACTORS = 3
_LOOK_ALIKES = 6
# Where one person, place, thing or quality makes sense, a less usual one often does too.
_EXTRA_MARGIN = 1.5


def rivals_for(word: str, passage: str, level: Level, draw: random.Random) -> list[str]:
    """Of the word's length and part of speech; no near-synonym of it, and none from the passage."""
    barred, tag = near_synonyms(word), dictionary_class(word)
    groups = peers(word_class(word), len(word))
    offered = [other for group in groups for other in group.words if other not in barred]
    # The dictionary's tag tells apart, if roughly, words that belong to more than one class.
    offered.sort(key=lambda other: draw.random() + (dictionary_class(other) != tag))
    unlike = [other for other in offered if not looks_like(word, other)]
    alike = [other for other in offered if any(map(looks_like, word, other))]
    pools = [
        (alike, _LOOK_ALIKES * level.look_alikes),
        ([other for other in unlike if kinship(word, other) == FIELD], level.from_field),
        ([other for other in unlike if kinship(word, other) == REALM], MAX_RIVALS),
        (unlike, MAX_RIVALS // 2 if groups_of(word) else MAX_RIVALS),
    ]
    rivals: list[str] = []
    for pool, up_to in pools:
        for other in pool:
            if len(rivals) < up_to and other not in passage and _differs(other, rivals):
                rivals.append(other)
    return rivals


def least_margin(word: str, level: Level) -> float:
    return level.margin + _EXTRA_MARGIN * (is_concrete(word) or word_class(word) == "adjective")


def safe(word: str, margins: dict[str, float], level: Level) -> dict[str, float]:
    """The rivals that fall far behind the author's word.

    None are safe where the reader prefers a rival, for then the context does not decide the word.
    """
    if min(margins.values(), default=0) < 0:
        return {}
    least = least_margin(word, level)
    return {other: margin for other, margin in margins.items() if margin >= least}


def merit(word: str, margins: dict[str, float], level: Level) -> float:
    """What a blank gains by its safe rivals: that they are related, and that they tempt."""
    best = ranked(word, margins, level)[:DISTRACTORS]
    related = min(sum(is_related(word, other) for other in best), level.related)
    slack = sum(margins[other] - least_margin(word, level) for other in best) / DISTRACTORS
    return 0.6 * related - 0.1 * level.related * slack


def ranked(word: str, margins: dict[str, float], level: Level) -> list[str]:
    """Safe rivals, the best distractors first."""
    order = sorted(margins, key=margins.__getitem__)
    wanted = level.distance * (len(order) - 1)
    order = [other for _, other in sorted((abs(at - wanted), w) for at, w in enumerate(order))]
    first = [other for other in order if is_related(word, other)][: level.related]
    rest = [other for other in order if other not in first]
    return first + sorted(rest, key=lambda other: not kinship(word, other))


def is_related(word: str, other: str) -> bool:
    return kinship(word, other) == FIELD or looks_like(word, other)


def _differs(word: str, others: list[str]) -> bool:
    """Two options that mean the same rule each other out."""
    return not any(other in group.words for group in groups_of(word) for other in others)
