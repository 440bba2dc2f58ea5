"""Spreadsheets as rows of text, and text as cells that stay text."""

import csv
import datetime
import io
import re
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from gaokao_qa.errors import GaokaoError
from gaokao_qa.files import decode, read_bytes
from gaokao_qa.formats.extract.archive import open_archive
from gaokao_qa.formats.sniff import container
from gaokao_qa.slim_imports import without

MAX_ROWS = 200_000
MAX_COLUMNS = 1000
_END = "end"

Sheet = tuple[str, list[list[str]]]


def read_rows(path: Path) -> list[Sheet]:
    """Each sheet of an .xlsx or CSV file, with its name."""
    data = read_bytes(path)
    if container(data, str(path)) == "xlsx":
        return xlsx_rows(data, str(path))
    return [(path.stem, csv_rows(decode(data, str(path)), str(path)))]


def xlsx_rows(data: bytes, name: str) -> list[Sheet]:
    with without("numpy"):
        import openpyxl

    with open_archive(data, name), warnings.catch_warnings():
        # openpyxl warns of each feature that it would lose on saving.
        warnings.simplefilter("ignore")
        try:
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        except (TypeError, OSError) as error:
            raise GaokaoError("import.damaged", path=name) from error
        return [(sheet.title, _sheet_rows(sheet, name)) for sheet in book.worksheets]


def _sheet_rows(sheet: Any, name: str) -> list[list[str]]:
    # Some programs record a wrong size, which would cut rows off.
    sheet.reset_dimensions()
    rows = []
    for number, cells in enumerate(sheet.iter_rows(), 1):
        row = [_text(cell) for cell in cells[:MAX_COLUMNS]]
        if number <= MAX_ROWS:
            rows.append(row)
        elif any(row) or number > 2**20:
            raise GaokaoError("import.too_many_rows", path=name, limit=MAX_ROWS)
    return rows


def _text(cell: Any) -> str:
    """What Excel shows, for the formats that it gives to what teachers type."""
    match value := cell.value:
        case None:
            return ""
        case bool():
            return "TRUE" if value else "FALSE"
        case int() | float():
            if "%" in cell.number_format:
                return f"{value * 100:.12g}%"
            fixed = re.fullmatch(r"0\.(0+)_? ?", cell.number_format)
            return f"{value:.{len(fixed[1])}f}" if fixed else f"{value:.15g}"
        case datetime.datetime() if value.time() == datetime.time():
            shown = cell.number_format.lower()
            parts = {"y": f"{value.year}年", "m": f"{value.month}月", "d": f"{value.day}日"}
            chinese = "".join(text for letter, text in parts.items() if letter in shown)
            return chinese if "月" in shown else value.date().isoformat()
    return re.sub(r"&#10;|_x000D_\n?|\r\n?", "\n", str(value))


def csv_rows(text: str, name: str) -> list[list[str]]:
    text = re.sub(r"\Asep=.\r?\n", "\n", text.removeprefix("\ufeff"))
    sample = text[:20_000].splitlines()[:30]
    # csv.Sniffer is misled by title rows and by Chinese prose; the header has the most separators.
    header = next(
        (line for line in sample if re.search("题[干目].*答案|答案.*题[干目]", line)), None
    )
    delimiter = max(",\t;|，", key=(header or "\n".join(sample).replace("，", "")).count)
    try:
        *rows, last = csv.reader(io.StringIO(f"{text}\n{_END}", newline=None), delimiter=delimiter)
    except csv.Error as error:
        raise GaokaoError("import.bad_csv", path=name) from error
    # An unclosed quote would swallow every row after it.
    if last != [_END]:
        raise GaokaoError("import.bad_csv", path=name)
    if len(rows) > MAX_ROWS:
        raise GaokaoError("import.too_many_rows", path=name, limit=MAX_ROWS)
    return rows


def text_row(sheet: Any, values: Iterable[object]) -> list[Any]:
    """Cells for `sheet.append`, in which a string that starts with "=" is not a formula."""
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    cells = []
    for value in values:
        if isinstance(value, str):
            cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub("", value) or None)
            if cell.value:
                cell.data_type = "s"
                # Keeps it text when the teacher edits the cell, too.
                if value[0] in "=+-@":
                    cell.quotePrefix = True
        else:
            cell = WriteOnlyCell(sheet, value)
        cells.append(cell)
    return cells
