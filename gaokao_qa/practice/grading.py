"""Marking one answer against the teacher's key, and against nothing else."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from gaokao_qa.exam import FALSE, TRUE, Question
from gaokao_qa.practice import blanks, letters
from gaokao_qa.text.fold import fold

Outcome = Literal["right", "partial", "wrong", "self_mark", "no_key"]

_TRUTH = dict.fromkeys([TRUE, "对", "是", "√", "✓", "✔", "t", "true", "y", "yes", "a", "1"], TRUE)
_TRUTH |= dict.fromkeys([FALSE, "错", "否", "×", "✗", "✘", "x", "f", "false", "n", "no"], FALSE)
_TRUTH |= dict.fromkeys(["不对", "不正确", "b", "0"], FALSE)
# As online forms export a choice: "A.李白┋C.杜甫".
_LETTERED = re.compile(r"(?:^|[┋|;；,，\n] ?)([A-Z])[.．、](?! ?[A-Z]\b)")


@dataclass(frozen=True)
class Grade:
    outcome: Outcome
    # The share of the question's marks, or None while nobody can say.
    score: float | None = None
    # Whether each blank is right.
    blanks: tuple[bool, ...] = ()
    # 别字, as (written, expected).
    miswritten: tuple[tuple[str, str], ...] = ()


def truth_value(typed: str) -> str | None:
    return _TRUTH.get(fold(typed).strip(" .。()"))


def worth(points: float | None) -> float:
    return 1.0 if points is None else points


def scored(score: float) -> Grade:
    return Grade("right" if score >= 1 else "partial" if score > 0 else "wrong", float(score))


def grade(question: Question, response: str, self_score: float | None = None) -> Grade:
    """`self_score` is a person's mark. It counts where there is nothing for the key to decide."""
    by_key = _by_key(question, response)
    if self_score is not None and (by_key.score is None or not response.strip()):
        return replace(scored(self_score), miswritten=by_key.miswritten)
    return by_key


def chosen_letters(question: Question, response: str) -> str | None:
    """An answer sheet may give an option's letter or the option itself, as √ for 正确."""
    options = question.options[: len(letters.LETTERS)]
    if (chosen := letters.parse(response, len(options))) is not None:
        return chosen
    if _LETTERED.match(response):
        return letters.parse("".join(_LETTERED.findall(response)), len(options))
    truth = truth_value(response) if len(options) == 2 else None
    meant = [
        at
        for at, option in enumerate(options)
        if fold(option).strip() == fold(response).strip()
        or (truth and truth == truth_value(option))
    ]
    return letters.spell(meant) or None


def _by_key(question: Question, response: str) -> Grade:
    key = question.answer
    if not key:
        return Grade("no_key")
    if question.kind in ("choice", "multiple"):
        expected = letters.parse(key, len(question.options))
        return (
            scored(chosen_letters(question, response) == expected)
            if expected
            else Grade("self_mark")
        )
    if question.kind == "true_false":
        expected = truth_value(key)
        return scored(truth_value(response) == expected) if expected else Grade("self_mark")
    if question.kind == "cloze":
        return _grade_blanks(question, key, response)
    # A data set's answers are exact spans. A paper's are examples, and a student may have
    # answered on paper, so even an empty response is theirs to mark.
    if question.references and any(
        blanks.matches(response, each) for each in [key, *question.references]
    ):
        return scored(1)
    return Grade("self_mark")


def _grade_blanks(question: Question, key: str, response: str) -> Grade:
    if not response.strip():
        return scored(0)
    keys = blanks.key_lines(question)
    if len(keys) > 1 and "\n" not in response and blanks.bare(response) == blanks.bare(key):
        return replace(scored(1), blanks=(True,) * len(keys))
    # A key that is not a line a blank can confirm an answer, but not rule one out.
    doubtful = blanks.is_example(key) or len(keys) < blanks.count(question)
    pieces = blanks.split(response, len(keys)) if len(keys) == blanks.count(question) else None
    pairs = list(zip(pieces, keys, strict=True)) if pieces else [(response, key)]
    right = tuple(blanks.matches(*pair) for pair in pairs)
    slips = tuple(
        slip
        for pair, is_right in zip(pairs, right, strict=True)
        if not is_right
        for slip in blanks.miswritten(*pair)
    )
    if not all(right) and (doubtful or blanks.may_be_reordered(question, pieces or [])):
        return Grade("self_mark", miswritten=slips)
    return replace(
        scored(sum(right) / len(right)), blanks=right if pieces else (), miswritten=slips
    )
