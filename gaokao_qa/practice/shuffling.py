"""Shuffling options, only where their order carries no meaning."""

import random
import re
from dataclasses import replace

from gaokao_qa.exam import PICTURE, Question
from gaokao_qa.practice import letters
from gaokao_qa.practice.grading import truth_value
from gaokao_qa.text.fold import fold

_POINTS_AT_OTHERS = re.compile(
    r"以上|上述|上列|前[者两三述]|后[者两]|[两二三四][者项]|其[他它余]|[都均全皆][不没]?(?:正确|对|错|是|可|选)"
    r"|\b(?:above|below|both|neither|former|latter|all of|none of)\b"
)
_COMBINATION = re.compile(r"[①-⑳ⅰ-ⅻ\W]+|[甲乙丙丁戊]\w?")
_FIGURE = re.compile(r"-?\d+(?:\.\d+)?")
_BY_POSITION = re.compile(r"第[一二三四五1-5]个?选?项|最后一个?选?项|[前后][两三]个?选?项")
# Capitals standing alone. "A" before an English word is an article.
_CAPITALS = re.compile(r"(?<![A-Za-z0-9])(?!A [a-z])[A-ZＡ-Ｚ]+(?![A-Za-z0-9])")
_BEFORE_LETTER = re.compile(
    r"(?:^|[\s,，.。;；:：、(（【】]|选择?|选项|排除|答案[为是]?|故|所以|因此)$"
)
_AFTER_LETTER = re.compile(r"$|[\s,，.．。;；:：、)）]|[两三]?选?项|正确|错|对|不|符合|均|都")


def order(question: Question, seed: int | None) -> list[int]:
    """For each place on the screen, which of the printed options stands there."""
    places = list(range(len(question.options)))
    if seed is not None and can_shuffle(question):
        random.Random(seed).shuffle(places)
    return places


def can_shuffle(question: Question) -> bool:
    options = [fold(option).strip() for option in question.options]
    if not 2 <= len(options) <= len(letters.LETTERS):
        return False
    if any(
        not option or PICTURE in option or _POINTS_AT_OTHERS.search(option) for option in options
    ):
        return False
    if all(map(_COMBINATION.fullmatch, options)) or all(map(truth_value, options)):
        return False
    if _in_numeric_order(options) or _BY_POSITION.search(question.stem + question.explanation):
        return False
    if any(_option_letters(text, len(options)) for text in [question.stem, *question.options]):
        return False
    # The explanation's letters are changed to suit, so each must surely name an option.
    text = question.explanation
    return all(
        _BEFORE_LETTER.search(text[max(0, found.start() - 3) : found.start()])
        and _AFTER_LETTER.match(text, found.end())
        for found in _option_letters(text, len(options))
    )


def rearranged(question: Question, places: list[int]) -> Question:
    """The question with its options in that order, and its key and explanation to match."""
    if places == sorted(places):
        return question
    explanation = question.explanation
    for found in reversed(_option_letters(explanation, len(places))):
        relettered = shown(found[0], places)
        explanation = explanation[: found.start()] + relettered + explanation[found.end() :]
    return replace(
        question,
        options=[question.options[at] for at in places],
        option_marks=question.option_marks and [question.option_marks[at] for at in places],
        answer=question.answer and shown(question.answer, places),
        explanation=explanation,
    )


def shown(printed_letters: str, places: list[int]) -> str:
    chosen = letters.parse(printed_letters, len(places))
    if not chosen:
        return printed_letters
    return letters.spell(places.index(letters.LETTERS.index(letter)) for letter in chosen)


def printed(shown_letters: str, places: list[int]) -> str:
    return letters.spell(places[letters.LETTERS.index(letter)] for letter in shown_letters)


def _option_letters(text: str, options: int) -> list[re.Match[str]]:
    return [found for found in _CAPITALS.finditer(text) if letters.parse(found[0], options)]


def _in_numeric_order(options: list[str]) -> bool:
    found = [_FIGURE.search(option) for option in options]
    figures = [float(each[0]) for each in found if each]
    return len(figures) == len(options) and sorted(figures) in (figures, figures[::-1])
