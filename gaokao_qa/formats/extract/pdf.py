"""A PDF's text layer to lines, with its pictures and underlines."""

import re
from collections import Counter
from dataclasses import dataclass

import pypdfium2

from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import PICTURE
from gaokao_qa.formats.extract.pdf_page import Row, page_rows
from gaokao_qa.formats.lines import Line, join

MAX_PAGES = 1000
_PAGE_NUMBER = re.compile(r"[-—–\s]*\d+(?: ?/ ?\d+)?[-—–\s]*")
_STARTS_ANEW = re.compile(
    r"\d{1,4}\s?[.．、](?!\d{1,2}(?!\d))|[(（]\s*[\d一二三四五六七八九十]{0,2}\s*[)）]\s*[^\s。，]|[A-H]\s?[.．、:：](?![B-H]、)"
    r"|[一二三四五六七八九十]+、|[【①-⑳]|材料|(?:正确|参考)?答案|解析[:：]|故选|阅读下|第.{1,2}(?:部分|[卷节])"
)


@dataclass
class PdfText:
    lines: list[Line]
    # Numbered from 1: pages that are only a picture.
    scanned_pages: list[int]


def pdf_text(data: bytes, name: str) -> PdfText:
    try:
        with pypdfium2.PdfDocument(data) as document:
            if len(document) > MAX_PAGES:
                raise GaokaoError("import.too_many_pages", path=name, limit=MAX_PAGES)
            pages = [page_rows(page) for page in document]
    except pypdfium2.PdfiumError as error:
        locked = re.search("password|security", str(error), re.I)
        raise GaokaoError("import.encrypted" if locked else "import.damaged", path=name) from error
    has_pictures = [any(row.line.pictures for row in rows) for rows in pages]
    pages = _without_running_heads(pages)
    lengths = [
        sum(len(row.line.text) - 3 * len(row.line.pictures) for row in rows) for rows in pages
    ]
    scanned = [at + 1 for at, length in enumerate(lengths) if length < 20 and has_pictures[at]]
    if not any(lengths) or len(scanned) == len(pages):
        raise GaokaoError("import.scan", path=name)
    rows = [row for at, rows in enumerate(pages, 1) if at not in scanned for row in rows]
    text = "".join(row.line.text for row in rows)
    if len(re.findall("[\ue000-\uf8ff\ufffd\x01-\x08]", text)) * 3 > len(text):
        raise GaokaoError("import.garbled", path=name)
    return PdfText(_paragraphs(rows), scanned)


def _without_running_heads(pages: list[list[Row]]) -> list[list[Row]]:
    def shape(row: Row) -> str:
        return re.sub(r"\d+", "0", row.line.text)

    seen = Counter(text for rows in pages for text in {shape(r) for r in rows if r.in_margin})

    def runs(row: Row) -> bool:
        repeated = seen[shape(row)] > max(1, len(pages) // 2) and not re.match(
            r"[A-H][.．、]|.?(?:正确)?(?:答案|解析)|故选", row.line.text
        )
        return row.in_margin and (repeated or bool(_PAGE_NUMBER.fullmatch(row.line.text)))

    return [[row for row in rows if not runs(row)] for rows in pages]


def _paragraphs(rows: list[Row]) -> list[Line]:
    """Join each row that fills its column to the next, unless that starts something new."""
    paragraphs: list[list[Line]] = []
    previous = None
    for row in rows:
        text = row.line.text
        starts = row.is_indented or text.startswith(PICTURE) or _STARTS_ANEW.match(text)
        # A ragged English margin: the sentence plainly goes on.
        goes_on = previous and re.match(
            r"[a-z,] (?:[a-z]|_+\d)", f"{previous.line.text[-1]} {text}"
        )
        if previous and (previous.is_full or goes_on) and not starts:
            last = previous.line.text[-1]
            spaced = last.isascii() and last != "-" and text[0].isascii() and text[0] != "_"
            paragraphs[-1] += [Line(" " if spaced else ""), row.line]
        else:
            paragraphs.append([row.line])
        previous = row
    return [join(pieces, "") for pieces in paragraphs]
