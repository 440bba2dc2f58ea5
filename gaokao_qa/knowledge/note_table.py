"""A table of questions, facets and answers."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gaokao_qa.knowledge.cues import facet_named
from gaokao_qa.text.fold import fold

_COLUMNS = {
    "question": "questions?|q|问题?|题目|题干|知识点|主题|考点",
    "facet": "labels?|facets?|type|category|标签|方面|角度|维度|类别|类型|分类",
    "answer": "answers?|a|(?:参考|标准)?答案?(?:要点)?|回答|要点|内容",
}
_HEADER_ROWS = 30


class TableRow(NamedTuple):
    question: str
    # One of FACETS, or "".
    facet: str
    answer: str


def table_rows(rows: Sequence[Sequence[str]]) -> list[TableRow] | None:
    """None unless a header names the answers and another column, or the middle column is facets."""
    rows = [row for row in rows if any(map(str.strip, row))]
    for at, row in enumerate(rows[:_HEADER_ROWS]):
        names = [re.sub(r"\([^()]*\)|[\W_]", "", fold(cell[:40])) for cell in row]
        places = {
            column: place
            for place, name in reversed(list(enumerate(names)))
            for column, pattern in _COLUMNS.items()
            if re.fullmatch(pattern, name)
        }
        if "answer" in places and "question" in places:
            return _read(rows[at + 1 :], places, row)
    faceted = sum(len(row) > 2 and len(row[1]) < 8 and bool(facet_named(row[1])) for row in rows)
    if 2 * faceted > len(rows):
        return _read(rows, dict(zip(_COLUMNS, range(3), strict=True)), [])
    return None


def _read(
    rows: Sequence[Sequence[str]], places: dict[str, int], header: Sequence[str]
) -> list[TableRow]:
    found = []
    for row in rows:
        question, label, answer = (
            row[at].strip() if (at := places.get(column, len(row))) < len(row) else ""
            for column in _COLUMNS
        )
        if answer and row != header:
            facet = facet_named(fold(label)) or facet_named(fold(question))
            # 失败原因 says more than its facet does.
            asked = f"{question} {label}" if len(label) > 2 and facet_named(label) else question
            found.append(TableRow(asked, facet, answer))
    return found
