"""Writing tables as an Excel workbook."""

from collections.abc import Sequence
from pathlib import Path

from gaokao_qa import files
from gaokao_qa.formats.workbook import text_row

Table = Sequence[Sequence[object]]


def write_workbook(tables: dict[str, Table], path: Path) -> None:
    """A sheet a table, its first row a header. A string stays text, whatever it starts with."""
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    workbook = Workbook(write_only=True)
    with files.replacing(path) as scratch, scratch.open("wb") as file:
        for name, rows in tables.items():
            sheet = workbook.create_sheet(name)
            sheet.freeze_panes = "B2"
            for column, values in enumerate(zip(*rows[:50], strict=False), 1):
                longest = max(len(value) if isinstance(value, str) else 0 for value in values)
                sheet.column_dimensions[get_column_letter(column)].width = min(50, 4 + 2 * longest)
            header = text_row(sheet, rows[0])
            for cell in header:
                cell.font = Font(bold=True)
            sheet.append(header)
            for row in rows[1:]:
                sheet.append(text_row(sheet, row))
        workbook.save(file)
