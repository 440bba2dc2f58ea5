"""`graph build`: a teacher's file becomes graph entries in the bank."""

import re
from dataclasses import replace
from pathlib import Path

from gaokao_qa.bank import Bank, graph_notes
from gaokao_qa.bank.graph_notes import NoteSource, Record, sources
from gaokao_qa.errors import GaokaoError
from gaokao_qa.files import decode, read_bytes
from gaokao_qa.formats import workbook
from gaokao_qa.formats.sniff import container
from gaokao_qa.knowledge import outline
from gaokao_qa.knowledge.entries import Entry
from gaokao_qa.knowledge.graph_file import is_graph_file, parse_graph
from gaokao_qa.knowledge.note_entries import NoteEntries
from gaokao_qa.knowledge.note_table import table_rows
from gaokao_qa.knowledge.opening import forget_notes, shipped_graph

__all__ = ["SUFFIXES", "NoteSource", "build", "read_notes", "remove", "sources"]

SUFFIXES = (".docx", ".md", ".markdown", ".txt", ".pdf", ".csv", ".tsv", ".xlsx")
MAX_CHARACTERS = 3_000_000


def build(bank: Bank, path: Path) -> NoteSource:
    """Building from the same file again replaces what it gave before."""
    entries = read_notes(path)
    source = graph_notes.store(bank, path, lambda name: [_record(each, name) for each in entries])
    forget_notes(bank.path)
    return source


def remove(bank: Bank, name: str) -> NoteSource:
    source = graph_notes.remove(bank, name)
    forget_notes(bank.path)
    return source


def read_notes(path: Path) -> list[Entry]:
    data = read_bytes(path)
    kind = container(data, str(path))
    if kind == "pack":
        raise GaokaoError("graph.no_notes", path=path)
    made = NoteEntries(shipped_graph())
    if kind == "xlsx" or path.suffix.lower() in (".csv", ".tsv"):
        sheets = workbook.read_rows(path)
        _check_size(sum(len(cell) for _, rows in sheets for row in rows for cell in row), path)
        tables = [table for _, rows in sheets if (table := table_rows(rows)) is not None]
        if not tables:
            raise GaokaoError("graph.no_header", path=path)
        for table in tables:
            made.add_table(table)
    else:
        if kind == "text":
            text = decode(data, str(path))
            rows = outline.written_rows(text)
        else:
            from gaokao_qa.formats.papers import document_lines

            lines, _ = document_lines(data, kind, path)
            text, rows = "\n".join(line.text for line in lines), outline.document_rows(lines)
        _check_size(len(text), path)
        if is_graph_file(text):
            return parse_graph(text, path)
        made.add_rows(list(rows))
    if not any(re.search("[一-鿿]", each.text) for e in made.entries for each in e.statements):
        raise GaokaoError("graph.no_notes", path=path)
    return made.entries


def as_notes(entry: Entry, file: str) -> Entry:
    """`entry` with everything in it credited to the teacher's `file`."""
    given = [part for part in ("name", "period", "place", "relations") if getattr(entry, part)]
    statements = [each._replace(notes=file) for each in entry.statements]
    return replace(
        entry, statements=statements, topic=file, file=file, noted=dict.fromkeys(given, file)
    )


def _record(entry: Entry, file: str) -> Record:
    return vars(as_notes(entry, file))


def _check_size(characters: int, path: Path) -> None:
    if characters > MAX_CHARACTERS:
        raise GaokaoError("graph.too_long", path=path, limit=MAX_CHARACTERS)
