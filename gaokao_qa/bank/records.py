"""Reading questions and passages from their rows.

A question's record is `plain_data.question_record` and its `passage_id`.
"""

import json
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from gaokao_qa.bank.connection import LIST, Bank, as_json
from gaokao_qa.exam import Passage, Picture, Question
from gaokao_qa.formats import plain_data
from gaokao_qa.formats.plain_data import Record

_PLAIN_COLUMNS = ("kind", "passage_id", "answer", "points", "stem", "explanation")
_JSON_COLUMNS = ("tags", "options")
# The rest of a record shares one column, which leaves out what is empty.
_EMPTY_DETAILS: Record = {
    "stem_marks": [],
    "option_marks": [],
    "pictures": [],
    "answer_pictures": [],
    "references": None,
    "reference_start": None,
}


@dataclass(frozen=True)
class Stored:
    id: int
    revision: int
    record: Record
    # The record as its file gave it. It differs from `record` where the teacher has edited.
    original: Record


def record_of(bank: Bank, question: Question, passage_id: int | None) -> Record:
    record = plain_data.question_record(question, partial(keep_picture, bank))
    return record | {"passage_id": passage_id}


def columns_of(record: Record) -> dict[str, Any]:
    details = {name: record[name] for name, none in _EMPTY_DETAILS.items() if record[name] != none}
    return (
        {name: record[name] for name in _PLAIN_COLUMNS}
        | {name: as_json(record[name]) for name in _JSON_COLUMNS}
        | {"details": as_json(details)}
    )


def stored(bank: Bank, question_ids: Iterable[int]) -> dict[int, Stored]:
    rows = bank.rows(f"select * from questions where id in {LIST}", as_json(list(question_ids)))
    return {row["id"]: _stored(row) for row in rows}


def stored_one(bank: Bank, question_id: int) -> Stored:
    return _stored(bank.row("select * from questions where id = ?", question_id))


def questions(bank: Bank, question_ids: Iterable[int]) -> dict[int, Question]:
    """With their passages, but without what depends on a paper: number and section."""
    found = stored(bank, question_ids).values()
    passage_by_id = passages(bank, {each.record["passage_id"] for each in found} - {None})
    fetch = cache(partial(_picture, bank))
    return {
        each.id: plain_data.question_from(
            each.record,
            fetch,
            id=str(each.id),
            passage=passage_by_id.get(each.record["passage_id"]),
        )
        for each in found
    }


def passages(bank: Bank, passage_ids: Iterable[int]) -> dict[int, Passage]:
    rows = bank.rows(f"select * from passages where id in {LIST}", as_json(list(passage_ids)))
    return {
        row["id"]: plain_data.passage_from(
            dict(row) | {name: json.loads(row[name]) for name in ("marks", "pictures")},
            partial(_picture, bank),
            row["id"],
        )
        for row in rows
    }


def keep_picture(bank: Bank, picture: Picture) -> str:
    name = plain_data.picture_name(picture)
    bank.run(
        "insert or ignore into pictures values (?, ?, ?)", name, picture.media_type, picture.data
    )
    return name


def _picture(bank: Bank, name: str) -> Picture:
    return Picture(*bank.row("select media_type, data from pictures where name = ?", name))


def _stored(row: sqlite3.Row) -> Stored:
    record = (
        {name: row[name] for name in _PLAIN_COLUMNS}
        | {name: json.loads(row[name]) for name in _JSON_COLUMNS}
        | _EMPTY_DETAILS
        | json.loads(row["details"])
    )
    original = json.loads(row["original"]) if row["original"] else record
    return Stored(row["id"], row["revision"], record, original)
