"""A file of stock replies, each perhaps with the question that it answers."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from gaokao_qa.errors import GaokaoError
from gaokao_qa.files import read_bytes
from gaokao_qa.formats import read_passage
from gaokao_qa.formats.sniff import container
from gaokao_qa.text.fold import fold

MOST_REPLIES = 200_000

_ASKED = re.compile(r"(?:常见|学生|家长|标准)?(?:问题?|提问)|题[目干]|q|questions?")
_REPLIED = re.compile(
    r"(?:老师|教师|标准|参考|常用)?(?:答[案复]?|回[答复]|解答)(?:内容)?"
    r"|a|answers?|reply|replies|responses?|text"
)
_NUMBER = r"(?:\(?\d{1,5}[.、)](?!\d) ?)"
_MARK = re.compile(
    rf"(?:^ {{0,9}}{_NUMBER}?|(?<=[ ?。!]))"
    r"【?(?:(?P<asked>问题?|q)|答案?|回[答复]|a) ?\d{0,5} ?[:】]",
    re.M,
)
_NUMBERED_QUESTION = re.compile(rf"{_NUMBER}(.*\?)")
_HEADER_ROWS = 10


class StockReply(NamedTuple):
    text: str
    question: str = ""


def read_stock(path: Path) -> list[StockReply]:
    """A reply a line, 问：… 答：… pairs, a table or JSON Lines, from any file that imports."""
    replies = [each for each in dict.fromkeys(_read(path)) if each.text]
    if not replies:
        raise GaokaoError("dialogue.no_stock", path=path)
    if len(replies) > MOST_REPLIES:
        raise GaokaoError("dialogue.too_much_stock", path=path, limit=MOST_REPLIES)
    return replies


def _read(path: Path) -> Iterator[StockReply]:
    suffix = path.suffix.lower()
    if suffix == ".csv" or container(read_bytes(path), str(path)) == "xlsx":
        from gaokao_qa.formats.workbook import read_rows

        for _, rows in read_rows(path):
            yield from _from_table(rows, path)
        return
    text = read_passage(path).removeprefix("\ufeff")
    lines = [line for line in re.split(r"\r\n?|\n", text) if line.strip()]
    if suffix in (".json", ".jsonl"):
        yield from _from_json(lines, path)
    elif 2 * sum("\t" in line.strip() for line in lines) > len(lines):
        yield from _from_table([line.split("\t") for line in lines], path)
    else:
        lines = [line.strip() for line in lines]
        yield from _marked(lines) or _numbered(lines) or map(StockReply, lines)


def _marked(lines: list[str]) -> list[StockReply]:
    """问：… 答：…"""
    text = "\n".join(lines)
    marks = list(_MARK.finditer("\n".join(map(fold, lines))))
    # A few such marks in a long list are part of its replies.
    if len({mark["asked"] is None for mark in marks}) < 2 or 20 * len(marks) < len(lines):
        return []
    replies, question = [], ""
    for mark, end in zip(marks, [*(each.start() for each in marks[1:]), None], strict=True):
        said = text[mark.end() : end].strip().lstrip(":：")
        if mark["asked"]:
            question, _, said = said.partition("\n")
        replies.append(StockReply(said, question))
    return replies


def _numbered(lines: list[str]) -> list[StockReply]:
    """Numbered questions, each with its answer on the lines below."""
    asked = [at for at, line in enumerate(lines) if _NUMBERED_QUESTION.fullmatch(fold(line))]
    if (
        len(asked) < 2
        or asked[0] > 2
        or re.match(_NUMBER, fold("".join(lines[asked[0] + 1 :][:1])))
    ):
        return []
    return [
        StockReply(re.sub("^答案?[:：]", "", "\n".join(lines[at + 1 : end])), lines[at])
        for at, end in zip(asked, [*asked[1:], None], strict=True)
    ]


def _from_table(given: list[list[str]], path: Path) -> Iterator[StockReply]:
    rows = [dict(enumerate(map(str.strip, row))) for row in given if "".join(row).strip()]
    for at, row in enumerate(rows[:_HEADER_ROWS]):
        names = [*row.values()]
        if (reply := _column(names, _REPLIED)) is not None:
            question, rows = _column(names, _ASKED), rows[at + 1 :]
            break
    else:
        used = sorted(
            {at for row in rows for at, cell in row.items() if cell and not cell.isdigit()}
        )
        if len(used) > 2:
            raise GaokaoError("dialogue.which_column", path=path)
        question, reply = [None, None, *used][-2:]
    for row in rows:
        yield StockReply(row.get(reply, ""), row.get(question, ""))  # type: ignore[arg-type]


def _from_json(lines: list[str], path: Path) -> Iterator[StockReply]:
    try:
        whole = "".join(lines[:1]).lstrip().startswith("[")
        records = json.loads("".join(lines)) if whole else [*map(json.loads, lines)]
    except (ValueError, RecursionError):
        raise GaokaoError("dialogue.which_column", path=path) from None
    for record in records:
        fields = record if isinstance(record, dict) else {"reply": record}
        values = [*fields.values()]
        reply, question = (_column([*fields], names) for names in (_REPLIED, _ASKED))
        if reply is None or not isinstance(values[reply], str):
            raise GaokaoError("dialogue.which_column", path=path)
        yield StockReply(values[reply].strip(), "" if question is None else str(values[question]))


def _column(names: Sequence[str], wanted: re.Pattern[str]) -> int | None:
    return next((at for at, name in enumerate(names) if wanted.fullmatch(fold(name).strip())), None)
