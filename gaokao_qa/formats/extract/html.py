"""HTML, as it stands in an altChunk or inside Markdown, to lines."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from lxml import etree

from gaokao_qa.exam import Style
from gaokao_qa.formats.extract.formulas import shifted
from gaokao_qa.formats.extract.numbering import numeral
from gaokao_qa.formats.extract.pictures import embedded_picture
from gaokao_qa.formats.lines import Line, join, show_blanks, styled, table_lines

_BLOCKS = {"p", "div", "br", "li", "ol", "ul", "hr", "blockquote", "section", "pre", "center"}
_BLOCKS |= {f"h{level}" for level in range(1, 7)}
_LIST_FORMS = {"A": "upperLetter", "a": "lowerLetter", "I": "upperRoman", "i": "lowerRoman"}
_BREAK = Line("\n")


def html_lines(html: str, picture: Callable[[str], Line] = embedded_picture) -> list[Line]:
    """`picture` turns the address of an image into a piece of a line."""
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root = etree.fromstring(f"<html>{html}".encode(), parser)
    return _lines(root, picture, ())


def _lines(element: Any, picture: Callable[[str], Line], styles: tuple[Style, ...]) -> list[Line]:
    lines = []
    pieces: list[Line] = []
    for piece in [*_pieces(element, picture, styles), _BREAK]:
        if piece is _BREAK:
            lines.append(show_blanks(join(pieces, "")))
            pieces = []
        else:
            pieces.append(piece)
    return [line for line in lines if line.text.strip()]


def _marked(element: Any) -> tuple[Style, ...]:
    look = f"{element.get('class', '')} {element.get('style', '')}".lower()
    if element.tag == "em" or re.search(r"emphasi[sz]e?(-style)?: ?(?!none)", look):
        return ("emphasis",)
    if element.tag in ("u", "ins") or re.search(r"text-decoration[^;]*underline", look):
        return ("wavy",) if "wav" in look else ("underline",)
    return ()


def _pieces(
    element: Any, picture: Callable[[str], Line], styles: tuple[Style, ...]
) -> Iterator[Line]:
    def text(content: str | None) -> Line:
        content = re.sub(r"[ \t]*[\r\n]\s*", " ", content or "")
        if element.tag in ("sub", "sup"):
            content = shifted(content, raised=element.tag == "sup")
        return styled(content, styles)

    styles = tuple(dict.fromkeys(styles + _marked(element)))
    yield text(element.text)
    start = element.get("start", "")
    count = int(start) if start.isdecimal() and len(start) < 9 else 1
    for child in element:
        if child.tag == "img":
            yield picture(child.get("src", ""))
        elif child.tag == "table":
            rows = child.xpath("tr | thead/tr | tbody/tr | tfoot/tr")
            for line in table_lines([[_lines(c, picture, styles) for c in row] for row in rows]):
                yield from (_BREAK, line, _BREAK)
        elif child.tag == "li" and element.tag == "ol":
            label = numeral(count, _LIST_FORMS.get(element.get("type"), ""))
            count += 1
            first, *rest = _lines(child, picture, styles) or [Line()]
            for line in [first.splice(0, 0, f"{label}. "), *rest]:
                yield from (_BREAK, line, _BREAK)
        elif child.tag in _BLOCKS:
            yield from (_BREAK, *_pieces(child, picture, styles), _BREAK)
        elif child.tag not in ("head", "style", "script", "xml"):
            yield from _pieces(child, picture, styles)
        yield text(child.tail)
