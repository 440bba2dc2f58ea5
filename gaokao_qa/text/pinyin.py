"""Readings of characters, from pypinyin's dictionaries.

pypinyin's own conversion is too slow to index a bank with, so phrases are looked up here.
"""

import re
from collections.abc import Callable
from functools import cache

from gaokao_qa.text.fold import fold

_LONGEST_PHRASE = 6
_SPELLINGS = {
    "b p m": "a o e ai ei ao ou an en ang eng i ie iao iu ian in ing u",
    "f w": "a o ai ei ou an en ang eng u",
    "d t n l": "a o e ai ei ao ou an en ang eng ong i ia ie iao iu ian in iang ing u uo ui uan un",
    "n l": "v ve",
    "g k h": "a e ai ei ao ou an en ang eng ong u ua uo uai ui uan un uang",
    "j q x": "i ia ie iao iu ian in iang ing iong u ue uan un",
    "zh ch sh r z c s": "a e i ai ei ao ou an en ang eng ong u ua uo uai ui uan un uang",
    "y": "a o e ao ou an ang ong i in ing u ue uan un",
}
# A few of these are no real syllable, which costs a search nothing and spares it the dictionaries.
_SYLLABLES = frozenset(
    [
        initial + final
        for initials, finals in _SPELLINGS.items()
        for initial in initials.split()
        for final in finals.split()
    ]
    + ["a", "o", "e", "ai", "ei", "ao", "ou", "an", "en", "ang", "er"]
)
_MAX_SPLITS = 8


def syllables(text: str) -> list[str]:
    """One toned syllable a character of `text`; "" for what is not a Chinese character."""
    return _read(text, fold(text), _usual_reading, str)


def toneless(folded: str) -> list[str]:
    """As `syllables`, for folded text, without tones and with v for ü."""
    return _read(folded, folded, _usual_toneless, _without_tone)


def sound_alike(first: str, second: str) -> bool:
    """Whether two characters share a reading, tones aside."""
    return not set(map(_without_tone, _readings(first))).isdisjoint(
        map(_without_tone, _readings(second))
    )


def is_syllable(letters: str) -> bool:
    return letters in _SYLLABLES


def begins_syllable(letters: str) -> bool:
    return any(each.startswith(letters) for each in _SYLLABLES)


def splits(letters: str) -> list[list[str]]:
    """The likeliest ways to read typed letters as syllables: xian is xian, or xi and an."""
    letters = re.sub("(?<=[ln])ue", "ve", letters.replace("ü", "v"))
    ending_at: list[list[list[str]]] = [[[]]]
    for end in range(1, len(letters) + 1):
        ways = [
            [*way, letters[start:end]]
            for start in range(max(0, end - len("zhuang")), end)
            if letters[start:end] in _SYLLABLES
            for way in ending_at[start]
        ]
        ending_at.append(sorted(ways, key=len)[:_MAX_SPLITS])
    return ending_at[-1]


def _read(
    text: str, folded: str, usual: Callable[[str], str], spell: Callable[[str], str]
) -> list[str]:
    """The usual reading of each character, or that of the longest phrase it is in."""
    phrases, openings = _phrases()
    readings = list(map(usual, text))
    done = 0
    for start in range(len(folded) - 1):
        if start < done or folded[start : start + 2] not in openings:
            continue
        for end in range(min(start + _LONGEST_PHRASE, len(folded)), start + 1, -1):
            if (phrase := phrases.get(folded[start:end])) and len(phrase) == end - start:
                readings[start:end] = [spell(choices[0]) for choices in phrase]
                done = end
                break
    return readings


@cache
def _phrases() -> tuple[dict[str, list[list[str]]], set[str]]:
    from pypinyin.constants import PHRASES_DICT

    return dict(PHRASES_DICT), {phrase[:2] for phrase in PHRASES_DICT}


def _readings(character: str) -> list[str]:
    from pypinyin.constants import PINYIN_DICT

    readings = PINYIN_DICT.get(ord(character))
    return readings.split(",") if readings else []


@cache
def _usual_reading(character: str) -> str:
    return next(iter(_readings(character)), "")


@cache
def _usual_toneless(character: str) -> str:
    return _without_tone(_usual_reading(character))


@cache
def _without_tone(syllable: str) -> str:
    from pypinyin.contrib.tone_convert import to_normal

    return to_normal(syllable)
