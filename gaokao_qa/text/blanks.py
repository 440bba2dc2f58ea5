"""Blanks as people and data sets write them."""

import re
import unicodedata
from dataclasses import dataclass

_LABEL = r"[(（]?(\d{1,3}|[①-⑳]|[甲乙丙丁A-G])[)）]?"
_BLANK = re.compile(
    rf"[_＿]+ ?{_LABEL} ?[_＿]+|\[BLANK(\d+)\]"
    r"|(?:([①-⑳]) ?(?![_＿]+\d+[_＿]))?[_＿]{2,}"
    r"|[XＸ]{5}|(?<![a-z])x{5}(?![a-z])|\[MASK\]|[(（][ \u3000\xa0]*[)）]",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Blank:
    start: int
    end: int
    # "13" for ___13___, "1" for [BLANK1] and for ①, or empty.
    label: str
    # Empty brackets also hold a choice's key, and litter text taken from the web.
    bracket: bool


def find_blanks(text: str) -> list[Blank]:
    return [
        Blank(
            *match.span(),
            plain_label(match[match.lastindex or 0]) if match.lastindex else "",
            match[0][0] in "(（",
        )
        for match in _BLANK.finditer(text)
    ]


def plain_label(label: str) -> str:
    return unicodedata.normalize("NFKC", label)
