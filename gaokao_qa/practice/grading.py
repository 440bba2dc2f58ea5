"""Marking one answer against the teacher's key, and against nothing else."""

from dataclasses import dataclass, replace
from typing import Literal

from gaokao_qa.exam import FALSE, TRUE, Question
from gaokao_qa.practice import blanks, letters
from gaokao_qa.text.fold import fold

Outcome = Literal["right", "partial", "wrong", "self_mark", "no_key"]

_TRUTH = dict.fromkeys([TRUE, "对", "是", "√", "✓", "✔", "t", "true", "y", "yes", "a", "1"], TRUE)
_TRUTH |= dict.fromkeys([FALSE, "错", "否", "×", "✗", "✘", "x", "f", "false", "n", "no"], FALSE)
_TRUTH |= dict.fromkeys(["不对", "不正确", "b", "0"], FALSE)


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


def grade(question: Question, response: str, self_score: float | None = None) -> Grade:
    """`self_score` is a person's mark. It counts only where the key cannot decide."""
    if not question.answer:
        return Grade("no_key")
    if question.kind in ("choice", "multiple"):
        return _grade_choice(question, question.answer, response)
    if question.kind == "true_false":
        key = truth_value(question.answer)
        return scored(truth_value(response) == key) if key else _by_hand(self_score)
    if not response.strip():
        return scored(0) if self_score is None else scored(self_score)
    if question.kind == "cloze":
        return _grade_blanks(question, question.answer, response, self_score)
    keys = [question.answer, *(question.references or [])]
    if (
        self_score is None
        and question.references
        and any(blanks.matches(response, key) for key in keys)
    ):
        return scored(1)
    return _by_hand(self_score)


def scored(score: float) -> Grade:
    return Grade("right" if score >= 1 else "partial" if score > 0 else "wrong", float(score))


def _by_hand(self_score: float | None) -> Grade:
    return Grade("self_mark") if self_score is None else scored(self_score)


def _grade_choice(question: Question, key: str, response: str) -> Grade:
    expected = letters.parse(key, len(question.options))
    if not expected:
        return Grade("no_key")
    chosen = letters.parse(response, len(question.options))
    if chosen is None:
        # An answer sheet may give the option itself, as in √ for the option 正确.
        meant = truth_value(response) or blanks.bare(response)
        chosen = letters.spell(
            at
            for at, option in enumerate(question.options[: len(letters.LETTERS)])
            if meant == blanks.bare(option)
            or (len(question.options) == 2 and meant == truth_value(option))
        )
    return scored(chosen == expected)


def _grade_blanks(question: Question, key: str, response: str, self_score: float | None) -> Grade:
    keys = blanks.key_lines(question)
    pieces = blanks.split(response, len(keys))
    lined_up = pieces is not None and len(keys) == blanks.count(question)
    if pieces is None or not lined_up:
        pieces, keys = [response], [key]
    pairs = list(zip(pieces, keys, strict=True))
    right = tuple(blanks.matches(*pair) for pair in pairs)
    slips = tuple(
        slip
        for pair, is_right in zip(pairs, right, strict=True)
        if not is_right
        for slip in blanks.miswritten(*pair)
    )
    undecided = blanks.is_example(key) or (
        len(blanks.key_lines(question)) < blanks.count(question) and not slips
    )
    if undecided and not all(right):
        return replace(_by_hand(self_score), miswritten=slips)
    return replace(
        scored(sum(right) / len(right)), blanks=right if lined_up else (), miswritten=slips
    )
