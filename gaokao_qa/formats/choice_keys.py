"""Options and keys, in the many ways that data sets write them."""

import re
from string import ascii_uppercase

from gaokao_qa.practice import letters

_LETTER = re.compile(r"\s*(?:[(（]\s*([A-ZＡ-Ｚ])\s*[)）]|([A-ZＡ-Ｚ])\s*[.．、:：)）])\s*")


def unlettered(options: list[str]) -> list[str]:
    """Without the letters in front, if most have one and those differ."""
    found = [_LETTER.match(option) for option in options]
    marks = [match[1] or match[2] for match in found if match]
    if len(set(marks)) < max(2, len(marks), len(options) - 1):
        return options
    return [
        option[match.end() :] if match else option.removeprefix(letter).lstrip()
        for letter, option, match in zip(
            ascii_uppercase * len(options), options, found, strict=False
        )
    ]


def key_letters(key: object, options: list[str]) -> str | None:
    """From letters, an option's text, an index from 0, or a list of these."""
    if isinstance(key, list):
        each = [key_letters(part, options) for part in key if not isinstance(part, list)]
        return "".join(sorted({*"".join(filter(None, each))})) or None
    places = range(min(len(options), len(ascii_uppercase)))
    if type(key) is int:
        return ascii_uppercase[key] if key in places else None
    if not isinstance(key, str):
        return None
    by_text = {options[place]: ascii_uppercase[place] for place in places}
    return by_text.get(key) or letters.parse(key, len(options)) or None
