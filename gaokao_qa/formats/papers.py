"""Send a file's content to the reader that suits it."""

import re
from collections import Counter
from pathlib import Path

from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Paper, Problem
from gaokao_qa.files import decode, read_bytes
from gaokao_qa.formats import gift_reading, sheet_reading, workbook
from gaokao_qa.formats.extract.archive import open_archive
from gaokao_qa.formats.extract.text import looks_like_markdown, markdown_lines, text_lines
from gaokao_qa.formats.lines import CELL_BORDER, Line
from gaokao_qa.formats.recognise.paper import recognise
from gaokao_qa.formats.sniff import Container, container
from gaokao_qa.messages import say

MAX_LINES = 1_000_000


def read_document(data: bytes, kind: Container, path: Path, key: Path | None) -> Paper:
    if kind == "xlsx":
        paper = sheet_reading.parse_sheets(workbook.xlsx_rows(data, str(path)), path.stem)
        if paper is None:
            raise GaokaoError("import.no_header", path=path)
        return _finished(refusing_key(paper, path, key))
    lines, problems = document_lines(data, kind, path)
    paper = _from_lines(lines, path.stem, key)
    paper.problems[:0] = problems
    return _finished(paper)


def read_written(text: str, title: str, path: Path | None = None, key: Path | None = None) -> Paper:
    """The paper in the text of the file `path`, or in pasted text."""
    text = text.removeprefix("\ufeff")
    suffix = path.suffix.lower() if path else ""
    name = str(path or title)
    if suffix == ".gift" or gift_reading.looks_like_gift(text):
        return _finished(refusing_key(gift_reading.parse_gift(text, title), name, key))
    is_table = suffix in (".csv", ".tsv")
    if is_table or sheet_reading.has_header(workbook.csv_rows(text[:5000].replace('"', ""), name)):
        if paper := sheet_reading.parse_sheets([("", workbook.csv_rows(text, name))], title):
            return _finished(refusing_key(paper, name, key))
        raise GaokaoError("import.no_header", path=name)
    return _finished(_from_lines(_written_lines(text, path), title, key))


def document_lines(data: bytes, kind: Container, path: Path) -> tuple[list[Line], list[Problem]]:
    name = str(path)
    if kind == "docx":
        from gaokao_qa.formats.extract.docx import docx_lines

        with open_archive(data, name) as archive:
            lines = docx_lines(archive, name)
        words = sum(len(line.text.strip()) - 3 * len(line.pictures) for line in lines)
        if words < 5 and any(line.pictures for line in lines):
            raise GaokaoError("import.scan", path=name)
        return lines, []
    if kind == "pdf":
        from gaokao_qa.formats.extract.pdf import pdf_text

        found = pdf_text(data, name)
        pages = (say("import.page", number=page) for page in found.scanned_pages)
        return found.lines, [Problem(page, say("import.scanned_page")) for page in pages]
    if kind == "text" and path.suffix.lower() != ".csv":
        return _written_lines(decode(data, name), path), []
    rows = (row for _, rows in workbook.read_rows(path) for row in rows)
    return [Line(CELL_BORDER.join(filter(None, row))) for row in rows], []


def refusing_key(paper: Paper, name: Path | str, key: Path | None) -> Paper:
    if key is not None:
        raise GaokaoError("import.key_not_taken", path=name)
    return paper


def _written_lines(text: str, path: Path | None) -> list[Line]:
    if text.count("\n") > MAX_LINES:
        raise GaokaoError("import.too_many_rows", path=path or "", limit=MAX_LINES)
    if re.match(r"(?i)\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)", text):
        from gaokao_qa.formats.extract.html import html_lines

        return html_lines(text)
    if (path and path.suffix.lower() in (".md", ".markdown")) or looks_like_markdown(text):
        return markdown_lines(text, path.parent if path else None)
    return text_lines(text)


def _from_lines(lines: list[Line], title: str, key: Path | None) -> Paper:
    if key is None:
        # A bank may be one big table in Word or Markdown.
        rows = [line.text.split(CELL_BORDER) for line in lines if line.text.strip()]
        tabular = sum(len(row) > 1 for row in rows) * 2 > len(rows)
        paper = sheet_reading.parse_sheets([("", rows)], title) if tabular else None
        return paper or recognise(lines, title)
    data = read_bytes(key)
    key_lines, problems = document_lines(data, container(data, str(key)), key)
    paper = recognise(lines, title, key_lines)
    paper.problems += problems
    return paper


def _finished(paper: Paper) -> Paper:
    """Number repeats in the ids: 1, 1#2, 1#3."""
    seen: Counter[str] = Counter()
    for question in paper.questions:
        question.id = question.number
        while seen[question.id]:
            seen[question.number] += 1
            question.id = f"{question.number}#{seen[question.number]}"
        seen[question.id] += 1
    return paper
