"""A question a record: our own JSON Lines, AGIEval, LogiQA 2.0 and flattened span data sets."""

import json
from collections.abc import Iterable

from gaokao_qa.exam import LOGIC, Paper, Passage
from gaokao_qa.formats.records import PaperBuilder, Record, text_field
from gaokao_qa.messages import say

_PASSAGE = ("passage", "context", "text")


def parse_records(records: Iterable[tuple[str, object]], name: str) -> Paper:
    """`records` pairs each place with its value, or with the error that reading it gave."""
    builder = PaperBuilder(name, "jsonl")

    def passage_of(record: Record) -> Passage | None:
        if all(record.get(field) is None for field in _PASSAGE):
            return None
        text = text_field(record, *_PASSAGE)
        if not text.strip() and record.get("options"):
            return None
        return builder.passage(text, record.get("title"))

    for place, value in records:
        if isinstance(value, json.JSONDecodeError):
            builder.add_broken(place, say("datasets.bad_line", column=value.colno, cause=value.msg))
        else:
            builder.add_question(value, place, passage_of)
            # AGIEval's questions are worded as printed.
            if isinstance(value, dict) and value.keys() >= {"label", "options"}:
                builder.paper.dataset = "choice"
            if isinstance(value, dict) and value.keys() >= {"text", "options"}:
                builder.paper.questions[-1].tags = [LOGIC]
    return builder.finish()
