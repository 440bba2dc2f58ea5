"""One page of a PDF as rows of text, with what is drawn under and between them."""

import io
import re
import unicodedata
from dataclasses import dataclass
from typing import Any

import pypdfium2
from pypdfium2 import raw

from gaokao_qa.exam import PICTURE, Picture
from gaokao_qa.formats.extract.formulas import shifted, symbol
from gaokao_qa.formats.lines import Line, join, picture_line, show_blanks, styled

# Left, bottom, right, top, in points from the page's lower left corner.
Box = tuple[float, float, float, float]
Glyph = tuple[str | Line, Box]

_OPTION_ROW = re.compile(r"(\d+[.．] ?)?[A-D][.．、 B]")
_MAX_PIXELS = 25_000_000
# Fonts map some characters to look-alike radicals. NFKC restores the Kangxi ones, not these.
_RADICALS = dict(
    zip(
        "⺁⺇⺌⺎⺏⺒⺓⺟⺠⺩⻁⻄⻅⻆⻉⻋⻌⻑⻒⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻪⻫⻬⻭⻮⻯⻰⻱⻲⻳",
        "厂几小兀尣巳幺母民王虎西见角贝车辶長镸长门青韦页风飞食马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙龜亀龟",
        strict=True,
    )
)


@dataclass
class Row:
    line: Line
    box: Box
    in_margin: bool = False
    is_full: bool = False
    is_indented: bool = False


def page_rows(page: Any) -> list[Row]:
    objects = list(page.get_objects([raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_IMAGE]))
    paths = [each.get_bounds() for each in objects if each.type == raw.FPDF_PAGEOBJ_PATH]
    rules = _underlines(paths)
    glyph_rows = _glyph_rows(page.get_textpage())
    images = [each for each in objects if each.type == raw.FPDF_PAGEOBJ_IMAGE]
    images = [each for each in images if not _place_in_option(each, glyph_rows)]
    rows = [row for glyphs in glyph_rows if (row := _row(glyphs, rules))]
    _measure(rows, *page.get_size())
    for image in sorted(images, key=lambda each: each.get_bounds()[0]):
        _place(image, rows, page.get_height())
    return rows


def restored(character: str) -> str:
    if "⼀" <= character <= "⿕" or "\uf900" <= character <= "\ufb06":
        return unicodedata.normalize("NFKC", character).replace("戶", "户").replace("黃", "黄")
    return _RADICALS.get(character) or (
        symbol(ord(character)) if character >= "\uf000" else character
    )


def _glyph_rows(text: Any) -> list[list[Glyph]]:
    """PDFium's lines, joined again where it broke one at a raised or lowered character."""
    rows: list[list[Glyph]] = []
    broken = True
    for index in range(text.count_chars()):
        code = raw.FPDFText_GetUnicode(text, index)
        if code in (10, 13):
            broken = True
        elif code and not 0xD800 <= code <= 0xDFFF and code < 0x110000:
            character = "-" if code in (2, 0xFFFE) else restored(chr(code))
            box = text.get_charbox(index, loose=True)
            if character.isspace():
                if not broken and not _is_typeset_space(text, index):
                    rows[-1].append((" ", rows[-1][-1][1]))
                continue
            last = rows[-1][-1][1] if rows else None
            beside = last and box[1] < last[3] - 3 and box[3] > last[1] + 3
            if not last or (not beside and (broken or box[3] < last[1])):
                rows.append([])
            rows[-1].append((character, box))
            broken = False
    # Some programs draw a row font by font.
    return [sorted(glyphs, key=lambda glyph: glyph[1][0]) for glyphs in rows]


def _is_typeset_space(text: Any, index: int) -> bool:
    """PDFium takes the sliver between a Chinese character and a digit or letter for a space."""
    before, after = (raw.FPDFText_GetUnicode(text, at) for at in (index - 1, index + 1))
    if not raw.FPDFText_IsGenerated(text, index) or max(before, after) < 0x2460 or after < 33:
        return False
    _, bottom, right, top = text.get_charbox(index - 1, loose=True)
    return text.get_charbox(index + 1, loose=True)[0] - right < (top - bottom) * 0.4


def _underlines(paths: list[Box]) -> list[Box]:
    """Thin level strokes, but not a table's, which end at upright ones."""
    uprights = {round(box[0] / 3) for box in paths if box[2] - box[0] < 2 and box[3] - box[1] > 6}
    return [
        box
        for box in paths
        if box[3] - box[1] < 4
        and box[2] - box[0] > 8
        and not all({round(x / 3) + d for d in (-1, 0, 1)} & uprights for x in (box[0], box[2]))
    ]


def _row(glyphs: list[Glyph], rules: list[Box]) -> Row | None:
    boxes = [box for _, box in glyphs]
    _, bottom, _, top = sorted(boxes, key=lambda box: box[3] - box[1])[len(boxes) * 3 // 4]
    height = top - bottom
    under = sorted(rule for rule in rules if bottom - 3 < rule[3] and rule[1] < bottom + height / 4)
    pieces: list[Line] = []
    edge = min([boxes[0][0], *(rule[0] for rule in under if 0 < boxes[0][0] - rule[2] + 2 < 8)])
    left = edge
    for character, box in glyphs:
        if character != " " and box[0] - edge > height * 0.8:
            # The gap takes the place of the space that PDFium put there.
            pieces[-1:] = [piece for piece in pieces[-1:] if piece.text != " "]
            pieces.append(_gap(edge, box[0], under))
        if isinstance(character, Line):
            pieces.append(character)
            edge = box[2]
            continue
        if box[3] - box[1] < height * 0.75 and abs(box[1] + box[3] - bottom - top) > height / 6:
            character = shifted(character, raised=box[1] + box[3] > bottom + top)
        middle = (box[0] + box[2]) / 2
        swing = max((rule[3] - rule[1] for rule in under if rule[0] < middle < rule[2]), default=-1)
        pieces.append(
            styled(character, [] if swing < 0 else ["wavy" if swing > 2.5 else "underline"])
        )
        edge = box[2]
    if trailing := [rule[2] for rule in under if rule[0] < edge + 8 and rule[2] > edge + height]:
        pieces.append(_gap(edge, max(trailing), under))
        edge = max(trailing)
    line = show_blanks(join(pieces, "")).strip()
    return Row(line, (left, bottom, edge, top)) if line.text else None


def _gap(left: float, right: float, under: list[Box]) -> Line:
    ruled = any(min(rule[2], right) - max(rule[0], left) > (right - left) / 2 for rule in under)
    return styled("  ", ["underline"] if ruled else [])


def _measure(rows: list[Row], width: float, height: float) -> None:
    """Note which rows lie in a margin, and which fill or are indented in their column."""
    crossing = sum(row.box[0] < width * 0.45 and row.box[2] > width * 0.55 for row in rows)
    right_half = [row for row in rows if row.box[0] > width * 0.48]
    two = crossing * 8 < len(rows) and len(right_half) * 5 > len(rows)
    left_half = [row for row in rows if row.box[0] <= width * 0.48]
    for column in filter(None, [left_half, right_half] if two else [rows]):
        left = min(row.box[0] for row in column)
        right = max(row.box[2] for row in column)
        wide = right - left > width * (0.3 if two else 0.6)
        for row, previous in zip(column, [column[0], *column], strict=False):
            size = row.box[3] - row.box[1]
            slack = size * (6 if re.search("[a-z,]$", row.line.text) else 1.8)
            row.in_margin = row.box[3] > height * 0.9 or row.box[1] < height * 0.1
            row.is_full = wide and row.box[2] > right - slack and row.box[0] < (left + right) / 2
            closed = previous.line.text[-1] in '。！？”.!?")）'
            row.is_indented = closed and row.box[0] > left + size * 1.2


def _place_in_option(image: Any, rows: list[list[Glyph]]) -> bool:
    """Put a picture that stands in a row of options after the text on its left."""
    left, bottom, right, top = image.get_bounds()
    for glyphs in rows:
        start, low, _, high = glyphs[0][1]
        beside = bottom - 4 < (low + high) / 2 < top and start < left and right - left > 6
        if beside and _OPTION_ROW.match(
            "".join(g if isinstance(g, str) else " " for g, _ in glyphs)
        ):
            at = sum(box[0] < left for _, box in glyphs)
            glyphs.insert(at, (_picture(image), (left, low, right, high)))
            return True
    return False


def _place(image: Any, rows: list[Row], height: float) -> None:
    """Put a picture after the lowest row that starts above its middle, in its own column."""
    left, bottom, right, top = box = image.get_bounds()
    if max(right - left, top - bottom) < 6:
        return
    middle = (bottom + top) / 2
    above = [
        (row.box[1], -at)
        for at, row in enumerate(rows)
        if (row.box[3] > middle or row.box[1] > bottom - 4) and left - 420 < row.box[0] < right
        if not row.line.pictures and not row.in_margin
    ]
    at = 1 - min(above)[1] if above else 0
    # Not into the middle of a paragraph.
    while 0 < at < len(rows) and (rows[at - 1].is_full or rows[at].line.pictures):
        at += 1
    rows.insert(at, Row(_picture(image), box, bottom > height * 0.91 or top < height * 0.09))


def _picture(image: Any) -> Line:
    width, height = image.get_px_size()
    if width * height > _MAX_PIXELS:
        return Line(PICTURE)
    if image.get_filters() == ["DCTDecode"]:
        return picture_line(Picture("image/jpeg", bytes(image.get_data())))
    try:
        content = io.BytesIO()
        image.get_bitmap().to_pil().save(content, "png", compress_level=1)
    except pypdfium2.PdfiumError:
        return Line(PICTURE)
    return picture_line(Picture("image/png", content.getvalue()))
