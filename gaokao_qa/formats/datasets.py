"""Recognise a data set by its content."""

import json
import re

from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Paper
from gaokao_qa.formats.c3 import is_c3_document, parse_c3
from gaokao_qa.formats.cmrc2018 import parse_cmrc2018
from gaokao_qa.formats.cmrc2019 import parse_cmrc2019
from gaokao_qa.formats.jsonl import parse_records
from gaokao_qa.formats.logiqa import is_logiqa, parse_logiqa
from gaokao_qa.formats.records import as_record
from gaokao_qa.formats.replies import is_reply_table, parse_conversations, parse_reply_table
from gaokao_qa.formats.sharc import parse_sharc
from gaokao_qa.formats.squad import parse_squad
from gaokao_qa.formats.word_cloze import is_word_cloze, parse_word_cloze
from gaokao_qa.messages import say

_JSON_START = re.compile(r"\s*((\[\s*)?\{|(\[\s*){3})\s*[\"']")


def parse_dataset(text: str, name: str) -> Paper | None:
    """The data set in `text`, or None if `text` is not meant as one."""
    if is_word_cloze(text):
        return parse_word_cloze(text, name)
    if is_logiqa(text):
        return parse_logiqa(text, name)
    if is_reply_table(text):
        return parse_reply_table(text, name)
    if not (_JSON_START.match(text) or name.lower().endswith((".json", ".jsonl"))):
        return None
    if not text.strip():
        raise GaokaoError("datasets.empty", name=name)
    document = _loads(text)
    if not isinstance(document, json.JSONDecodeError):
        return _parse_document(document, name)
    # Not splitlines(): it also splits at separators that JSON allows inside a string.
    lines = [
        (say("datasets.line", number=number), _loads(line.rstrip().removesuffix(",")))
        for number, line in enumerate(re.split(r"\r\n?|\n", text), 1)
        if line.strip()
    ]
    questions = sum(_asks(value) for _, value in lines)
    if questions and (2 * questions >= len(lines) or isinstance(lines[0][1], dict)):
        return _parse_flat(lines, name)
    if isinstance(lines[0][1], dict):
        raise GaokaoError("datasets.unknown_layout", name=name)
    raise GaokaoError(
        "datasets.bad_json",
        name=name,
        line=document.lineno,
        column=document.colno,
        cause=document.msg,
    )


def _parse_document(document: object, name: str) -> Paper:
    top = as_record(document) if isinstance(document, dict) else {}
    items = top.get("data", [top]) if top else document
    if isinstance(examples := top.get("example"), list) and examples:
        return _parse_printed([(f"example[{i}]", item) for i, item in enumerate(examples)], name)
    if isinstance(items, list):
        if any(_has(item, "paragraphs") for item in items):
            return parse_squad(items, top.get("version"), name)
        if any(_has(item, "qas") for item in items):
            return parse_cmrc2018(items, name)
        if any(_has(item, "context") and _has(item, "choices") for item in items):
            return parse_cmrc2019(items, name)
        if any(map(is_c3_document, items)):
            return parse_c3(items, name)
        if any(map(_asks, items)):
            return _parse_flat([(f"[{index}]", item) for index, item in enumerate(items)], name)
    raise GaokaoError("datasets.empty" if items == [] else "datasets.unknown_layout", name=name)


def _parse_flat(records: list[tuple[str, object]], name: str) -> Paper:
    """A question a record."""
    if any(_has(value, "snippet") for _, value in records):
        return parse_sharc(records, name)
    if any(_has(value, "turns") for _, value in records):
        return parse_conversations(records, name)
    if any(_has(value, "ques_content") for _, value in records):
        return _parse_printed(records, name)
    return parse_records(records, name)


def _parse_printed(records: list[tuple[str, object]], name: str) -> Paper:
    from gaokao_qa.formats.gaokao_bench import parse_printed

    return parse_printed(records, name)


def _asks(value: object) -> bool:
    return any(_has(value, field) for field in ("question", "turns", "ques_content"))


def _has(value: object, field: str) -> bool:
    return isinstance(value, dict) and field in as_record(value)


def _loads(text: str) -> object:
    """The value, or the error: one bad line must not stop the others."""
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        return error
    except (RecursionError, ValueError):
        return json.JSONDecodeError(say("datasets.too_deep"), text, 0)
