"""A question a record: our own JSON Lines, and span data sets flattened the same way."""

import json
from collections.abc import Iterable

from gaokao_qa.exam import Paper, Passage
from gaokao_qa.formats.records import PaperBuilder, Record, text_field
from gaokao_qa.messages import say


def parse_records(records: Iterable[tuple[str, object]], name: str) -> Paper:
    """`records` pairs each place with its value, or with the error that reading it gave."""
    builder = PaperBuilder(name, "jsonl")

    def passage_of(record: Record) -> Passage | None:
        if record.get("passage") is None and record.get("context") is None:
            return None
        return builder.passage(text_field(record, "passage", "context"), record.get("title"))

    for place, value in records:
        if isinstance(value, json.JSONDecodeError):
            builder.add_broken(place, say("datasets.bad_line", column=value.colno, cause=value.msg))
        else:
            builder.add_question(value, place, passage_of)
    return builder.finish()
