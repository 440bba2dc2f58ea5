"""The shipped graph with a bank's notes, through an index that is built once for each state."""

import hashlib
from functools import cache, lru_cache
from pathlib import Path

from gaokao_corpora.history_graph import graph_files
from gaokao_qa.bank import Bank, graph_notes
from gaokao_qa.bank.connection import bank_path
from gaokao_qa.knowledge.entries import Entry
from gaokao_qa.knowledge.graph import Graph, graph_arrays
from gaokao_qa.knowledge.graph_file import read_graph_files
from gaokao_qa.stored_arrays import Arrays, cached, forget

# Raise this when the same entries would be indexed differently.
_INDEX_VERSION = 7


def open_graph(db: Path | None = None) -> Graph:
    """With the notes in the bank `db`, by default the user's own. Cheap to call again."""
    notes = _notes_state(db)
    return _with_notes(bank_path(db), notes) if notes else shipped_graph()


def graph_identity(db: Path | None = None) -> str:
    """Differs whenever `open_graph` would give another graph."""
    return _digest(_shipped_state(), _notes_state(db))


@cache
def shipped_graph() -> Graph:
    return Graph(cached("shipped", _shipped_state(), lambda: graph_arrays(shipped_entries(), ())))


def shipped_entries() -> list[Entry]:
    return read_graph_files(graph_files())


def forget_notes(db: Path | None) -> None:
    """Drop the cache's copy of a bank's notes."""
    forget(_cache_name(bank_path(db)))


@lru_cache(maxsize=1)
def _with_notes(path: Path, state: str) -> Graph:
    def build() -> Arrays:
        with Bank.open(path) as bank:
            notes = [Entry.from_record(record) for record in graph_notes.records(bank)]
        return graph_arrays(shipped_entries(), notes)

    return Graph(cached(_cache_name(path), _digest(_shipped_state(), state), build))


def _notes_state(db: Path | None) -> str:
    """Asking a question creates no bank."""
    if not bank_path(db).exists():
        return ""
    with Bank.open(db) as bank:
        return graph_notes.state(bank)


@cache
def _shipped_state() -> str:
    return _digest(_INDEX_VERSION, [hashlib.sha256(p.read_bytes()).digest() for p in graph_files()])


def _cache_name(bank: Path) -> str:
    return f"notes{_digest(str(bank))}"


def _digest(*values: object) -> str:
    return hashlib.sha256(ascii(values).encode("ascii")).hexdigest()[:16]
