"""A Word document to lines."""

import re
from collections.abc import Iterator
from typing import Any
from zipfile import ZipFile

from gaokao_qa.exam import PICTURE
from gaokao_qa.formats.extract.archive import TextBudget
from gaokao_qa.formats.extract.docx_package import Package
from gaokao_qa.formats.extract.docx_styles import Styles, accent_of, marked_as
from gaokao_qa.formats.extract.formulas import MATH, field_text, math_text, shifted, symbol
from gaokao_qa.formats.extract.numbering import Numbering, W, setting
from gaokao_qa.formats.extract.pictures import stored_picture
from gaokao_qa.formats.lines import Line, join, show_blanks, styled, table_lines

_LINK = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_UNSEEN = {"pPr", "rPr", "sdtPr", "del", "moveFrom", "Fallback"}
# In EMU, 360,000 to the centimetre. Sites sign their files with specks and off-page logos.
_SPECK = 40_000
_EMU_PER_TWIP = 635


def docx_lines(archive: ZipFile, name: str) -> list[Line]:
    package = Package(archive)
    return list(_Reader(package, name).blocks(package.document))


def _local(element: Any) -> str:
    return element.tag.rpartition("}")[2]


class _Reader:
    def __init__(self, package: Package, name: str) -> None:
        self._package = package
        self._name = name
        self._styles = Styles(package.related("styles"))
        self._numbering = Numbering(package.related("numbering"))
        widths = [float(size.get(f"{W}w", 0)) for size in package.document.iter(f"{W}pgSz")]
        self._page_width = max(widths, default=0) * _EMU_PER_TWIP or float("inf")
        self._instruction: list[str] = []
        self._embedded = TextBudget(name)
        self._boxes: list[Any] = []
        self._notes = self._footnotes()

    def _footnotes(self) -> dict[str, Any]:
        root = self._package.related("footnotes")
        return {} if root is None else {note.get(f"{W}id"): note for note in root}

    def blocks(self, parent: Any) -> Iterator[Line]:
        for element in parent:
            match _local(element):
                case "p":
                    yield from self._paragraph(element)
                case "tbl":
                    rows = _within(element, "tr")
                    yield from table_lines(
                        [[list(self.blocks(cell)) for cell in _within(row, "tc")] for row in rows]
                    )
                case "altChunk":
                    from gaokao_qa.formats.extract.chunks import chunk_lines

                    _, data = self._package.linked(element.get(f"{_LINK}id"))
                    self._embedded.spend(data)
                    yield from chunk_lines(data, self._name)
                case other if other not in _UNSEEN:
                    yield from self.blocks(element)

    def _paragraph(self, paragraph: Any) -> Iterator[Line]:
        properties = paragraph.find(f"{W}pPr")
        style = setting(properties, "pStyle")
        if self._styles.is_layout(style):
            return
        pieces = list(self._inline(paragraph))
        line = pieces[0] if len(pieces) == 1 else join(pieces, "")
        if label := self._label(properties, style):
            line = line.splice(0, 0, label)
        role = self._styles.role(style)
        if role in ("", "heading"):
            yield from show_blanks(line).with_role(role).split("\n")
        else:
            yield line.with_role(role)
        boxes, self._boxes = self._boxes, []
        for box in boxes:
            yield from self.blocks(box)

    def _label(self, properties: Any, style: str) -> str:
        name = setting(properties, "numPr/numId") or self._styles.numbering(style, "numId")
        if not name:
            return ""
        depth = setting(properties, "numPr/ilvl") or self._styles.numbering(style, "ilvl")
        return self._numbering.label(name, int(depth or 0))

    def _inline(self, parent: Any) -> Iterator[Line]:
        for element in parent:
            name = _local(element)
            if element.tag.startswith(MATH):
                yield Line(math_text(element))
            elif name == "r":
                yield from self._run(element)
            elif name not in _UNSEEN:
                if name == "fldSimple":
                    yield field_text(element.get(f"{W}instr", ""))
                yield from self._inline(element)

    def _run(self, run: Any) -> Iterator[Line]:
        effects = self._styles.effects(run.find(f"{W}rPr"))
        if effects.get("vanish") in ("1", "true", "on"):
            return
        styles = marked_as(effects) if effects else ()
        for element in run:
            match name := _local(element):
                case "t":
                    text = element.text or ""
                    if (shift := effects.get("vertAlign", "baseline")) != "baseline":
                        text = shifted(text, raised=shift == "superscript")
                    yield styled(text, styles, accent_of(effects) if effects else None)
                case "sym":
                    code = int(element.get(f"{W}char", "20"), 16)
                    yield styled(symbol(code, element.get(f"{W}font", "")), styles)
                case "ruby":
                    yield from self._inline(element.iterfind(f"{W}rubyBase"))
                    reading = join(self._inline(element.iterfind(f"{W}rt")), "")
                    yield Line(f"（{reading.text}）")
                case "instrText":
                    self._instruction.append(element.text or "")
                case "fldChar":
                    yield field_text("".join(self._instruction))
                    self._instruction.clear()
                case "footnoteReference":
                    if (note := self._notes.pop(element.get(f"{W}id"), None)) is not None:
                        yield Line(f"（注：{join(self._inline(note), '').text.strip()}）")
                case "drawing" | "pict" | "object" | "AlternateContent":
                    for piece in self._drawing(element):
                        yield piece if piece.pictures else styled(piece.text, styles)
                case _ if name in _CHARACTERS:
                    yield styled(_CHARACTERS[name], styles)

    def _drawing(self, element: Any) -> Iterator[Line]:
        name = _local(element)
        if name == "txbxContent":
            self._boxes.append(element)
        elif name in ("blip", "imagedata"):
            link = element.get(f"{_LINK}embed") or element.get(f"{_LINK}id")
            if link or element.get(f"{_LINK}link"):
                yield stored_picture(*self._package.linked(link))
        elif name in ("chart", "relIds"):
            yield Line(PICTURE)
        elif name != "Fallback" and not self._is_signature(element, name):
            for child in element:
                yield from self._drawing(child)

    def _is_signature(self, element: Any, name: str) -> bool:
        if name == "shape":
            return bool(re.search(r"width:[0-2](\.\d+)?pt", element.get("style", "")))
        if name not in ("inline", "anchor") or (extent := element.find("{*}extent")) is None:
            return False
        left = float(element.findtext("{*}positionH/{*}posOffset") or 0)
        size = max(float(extent.get("cx", _SPECK)), float(extent.get("cy", _SPECK)))
        return 0 < size < _SPECK or left > self._page_width


def _within(parent: Any, name: str) -> Iterator[Any]:
    """The rows of a table or the cells of a row, through content controls that wrap them."""
    for child in parent:
        if child.tag == W + name:
            yield child
        elif _local(child) in ("sdt", "sdtContent", "customXml"):
            yield from _within(child, name)
