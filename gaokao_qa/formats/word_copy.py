"""A paper as a Word file to print: the student's copy, or the teacher's with keys.

Its labels are those of Chinese exam papers in either interface language, so that it imports again.
"""

import re
from pathlib import Path

from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.shared import Pt

from gaokao_qa import files
from gaokao_qa.exam import Paper, Passage, Question
from gaokao_qa.formats import word_layout as styles
from gaokao_qa.formats.keyless import without_keys
from gaokao_qa.formats.pieces import Piece, pieces, question_pieces
from gaokao_qa.formats.word_layout import Sheet

_KINDS = {
    "choice": "单选题",
    "multiple": "多选题",
    "true_false": "判断题",
    "cloze": "填空题",
    "open": "简答题",
}
_NAME_LINE = "班级：__________　姓名：__________　学号：__________　得分：________"
_KEY_COLOUR = "9C1C1C"
_CHARACTERS_A_LINE = 25
_INDENT = Pt(21)
_HAIRLINE = {"line_spacing": Pt(1), "space_before": Pt(0), "space_after": Pt(0)}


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
    sheet.add(styles.PASSAGE, [*pieces(passage.text, passage.marks, pictures), *pictures])


def _add_question(sheet: Sheet, question: Question, number: str) -> None:
    stem, options = question_pieces(question)
    points = "" if question.points is None else f"（{question.points:g}分）"
    kind = "" if question.kind == "choice" else f"（{_KINDS[question.kind]}）"
    sheet.add(
        styles.QUESTION,
        _plain(f"{number}. {points}{kind}") + stem,
        space_before=Pt(6),
        keep_with_next=bool(options) or question.kind == "open",
    )
    for at, option in enumerate(options):
        sheet.add(
            styles.QUESTION,
            _plain(f"{chr(ord('A') + at)}. ") + option,
            left_indent=_INDENT,
            keep_with_next=at < len(options) - 1,
        )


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
