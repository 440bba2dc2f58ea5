"""A teacher's history notes, kept as graph entries by the file that they came from."""

import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from gaokao_qa.bank.connection import Bank, as_json
from gaokao_qa.errors import GaokaoError

Record = dict[str, Any]


@dataclass(frozen=True)
class NoteSource:
    # The file's name, with a number if another source has that name.
    name: str
    path: str
    entries: int
    statements: int
    added: float


def sources(bank: Bank) -> list[NoteSource]:
    rows = bank.rows("select name, path, entries, statements, added from note_sources order by id")
    return [NoteSource(*row) for row in rows]


def store(bank: Bank, path: Path, made: Callable[[str], list[Record]]) -> NoteSource:
    """Keep the entries that `made` gives for the source's name, in place of the file's last ones.

    A file in another folder is the same source only if its name and its entries are the same.
    """
    from gaokao_qa.bank import identity, importing

    place = importing.source_name(path)
    with bank.writing():
        known = sources(bank)
        file = Path(place).name
        same = [each for each in known if each.path == place] or [
            each for each in known if each.name == file and _has_moved(bank, each, made)
        ]
        names = (f"{file} ({number})" if number > 1 else file for number in count(1))
        taken = {each.name for each in known}
        name = same[0].name if same else next(each for each in names if each not in taken)
        records = made(name)
        source = NoteSource(
            name,
            place,
            sum(bool(record["name"]) for record in records),
            sum(len(record["statements"]) for record in records),
            time.time(),
        )
        text = as_json(records)
        bank.run("delete from note_sources where name = ?", name)
        bank.insert("note_sources", **vars(source), digest=identity.digest(text), records=text)
    return source


def remove(bank: Bank, name: str) -> NoteSource:
    """By its name in `sources`, or by the file's path."""
    from gaokao_qa.bank.importing import source_name

    with bank.writing():
        known = sources(bank)
        found = [each for each in known if each.name == name] or [
            each for each in known if each.path == source_name(Path(name))
        ]
        if not found:
            raise GaokaoError("graph.no_source", name=name)
        bank.run("delete from note_sources where name = ?", found[0].name)
    return found[0]


def records(bank: Bank) -> list[Record]:
    """Oldest first, so that later notes are laid over earlier ones."""
    texts = bank.values("select records from note_sources order by id")
    return [record for text in texts for record in json.loads(text)]


def state(bank: Bank) -> str:
    """Differs whenever `records` does; empty without notes."""
    return " ".join(bank.values("select digest from note_sources order by id"))


def _has_moved(bank: Bank, source: NoteSource, made: Callable[[str], list[Record]]) -> bool:
    stored = bank.value("select records from note_sources where name = ?", source.name)
    return stored == as_json(made(source.name))
