"""A paper as an Excel sheet, a question a row, that `sheet_reading` reads back."""

from pathlib import Path

from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Paper, Passage, Question
from gaokao_qa.files import replacing
from gaokao_qa.formats.losses import losses
from gaokao_qa.formats.recognise.vocabulary import KIND_NAMES
from gaokao_qa.formats.workbook import text_row

_CELL_LIMIT = 32_767


def write_sheet(paper: Paper, path: Path, keys: bool = True) -> list[str]:
    """Write `paper` as an Excel file; returns notes on what a sheet cannot hold."""
    from openpyxl import Workbook
    from openpyxl.utils import get_column_letter

    count = max([4, *(len(question.options) for question in paper.questions)])
    letters = [f"选项{chr(ord('A') + at)}" for at in range(count)]
    widths = {
        "题号": 7,
        "题型": 8,
        "题干": 60,
        **dict.fromkeys(letters, 20),
        "正确答案": 14,
        "解析": 40,
    }
    widths |= {"分值": 6, "知识点": 16, "章节": 20, "材料标题": 12, "材料": 40, "试卷": 20}
    rows = [_row(question, count, keys) for question in paper.questions]
    used = {id(question.passage) for question in paper.questions}
    empty: list[object] = [""] * (len(widths) - 3)
    rows += [[*empty, each.title, each.text] for each in paper.passages if id(each) not in used]
    if any(isinstance(value, str) and len(value) > _CELL_LIMIT for row in rows for value in row):
        raise GaokaoError("import.cell_too_long", path=path, limit=_CELL_LIMIT)
    book = Workbook()
    sheet = book.active
    sheet.title, sheet.freeze_panes = "题库", "A2"
    for column, width in enumerate(widths.values(), 1):
        sheet.column_dimensions[get_column_letter(column)].width = width
    sheet.append(list(widths))
    for row in rows:
        sheet.append(text_row(sheet, [*row, paper.title]))
    with replacing(path) as scratch:
        book.save(scratch)
    return losses(paper)


def _row(question: Question, count: int, keys: bool) -> list[object]:
    passage = question.passage or Passage(0, "")
    return [
        question.number or question.id,
        KIND_NAMES[question.kind],
        question.stem,
        *question.options,
        *[""] * (count - len(question.options)),
        *((question.answer, question.explanation) if keys else ("", "")),
        question.points,
        "；".join(question.tags),
        question.section,
        passage.title,
        passage.text,
    ]
