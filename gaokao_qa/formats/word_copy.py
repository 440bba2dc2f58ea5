"""A paper as a Word file to print: the student's copy, or the teacher's with keys.

Its labels are those of Chinese exam papers in either interface language, so that it imports again.
"""

import re
from pathlib import Path
from typing import Any

from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.shared import Emu, Pt

from gaokao_qa import files
from gaokao_qa.exam import PICTURE, Paper, Passage, Picture, Question
from gaokao_qa.formats import word_layout as styles
from gaokao_qa.formats.keyless import without_keys
from gaokao_qa.formats.pieces import Piece, paragraphs, pieces, question_pieces
from gaokao_qa.formats.recognise.vocabulary import KIND_NAMES
from gaokao_qa.formats.word_layout import Sheet

_NAME_LINE = "班级：__________　姓名：__________　学号：__________　得分：________"
_KEY_COLOUR = "9C1C1C"
_CHARACTERS_A_LINE = 25
_INDENT = Pt(21)
# The width that options have, in Chinese characters.
_OPTIONS_WIDTH = 43
_HAIRLINE: dict[str, Any] = {"line_spacing": Pt(1), "space_before": Pt(0), "space_after": Pt(0)}


def write_word(paper: Paper, path: Path, *, keys: bool) -> None:
    paper = paper if keys else without_keys(paper)
    sheet = Sheet(paper.title)
    sheet.add(styles.TITLE, _plain(paper.title))
    heading = "教师版（含答案与解析）" if keys else _NAME_LINE
    sheet.add(styles.LAYOUT, _plain(heading), alignment=WD_ALIGN_PARAGRAPH.CENTER)
    unasked = _unasked_passages(paper)
    section, passage = "", None
    for position, question in enumerate(paper.questions, 1):
        if question.section != section:
            section, passage = question.section, None
            sheet.add(styles.SECTION, _plain(section), **({} if section else _HAIRLINE))
        if question.passage != passage:
            passage = question.passage
            for each in [*unasked.pop(passage.id, []), passage] if passage else [None]:
                _add_passage(sheet, each)
        _add_question(sheet, question, question.number or str(position))
        if keys:
            _add_key(sheet, question)
        elif question.kind == "open":
            for _ in range(_answer_lines(question)):
                sheet.add_ruled_line()
    for each in unasked[None]:
        _add_passage(sheet, each)
    with files.replacing(path) as scratch:
        sheet.document.save(str(scratch))


def _unasked_passages(paper: Paper) -> dict[int | None, list[Passage]]:
    """Passages with no questions, by the passage they stand before; the last under None."""
    asked = {question.passage.id for question in paper.questions if question.passage}
    before: dict[int | None, list[Passage]] = {None: []}
    for passage in paper.passages:
        if passage.id in asked:
            before[passage.id], before[None] = before[None], []
        else:
            before[None].append(passage)
    return before


def _add_passage(sheet: Sheet, passage: Passage | None) -> None:
    if passage is None:
        sheet.add(styles.PASSAGE, [], **_HAIRLINE)
        return
    if passage.title:
        sheet.add(styles.PASSAGE_TITLE, _plain(passage.title))
    pictures = iter(passage.pictures)
    whole = [*pieces(passage.text, passage.marks, pictures), *pictures]
    for at, parts in enumerate(paragraphs(whole)):
        opening = parts[0][0] if parts and not isinstance(parts[0], Picture) else ""
        indented = opening and not opening.startswith(("\u3000", "  ", "\t"))
        style = styles.PASSAGE_CONTINUED if at else styles.PASSAGE
        sheet.add(style, parts, first_line_indent=_INDENT if indented else None)


def _add_question(sheet: Sheet, question: Question, number: str) -> None:
    stem, options = question_pieces(question)
    points = "" if question.points is None else f"（{question.points:g}分）"
    # Naming the kind keeps a stem's own （2分） from being read back as the question's marks.
    is_plain = question.kind == "choice" and not re.match(r"（(?:[\d.]+分|..题)）", question.stem)
    kind = "" if is_plain else f"（{KIND_NAMES[question.kind]}）"
    sheet.add(
        styles.QUESTION,
        _plain(f"{number}. {points}{kind}") + stem,
        space_before=Pt(6),
        keep_with_next=bool(options) or question.kind == "open",
    )
    lettered = [_plain(f"{chr(ord('A') + at)}. ") + each for at, each in enumerate(options)]
    across = _options_across(question)
    for first in range(0, len(lettered), across):
        row = [part for each in lettered[first : first + across] for part in _plain("\t") + each]
        paragraph = sheet.add(
            styles.OPTION_ROW if across > 1 else styles.QUESTION,
            row[1:],
            left_indent=_INDENT,
            keep_with_next=first + across < len(lettered),
        )
        for column in range(1, across):
            stop = _INDENT + Pt(10.5 * _OPTIONS_WIDTH * column / across)
            paragraph.paragraph_format.tab_stops.add_tab_stop(Emu(stop))


def _options_across(question: Question) -> int:
    """Short options stand four or two to a line."""
    if any(re.search(r"[\t\n\r]|^$", each) or PICTURE in each for each in question.options):
        return 1
    widths = (sum(0.6 if c.isascii() else 1 for c in each) for each in question.options)
    widest = max(widths, default=0) + 2.5
    return next((across for across in (4, 2) if widest * across <= _OPTIONS_WIDTH), 1)


def _add_key(sheet: Sheet, question: Question) -> None:
    pictures = iter(question.answer_pictures)
    for label, text in (
        ("【答案】", question.answer),
        ("【解析】", question.explanation),
        ("【知识点】", "；".join(question.tags)),
    ):
        if text:
            parts = _plain(label) + pieces(text, [], pictures)
            sheet.add(styles.QUESTION, parts, _KEY_COLOUR, left_indent=_INDENT)


def _answer_lines(question: Question) -> int:
    if length := re.search(r"不少于\s*(\d{3})\s*字", question.stem):
        return int(length[1]) // _CHARACTERS_A_LINE + 2
    return 3 if question.points is None else max(2, min(round(question.points * 0.75), 24))


def _plain(text: str) -> list[Piece]:
    return [(text, set())] if text else []
