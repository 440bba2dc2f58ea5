"""The outline of a teacher's notes: which line stands under which."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from gaokao_qa.formats.extract.text import markdown_lines
from gaokao_qa.formats.lines import CELL_BORDER, Line
from gaokao_qa.knowledge.cues import FACET_NOUN

_HAN_NUMBER = "[一二三四五六七八九十]{1,3}"
_MARKERS = {
    "unit": rf"(?:第\s*({_HAN_NUMBER}|\d+)\s*(?:单元|章)|专题\s*(?:{_HAN_NUMBER}|\d+))[\s:：、]*",
    "lesson": rf"(?:第\s*({_HAN_NUMBER}|\d+)\s*[课节讲]"
    rf"|(?:考点|知识点)\s*(?:{_HAN_NUMBER}|\d+))[\s:：、.]*",
    "han": rf"({_HAN_NUMBER})\s*[、.．]",
    "han bracket": rf"[(（]({_HAN_NUMBER})[)）][、.．]?",
    "number": r"(\d{1,3})\s*(?:[、．]|\.(?!\d\d?(?!\d)))",
    "bracket": r"[(（]?(\d{1,2})[)）][、.．]?",
    "circle": r"([①-⑳⑴-⒇])[、.．]?",
    "letter": r"([A-Ha-h])[、.．)]",
    "bullet": r"([-*+]\s|[•●◆■▪·\uf000-\uf8ff])",
}
_LABELLED = re.compile(
    r"(?:问[:：])?(?:【([^】]{1,40})】[:：]?|([^:：。；;？?]{1,40})[:：]|([^。？?]{4,80}[？?]))"
)
_MARKUP = re.compile(
    r"!\[[^\[\]]*\]\([^()]*\)|</?(?:p|a|hr|code|iframe|b|i|mark|img)\b[^<>]*>|\u200b"
)
_NOT_NOTES = re.compile(r"_{4}|\{\{|^:::|https?://|^\W*\[[^\[\]]*\]\(#")
_LONGEST_TITLE = 30
_DEEPEST = 12


class Row(NamedTuple):
    text: str
    indent: int = 0
    # A heading's depth from 1, or -1 where the file does not give it. 0 for other lines.
    level: int = 0
    bold: bool = False


@dataclass
class Item:
    """A line. Where it reads `label：body`, both are set; `text` is all of it but its number."""

    text: str
    label: str
    body: str
    style: str
    indent: int
    level: int
    parent: "Item | None" = None
    has_children: bool = False

    @property
    def is_heading(self) -> bool:
        return bool(self.level) or self.style in ("title", "unit", "lesson")

    def ancestors(self) -> Iterator["Item"]:
        """Nearest first."""
        item = self.parent
        while item:
            yield item
            item = item.parent


def written_rows(text: str) -> Iterator[Row]:
    """Of Markdown or plain text."""
    for source in text.removeprefix("\ufeff").expandtabs(4).splitlines():
        if re.search(r"^\W*\[[^\[\]]*\]\(#", source):
            continue
        source = re.sub(r"\[([^\[\]]*)\]\([^()]*\)", r"\1", _MARKUP.sub("", source))
        bare = source.strip()
        level = len(heading[1]) if (heading := re.match(r"(#{1,6})\s", bare)) else 0
        bullet = "- " * bool(re.match(r"[-*+]\s", bare))
        for line in markdown_lines(re.sub(r"^\|\|", "| |", bare)):
            bold = bool(re.fullmatch(r"\*\*[^*]+\*\*", bare))
            yield Row(bullet + line.text, len(source) - len(source.lstrip()), level, bold)


def document_rows(lines: Iterable[Line]) -> Iterator[Row]:
    for line in lines:
        bold = sum(end - start for start, end, look in line.accents if look == "bold")
        level = {"title": 1, "heading": -1}.get(line.role, 0)
        yield Row(line.text, 0, level, bold >= len(line.text.strip()))


def outline(rows: Iterable[Row], is_name: Callable[[str], bool]) -> list[Item]:
    """`is_name` tells a bare line that is a title from one that is a short point."""
    items: list[Item] = []
    header: list[str] = []
    last: Item | None = None
    for row in rows:
        if CELL_BORDER in row.text:
            cells = [cell.strip() for cell in row.text.split(CELL_BORDER)]
            items += _cells(header, cells, last) if header else []
            header = header or cells
            continue
        header = []
        if not re.search(r"\w", row.text) or _NOT_NOTES.search(row.text):
            continue
        item, opens = _item(row, is_name)
        item.parent = _parent(item, last, opens)
        if item.parent:
            item.parent.has_children = True
        items.append(last := item)
    return items


def _item(row: Row, is_name: Callable[[str], bool]) -> tuple[Item, bool]:
    """The item, and whether its number is the first of a list."""
    text, style, opens = row.text.strip(), "", False
    for name, marker in _MARKERS.items():
        if match := re.match(marker, text):
            text, style, opens = text[match.end() :].strip(), name, match[1] in tuple("1一①⑴Aa")
            break
    text = re.sub("^(?:参考)?答案?[:：]", "", text)
    labelled = _LABELLED.match(text)
    label = next(filter(None, labelled.groups())).strip() if labelled else ""
    body = text[labelled.end() :].strip() if labelled else ""
    short = len(text) <= _LONGEST_TITLE and not body and not re.search("[。；;，,]", text)
    if not style:
        if (short and is_name(label or text)) or label.endswith(("？", "?")):
            style = "title"
        elif label or (len(text) <= 6 and FACET_NOUN.search(text)):
            style = "label"
        else:
            style = "title" if short and row.bold else "plain"
    return Item(text, label, body, style, row.indent, row.level), opens


def _parent(item: Item, last: Item | None, opens: bool) -> Item | None:
    chain = [last, *last.ancestors()][-_DEEPEST:] if last else []
    if item.level > 0:
        return next((each for each in chain if 0 < each.level < item.level), None)
    if item.level:
        chain = [each for each in chain if each.level]
    else:
        chain = [each for each in chain if each.level or each.indent <= item.indent]
    if not (opens and last and not last.has_children and not last.body and _may_lead(last)):
        for each in chain:
            if (each.level and not item.level) or each.indent < item.indent:
                break
            if each.style == item.style:
                return each.parent
    if item.is_heading:
        chain = [each for each in chain if each.is_heading]
    leads = (
        e
        for e in chain
        if _may_lead(e) or e.label or (e.style != "plain" and e.indent < item.indent)
    )
    return next(leads, None)


def _may_lead(item: Item) -> bool:
    return item.is_heading or not item.text.endswith(("。", "；", ";"))


def _cells(header: list[str], cells: list[str], above: Item | None) -> Iterator[Item]:
    """Each cell as a line under the table's caption, labelled by its row and its column."""
    if above:
        above.has_children = True
    for column, cell in zip(header[1:], cells[1:], strict=False):
        if re.search(r"\w", cell) and cell != "无":
            label = f"{cells[0]} {column}".strip()
            yield Item(f"{label}：{cell}", label, cell, "cell", 0, 0, above)
