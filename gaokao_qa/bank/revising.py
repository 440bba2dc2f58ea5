"""Changing a question or a passage in memory, in the bank or not yet."""

import math
import re
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import takewhile
from operator import eq
from typing import Any

from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Mark, Passage, Question
from gaokao_qa.practice import blanks, letters
from gaokao_qa.practice.grading import truth_value

# Past this length the changed stretch is not searched for pieces that stayed the same.
_LONGEST_DIFF = 5000


def revise(question: Question, **changes: Any) -> Question:
    """`question` with these fields changed, its marks carried over and its key checked.

    An empty `answer` means no key. `points` may be given as typed.
    """
    new = replace(question, **changes)
    new.options = _trimmed(new.options)
    new.points = _points(new.points)
    new.tags = list(dict.fromkeys(filter(None, map(str.strip, new.tags))))
    if not (new.stem.strip() or new.options or new.passage):
        raise GaokaoError("bank.needs_stem")
    if new.kind in ("choice", "multiple") and not 2 <= len(new.options) <= len(letters.LETTERS):
        raise GaokaoError("bank.needs_options")
    if "answer" not in changes and new.answer:
        new.answer = letters.moved(new.answer, question.options, new.options)
    new.answer = _key(new)
    if new.answer != question.answer:
        new.references = new.reference_start = None
    new.stem_marks = carry_marks(question.stem_marks, question.stem, new.stem)
    if question.option_marks and new.options != question.options:
        new.option_marks = [[] for _ in new.options]
        for old, now in letters.moves(question.options, new.options).items():
            marks = question.option_marks[old]
            new.option_marks[now] = carry_marks(marks, question.options[old], new.options[now])
    return new


def revise_passage(passage: Passage, text: str, title: str | None = None) -> Passage:
    if not text.strip():
        raise GaokaoError("bank.needs_text")
    marks = carry_marks(passage.marks, passage.text, text)
    return replace(passage, text=text, title=passage.title if title is None else title, marks=marks)


def renumbered(questions: list[Question]) -> list[Question]:
    """Numbered from 1 and without sections, though one that goes by a blank's number keeps it."""
    return [
        replace(each, number=each.number if blanks.goes_by_number(each) else str(at), section="")
        for at, each in enumerate(questions, 1)
    ]


def split_tags(typed: str) -> list[str]:
    return list(dict.fromkeys(filter(None, re.split(r"[\s,，、;；]+", typed))))


def carry_marks(marks: list[Mark], old: str, new: str) -> list[Mark]:
    """The marks of `old`, each over what is left of its characters in `new`."""
    if not marks or old == new:
        return list(marks)
    blocks = _unchanged_blocks(old, new)
    carried = []
    for mark in marks:
        pieces = [
            (max(mark.start, start) + shift, min(mark.end, end) + shift)
            for start, end, shift in blocks
            if start < mark.end and mark.start < end
        ]
        if pieces:
            carried.append(Mark(pieces[0][0], pieces[-1][1], mark.style))
    return carried


def _unchanged_blocks(old: str, new: str) -> list[tuple[int, int, int]]:
    """Stretches of `old`, and how far each has moved. One replaced in kind counts as unchanged."""
    head = _common_start(old, new)
    tail = _common_start(old[head:][::-1], new[head:][::-1])
    before, after = old[head : len(old) - tail], new[head : len(new) - tail]
    matcher = SequenceMatcher(None, before, after, autojunk=len(before) > _LONGEST_DIFF)
    middle = [
        (head + start, head + end, new_start - start)
        for _, start, end, new_start, new_end in matcher.get_opcodes()
        if end - start == new_end - new_start
    ]
    blocks = [(0, head, 0), *middle, (len(old) - tail, len(old), len(new) - len(old))]
    return [block for block in blocks if block[0] < block[1]]


def _common_start(first: str, second: str) -> int:
    return sum(takewhile(bool, map(eq, first, second)))


def _trimmed(options: list[str]) -> list[str]:
    options = list(options)
    while options and not options[-1].strip():
        options.pop()
    return options


def _points(typed: float | str | None) -> float | None:
    if typed is None or not str(typed).strip():
        return None
    try:
        points = float(typed)
    except ValueError:
        points = math.nan
    if not 0 <= points < math.inf:
        raise GaokaoError("bank.bad_points", value=typed)
    return points


def _key(question: Question) -> str | None:
    typed = (question.answer or "").strip()
    if not typed:
        return None
    if question.kind == "true_false":
        if key := truth_value(typed):
            return key
        raise GaokaoError("bank.bad_truth", value=typed)
    if question.kind not in ("choice", "multiple"):
        return typed
    key = letters.parse(typed, len(question.options))
    if not key:
        last = letters.LETTERS[len(question.options) - 1]
        raise GaokaoError("bank.bad_letters", value=typed, last=last)
    if len(key) > 1 and question.kind == "choice":
        raise GaokaoError("bank.one_letter", value=typed)
    return key
