"""The graph's own file format. A teacher's notes may use it too."""

import re
from collections.abc import Iterable
from pathlib import Path

from gaokao_qa.errors import GaokaoError
from gaokao_qa.files import read_text
from gaokao_qa.knowledge.dates import parse_period
from gaokao_qa.knowledge.entries import (
    FACETS,
    KINDS,
    RELATIONS,
    SUMMARY,
    Entry,
    Relation,
    Statement,
)

_FIELD = re.compile(r"(类型|别名|时间|地点|简介|关系)\s*[:：]\s*(.*)")
_STATEMENT = re.compile(rf"[-*+]\s*({'|'.join(FACETS)})\s*(?:[(（](\w+)[)）])?\s*[:：]\s*(.+)")
_RELATION = re.compile(rf"({'|'.join(RELATIONS)})\s*(\S.*)")


def is_graph_file(text: str) -> bool:
    """Free notes have headings and 时间 lines too, but do not give each heading one of our 类型."""
    typed = re.findall(rf"(?m)^##\s.*\s+类型\s*[:：]\s*(?:{'|'.join(KINDS)})\s*$", text)
    return bool(typed) and 2 * len(typed) >= len(re.findall(r"(?m)^##\s", text))


def read_graph_files(paths: Iterable[Path]) -> list[Entry]:
    return [entry for path in paths for entry in parse_graph(read_text(path), path)]


def parse_graph(text: str, path: Path) -> list[Entry]:
    entries: list[Entry] = []
    topic = path.stem
    for number, line in enumerate(map(str.strip, text.removeprefix("\ufeff").splitlines()), 1):
        if heading := re.fullmatch(r"(##?)\s+(.+)", line):
            if heading[1] == "#":
                topic = heading[2]
            else:
                entries.append(Entry(heading[2], topic=topic, file=path.name, line=number))
        elif line and (fault := _add(entries[-1], line) if entries else "outside_entry"):
            choices = {"kinds": KINDS, "facets": FACETS, "relations": RELATIONS}
            listed = {name: " ".join(each) for name, each in choices.items()}
            raise GaokaoError(f"graph.{fault}", path=path, line=number, text=line[:40], **listed)
    return entries


def _add(entry: Entry, line: str) -> str | None:
    """Returns the message key for what is wrong with the line, if anything is."""
    if statement := _STATEMENT.fullmatch(line):
        entry.statements.append(Statement(statement[3], statement[1], statement[2] or ""))
        return None
    if not (field := _FIELD.fullmatch(line)):
        return "bad_line"
    name, value = field.groups()
    if not value:
        return None
    if name == "类型":
        entry.kind = value
        return None if value in KINDS else "bad_kind"
    if name == "时间":
        entry.period = parse_period(value)
        return None if entry.period else "bad_period"
    if name == "别名":
        entry.aliases += _items(value, "[、；;]")
    elif name == "地点":
        entry.place = value
    elif name == "简介":
        entry.statements.insert(0, Statement(value, SUMMARY))
    else:
        for item in _items(value, "[；;]"):
            if not (relation := _RELATION.fullmatch(item)):
                return "bad_relation"
            entry.relations.append(Relation(*relation.groups()))
    return None


def _items(value: str, separator: str) -> list[str]:
    return list(filter(None, map(str.strip, re.split(separator, value))))
