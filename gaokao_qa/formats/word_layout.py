"""An A4 Word document for an exam paper: its page, styles, runs and pictures."""

import io
import mimetypes
import re
from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT, WD_TAB_LEADER, WD_UNDERLINE
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.oxml.shape import CT_Inline
from docx.shared import Cm, Inches, Pt, RGBColor
from docx.text.paragraph import Paragraph

from gaokao_qa.exam import Picture
from gaokao_qa.formats.pieces import Piece

# The Word reader knows these names, and takes such a paragraph as it stands.
TITLE = "Title"
SECTION = "试卷大题"
PASSAGE_TITLE = "试卷材料标题"
PASSAGE = "试卷材料"
PASSAGE_CONTINUED = "试卷续段"
QUESTION = "试卷题目"
OPTION_ROW = "试卷选项行"
LAYOUT = "试卷版式"

# Chinese font, size, space before, and whether centred.
_STYLES = {
    "Normal": ("宋体", 10.5, 0, False),
    TITLE: ("黑体", 16, 0, True),
    SECTION: ("黑体", 12, 10, False),
    PASSAGE_TITLE: ("黑体", 10.5, 8, True),
    PASSAGE: ("楷体", 10.5, 10, False),
    PASSAGE_CONTINUED: ("楷体", 10.5, 0, False),
    OPTION_ROW: ("宋体", 10.5, 0, False),
    QUESTION: ("宋体", 10.5, 0, False),
    LAYOUT: ("宋体", 10.5, 8, False),
}
_MARGIN = Cm(2)
_TEXT_WIDTH = Cm(17)
_TALLEST = Cm(8)
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Sheet:
    """A document that is written from top to bottom."""

    def __init__(self, title: str) -> None:
        self.document: Any = docx.Document()
        properties = self.document.core_properties
        properties.title, properties.author, properties.comments = (
            _NOT_XML.sub("", title)[:255],
            "",
            "",
        )
        self._style_ids = {name: self._style(name, *look) for name, look in _STYLES.items()}
        self._pictures: dict[Picture, str] = {}
        self._shapes = 0
        page = self.document.sections[0]
        page.page_width, page.page_height = Cm(21), Cm(29.7)
        page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = _MARGIN
        _number_pages(page.footer.paragraphs[0])
        # python-docx looks for the end of the body anew for each paragraph.
        self._end = self.document.element.body.sectPr

    def add(
        self, style: str, parts: list[Piece], colour: str | None = None, **layout: Any
    ) -> Paragraph:
        """Add a paragraph; `layout` are attributes of its `paragraph_format`."""
        element: Any = OxmlElement("w:p")
        self._end.addprevious(element)
        element.style = self._style_ids[style]
        paragraph = Paragraph(element, self.document)
        for name, value in layout.items():
            setattr(paragraph.paragraph_format, name, value)
        for part in parts:
            if isinstance(part, Picture):
                paragraph.add_run().element.add_drawing(self._drawing(part))
            else:
                _add_run(paragraph, *part, colour)
        return paragraph

    def add_ruled_line(self) -> None:
        stops = self.add(LAYOUT, [("\t", set())]).paragraph_format.tab_stops
        stops.add_tab_stop(_TEXT_WIDTH, WD_TAB_ALIGNMENT.RIGHT, WD_TAB_LEADER.LINES)

    def _style(self, name: str, font: str, size: float, before: int, centred: bool) -> str:
        styles = self.document.styles
        if name not in ("Normal", TITLE):
            added = styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
            added.base_style = styles["Normal"]
        style = styles[name]
        # The default template's title is blue and ruled off.
        style.element.remove_all("w:pPr", "w:rPr")
        style.font.name, style.font.size = "Times New Roman", Pt(size)
        style.element.rPr.rFonts.set(qn("w:eastAsia"), font)
        style.element.rPr.rFonts.set(qn("w:hint"), "eastAsia")
        style.element.rPr.append(OxmlElement("w:lang", {qn("w:eastAsia"): "zh-CN"}))
        layout = style.paragraph_format
        layout.space_before, layout.space_after, layout.line_spacing = Pt(before), Pt(2), 1.2
        layout.alignment = WD_ALIGN_PARAGRAPH.CENTER if centred else WD_ALIGN_PARAGRAPH.LEFT
        layout.keep_with_next, layout.widow_control = name in (SECTION, PASSAGE_TITLE), True
        return style.style_id

    def _drawing(self, picture: Picture) -> CT_Inline:
        """Built by hand, since python-docx refuses the WMF and EMF that formulas come in."""
        if picture not in self._pictures:
            subtype = re.sub(r"^x-|\W", "", picture.media_type.rpartition("/")[2])
            suffix = mimetypes.guess_extension(picture.media_type) or f".{subtype}"
            name = PackURI(f"/word/media/image{len(self._pictures) + 1}{suffix}")
            part = Part(name, picture.media_type, picture.data, self.document.part.package)
            self._pictures[picture] = self.document.part.relate_to(part, RELATIONSHIP_TYPE.IMAGE)
        self._shapes += 1
        return CT_Inline.new_pic_inline(self._shapes, self._pictures[picture], "", *_size(picture))


def _add_run(paragraph: Paragraph, text: str, styles: set, colour: str | None) -> None:
    run: Any = paragraph.add_run(_NOT_XML.sub("", text.replace("\r\n", "\n")))
    if colour:
        run.font.color.rgb = RGBColor.from_string(colour)
    if styles & {"underline", "wavy"}:
        run.font.underline = WD_UNDERLINE.WAVY if "wavy" in styles else WD_UNDERLINE.SINGLE
    if "emphasis" in styles:
        run.element.get_or_add_rPr().append(OxmlElement("w:em", {qn("w:val"): "dot"}))


def _number_pages(footer: Any) -> None:
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    for before, field in (("", "PAGE"), (" / ", "NUMPAGES")):
        footer.add_run(before)
        number = OxmlElement("w:fldSimple", {qn("w:instr"): field})
        run = footer.add_run("1").element
        run.addprevious(number)
        number.append(run)


def _size(picture: Picture) -> tuple[Any, Any]:
    from PIL import Image

    try:
        with Image.open(io.BytesIO(picture.data)) as image:
            dpi = image.info.get("dpi") or 120
            inch = float(dpi[0] if isinstance(dpi, tuple) else dpi)
            width, height = (
                Inches(pixels / (inch if inch >= 50 else 120)) for pixels in image.size
            )
    except (OSError, ValueError, Image.DecompressionBombError):
        return Cm(3), Cm(1)
    scale = min(1, _TEXT_WIDTH * 0.9 / width, _TALLEST / height)
    return int(width * scale), int(height * scale)
