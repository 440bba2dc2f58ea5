"""Writing tables as an Excel workbook."""

from collections.abc import Sequence
from pathlib import Path

from gaokao_qa import files

Table = Sequence[Sequence[object]]


def write_workbook(tables: dict[str, Table], path: Path) -> None:
    """A sheet a table, its first row a header. A string stays text, whatever it starts with."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    workbook = Workbook(write_only=True)
    bold = Font(bold=True)
    with files.replacing(path) as scratch, scratch.open("wb") as file:
        for name, rows in tables.items():
            sheet = workbook.create_sheet(name)
            sheet.freeze_panes = "B2"
            for column, values in enumerate(zip(*rows[:50], strict=False), 1):
                longest = max(len(value) if isinstance(value, str) else 0 for value in values)
                sheet.column_dimensions[get_column_letter(column)].width = min(50, 4 + 2 * longest)
            for number, row in enumerate(rows):
                cells = []
                for value in row:
                    if isinstance(value, str):
                        cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub("", value))
                        cell.data_type = "s"
                    else:
                        cell = WriteOnlyCell(sheet, value)
                    if number == 0:
                        cell.font = bold
                    cells.append(cell)
                sheet.append(cells)
        workbook.save(file)
