"""The headings, paragraphs and nested list items of a rule text, as offsets."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from gaokao_qa.text.sentences import Span

_DEEPEST = 8
_MARKER = re.compile(
    r"(?:(?P<digit>\d{1,2}\.(?!\d))|(?P<bracketed>\(?\d{1,2}\))"
    r"|(?P<letter>\(?[a-h]\)|[a-h]\.(?![a-z]\.))|(?P<heading>#+)|(?P<stars>\*{2,}(?= ))"
    r"|(?P<bullet>\*(?!\*)|[-+·●○■□◆◇▪►➢√✓])) *"
)
_OPENS_LIST = re.compile(r":\W*$|following")
# A line this long that stops without punctuation was wrapped by the page, not by its author.
_WRAPPED = 28


@dataclass
class Node:
    span: Span
    # The kind of its marker; "" for a paragraph.
    style: str = ""
    children: list["Node"] = field(default_factory=list)


def outline(text: str, folded: str) -> list[Node]:
    root = Node((0, 0), "root")
    path = [root]
    for node in _nodes(text, folded):
        styles, before = [each.style for each in path], folded[slice(*path[-1].span)]
        headings = 1 + sum(style.startswith("heading") for style in styles)
        if not node.style and _continues_bare_list(path[-1], before, node):
            node.style = "bare"
        if node.style and node.style in styles:
            del path[styles.index(node.style) :]
        elif not node.style or node.style.startswith("heading"):
            del path[headings:]
        elif not (styles[-1] or _OPENS_LIST.search(before[-80:]) or _is_title(before)):
            path.pop()
        del path[_DEEPEST:]
        path[-1].children.append(node)
        path.append(node)
    return root.children


def _is_title(text: str) -> bool:
    return len(text) < 40 and not re.search("[;,.]", text)


def _continues_bare_list(last: Node, before: str, node: Node) -> bool:
    """Items without markers: the lines after a colon, up to the one that ends the sentence."""
    if last.style == "bare":
        return not before.endswith(".")
    return before.endswith(":") and node.span[1] - node.span[0] < 80


def _nodes(text: str, folded: str) -> Iterator[Node]:
    for line_start, end in _lines(text, folded):
        start = end - len(folded[line_start:end].lstrip(" \ufeff"))
        style = ""
        if marker := _MARKER.match(folded, start, end):
            style = str(marker.lastgroup) + (marker["heading"] or "")
            style += " " * ((start - line_start) // 2 if marker["bullet"] else 0)
            start = marker.end()
        start = end - len(folded[start:end].lstrip(" *"))
        if any(map(str.isalnum, own := folded[start:end].rstrip(" *"))):
            yield Node((start, start + len(own)), style)


def _lines(text: str, folded: str) -> list[Span]:
    lines: list[Span] = []
    wrapped = False
    width = max(_WRAPPED, 0.8 * max(map(len, text.splitlines())))
    for match in re.finditer(r"(?<![^\r\n])[^\r\n]*\S", text):
        start, end = match.span()
        opening = end - len(match[0].lstrip())
        adjacent = lines and text.count("\n", lines[-1][1], start) < 2
        fresh = _MARKER.match(folded, opening, end) or text[opening].isupper()
        if wrapped and adjacent and not fresh:
            lines[-1] = lines[-1][0], end
        else:
            lines.append((start, end))
        wrapped = end - start >= width and not (folded[end - 1] in ";:.!?" or text[opening] == "#")
    return lines
