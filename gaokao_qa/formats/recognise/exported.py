"""A paper that we exported to Word, whose paragraph styles say what each paragraph is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from gaokao_qa.exam import Kind, Paper, Passage, Question
from gaokao_qa.formats.lines import Line, join
from gaokao_qa.formats.recognise.questions import assemble
from gaokao_qa.formats.recognise.vocabulary import BLANK, KIND_NAMES, truth

_KINDS = {name: kind for kind, name in KIND_NAMES.items()}
_START = re.compile(
    rf"(?P<number>\S{{1,200}}?)(?:\. |．|\.$)(?:（(?P<points>\d+(?:\.\d+)?)分）)?"
    rf"(?:（(?P<kind>{'|'.join(_KINDS)})）)?"
)
_NOTE = re.compile(r"【(答案|解析|知识点|题型)】")


@dataclass
class _Entry:
    start: re.Match[str]
    stem: Line
    section: str
    passage: Passage | None
    options: list[Line] = field(default_factory=list)
    notes: dict[str, Line] = field(default_factory=dict)


def read_exported(lines: list[Line], title: str) -> Paper | None:
    """None unless every paragraph is as we wrote it; an edited copy is read like any paper."""
    if not any(line.role in ("whole", "passage") for line in lines):
        return None
    paper = Paper(title)
    entries: list[_Entry] = []
    passages: dict[tuple[str, Line], Passage] = {}
    section = passage_title = ""
    passage = None
    for line in _regrouped(lines):
        if line.role == "title":
            paper.title = line.text
        elif line.role == "section":
            section, passage = line.text, None
        elif line.role == "passage_title":
            passage_title = line.text
        elif line.role == "passage":
            new = Passage(
                len(passages) + 1, line.text, passage_title, [*line.marks], line.picture_list()
            )
            passage = passages.setdefault((passage_title, line), new) if line.text else None
            passage_title = ""
        elif not line.text.strip() or (
            entries and line.role == "whole" and _add(entries[-1], line)
        ):
            continue
        elif line.role == "whole" and (start := _START.match(line.text)):
            entries.append(_Entry(start, line.cut(start.end()), section, passage))
        else:
            return None
    paper.passages = list(passages.values())
    paper.questions = [_question(entry) for entry in entries]
    return paper


def _regrouped(lines: list[Line]) -> Iterator[Line]:
    """A line for each passage and for each option, however they are laid out for print."""
    paragraphs: list[Line] = []
    for line in [*lines, Line()]:
        if line.role == "paragraph" and paragraphs:
            paragraphs.append(line)
            continue
        if paragraphs:
            yield join(paragraphs).with_role("passage")
        paragraphs = [line] if line.role == "passage" else []
        if line.role == "option_row":
            yield from line.with_role("whole").split("\t")
        elif not paragraphs:
            yield line


def _add(entry: _Entry, line: Line) -> bool:
    if note := _NOTE.match(line.text):
        earlier = [entry.notes[note[1]]] if note[1] in entry.notes else []
        entry.notes[note[1]] = join([*earlier, line.cut(note.end())])
        return True
    letter = chr(ord("A") + len(entry.options))
    if not entry.notes and (option := re.match(rf"{re.escape(letter)}(?:\. |．|\.$)", line.text)):
        entry.options.append(line.cut(option.end()))
        return True
    return False


def _question(entry: _Entry) -> Question:
    answer, explanation, tags, name = (
        entry.notes.get(label, Line()) for label in ("答案", "解析", "知识点", "题型")
    )
    kind = _KINDS.get(name.text or entry.start["kind"]) or evident_kind(
        entry.stem.text, len(entry.options), answer.text
    )
    question = assemble(entry.start["number"], kind, entry.stem, entry.options, answer, explanation)
    question.section, question.passage = entry.section, entry.passage
    question.points = float(entry.start["points"]) if entry.start["points"] else None
    question.tags = [tag for tag in tags.text.split("；") if tag]
    return question


def evident_kind(stem: str, option_count: int, answer: str) -> Kind:
    """The kind of a question whose source does not name one."""
    if option_count:
        return "multiple" if len(answer) > 1 else "choice"
    return "cloze" if BLANK.search(stem) else "true_false" if truth(answer) else "open"
