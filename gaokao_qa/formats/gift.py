"""A paper as Moodle's GIFT, which `gift_reading` reads back.

What GIFT has no place for (kind, marks, section, passage) is written in comments, which Moodle
skips. A passage is also written as a description, which Moodle shows.
"""

import re
from pathlib import Path

from gaokao_qa.exam import ALTERNATIVE, TRUE, Paper, Passage, Question
from gaokao_qa.files import replacing
from gaokao_qa.formats.losses import losses


def write_gift(paper: Paper, path: Path, keys: bool = True) -> list[str]:
    """Write `paper` as GIFT; returns notes on what the format cannot hold."""
    blocks = [f"// [title:{_escaped(paper.title)}]\n$CATEGORY: {' '.join(paper.title.split())}"]
    numbers: dict[int, int] = {}

    def describe(passage: Passage) -> None:
        if id(passage) not in numbers:
            numbers[id(passage)] = len(numbers) + 1
            text = f"::{_escaped(passage.title)}::[plain]{_escaped(passage.text)}"
            blocks.append(f"// [passage:{len(numbers)}]\n{text}")

    for question in paper.questions:
        if question.passage:
            describe(question.passage)
        blocks.append(_block(question, numbers.get(id(question.passage)), keys))
    for passage in paper.passages:
        describe(passage)
    with replacing(path) as scratch:
        scratch.write_text("\n\n".join(blocks) + "\n", encoding="utf-8", newline="\n")
    return losses(paper)


def _escaped(text: str) -> str:
    return re.sub(r"\r\n?|\n", r"\\n", re.sub(r"[\\~=#{}:]", r"\\\g<0>", text))


def _block(question: Question, passage: int | None, keys: bool) -> str:
    facts: list[tuple[str, object]] = [("kind", question.kind), ("passage", passage or 0)]
    facts += [("points", question.points), ("section", question.section or None)]
    facts += [("tag", tag) for tag in question.tags]
    comments = [f"// [{name}:{_escaped(str(value))}]" for name, value in facts if value is not None]
    answer = question.answer if keys else None
    parts = _answers(question, answer)
    if answer and not parts:
        # An essay has no key in GIFT.
        comments.append(f"// [answer:{_escaped(answer)}]")
    if keys and question.explanation:
        parts.append(f"####{_escaped(question.explanation)}")
    inside = "".join(f"\n  {part}" for part in parts) + "\n" if len(parts) > 1 else "".join(parts)
    name = _escaped(question.number or question.id)
    return "\n".join([*comments, f"::{name}::[plain]{_escaped(question.stem)}{{{inside}}}"])


def _answers(question: Question, answer: str | None) -> list[str]:
    if question.options:
        right = [chr(ord("A") + at) in (answer or "") for at in range(len(question.options))]
        signs = {True: "=", False: "~"}
        if question.kind == "multiple" and any(right):
            signs = {True: f"~%{round(100 / sum(right), 5):.7g}%", False: "~%-100%"}
        pairs = zip(right, question.options, strict=True)
        return [signs[is_right] + _text(option) for is_right, option in pairs]
    if answer and question.kind == "true_false":
        return ["TRUE" if answer == TRUE else "FALSE"]
    if answer and question.kind == "cloze" and "\n" not in answer and "->" not in answer:
        return [f"={_text(each)}" for each in answer.split(ALTERNATIVE)]
    return []


def _text(answer: str) -> str:
    """Guard a start that would be read as a weight or a format, and an empty answer."""
    return ("[plain]" if answer[:1] in "%[" else "") + _escaped(answer)
