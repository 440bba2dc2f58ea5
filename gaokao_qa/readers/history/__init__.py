"""The readers that answer history questions from the graph."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Answer, Question

if TYPE_CHECKING:
    from gaokao_qa.readers import Readers

_LETTERS = "ABCDEFGH"


def ask(readers: "Readers", text: str, options: Iterable[str] = ()) -> Answer:
    """Answer a typed question as one of history, whatever its wording."""
    if not text.strip():
        raise GaokaoError("datasets.empty_question")
    return next(readers.answer([question_in(text, options)], history=True))


def question_in(text: str, options: Iterable[str] = ()) -> Question:
    """The typed text as a question, with any options A. B. C. D. taken out of it."""
    from gaokao_qa.formats.choice_keys import unlettered
    from gaokao_qa.text.fold import fold

    offered = unlettered([*options])
    marks: list[re.Match[str]] = []
    for mark in re.finditer(
        r"(?<![a-z])(?:\(([a-h])\)|([a-h])[.、:) ]|([a-h])(?=[一-鿿①-⑩]))", fold(text)
    ):
        letter = mark[mark.lastindex or 0].upper()
        if letter == _LETTERS[len(marks) : len(marks) + 1]:
            marks.append(mark)
        elif letter == "A" and len(marks) < 3:
            marks = [mark]
    if not offered and len(marks) > 1 and (len(marks) > 2 or not marks[0][3]) and marks[0].start():
        ends = [*(mark.start() for mark in marks[1:]), len(text)]
        offered = [text[mark.end() : end].strip() for mark, end in zip(marks, ends, strict=True)]
        text = text[: marks[0].start()]
    return Question("1", text.strip(), "choice" if offered else "open", options=offered)
