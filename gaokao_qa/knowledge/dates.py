"""Dates as the graph's files write them, as people read them, and as questions give them."""

import re

from gaokao_qa.knowledge.entries import STILL_GOING, Period
from gaokao_qa.text.fold import fold

_POINT = r"约?(?:公元)?(前)?(\d{1,7})年?(?:[-./]?(?<=\D)(\d\d?)[-./月](?:(\d\d?)日?)?)?"
_FIELD = re.compile(rf"{_POINT}(?:([-~至到]+)(?:今|{_POINT})?)?")
_DIGITS = "零一二三四五六七八九"
_NUMBER = r"\d{1,2}|[一二]?十[一二三四五六七八九]?|[一二三四五六七八九]"
_CENTURY = re.compile(
    rf"(前)?(?<!\d)(?:({_NUMBER})[-~、至到]+前?)?({_NUMBER})世纪"
    r"(?:的?(?:(\d)0[-~、至到]*(?:(\d)0)?|([二三四五六七八九])、?([三四五六七八九])?十)年代"
    r"|(初|早期|前期|上半|中后期|中晚期|中|后期|下半|晚期|末))?"
)
_YEARS = re.compile(
    r"(前)?(?<![\d.])(?<!距今)(?<!距今约)(\d{3,4}|(?<=[前元])\d\d?)"
    r"(?:年?[-~至到]+(?:公元)?(前)?(\d{2,4}))?(?:年(?![前来间]的?[历文])|(?=\)))(代)?"
)
_PARTS = {
    **dict.fromkeys(("初", "早期"), (0, 25)),
    **dict.fromkeys(("前期", "上半"), (0, 50)),
    **dict.fromkeys(("后期", "下半", "中后期", "中晚期"), (50, 99)),
    **dict.fromkeys(("晚期", "末"), (75, 99)),
    "中": (35, 70),
}


def parse_period(text: str) -> Period | None:
    """From 1898, 1851—1864, 约前2070—约前1600, 1949— or 1919-05-04; None for anything else."""
    match = _FIELD.fullmatch(fold(text).replace(" ", ""))
    if not match:
        return None
    before, year, month, day, dash, end_before, end_year, _, _ = match.groups()
    start = _signed(year, before)
    end = _signed(end_year, end_before) if end_year else STILL_GOING if dash else start
    if end < start or int(month or 0) > 12 or int(day or 0) > 31:
        return None
    return Period(start, end, int(month or 0) * 100 + int(day or 0), text)


def spoken(period: Period) -> str:
    """1919年5月4日, 公元前770年—公元前476年."""
    if "年" in period.text:
        return period.text
    if period.start < -20_000:
        return f"距今约{-period.start / 10_000:.0f}万年"
    text = re.sub(
        r"(\d+)(?:-(\d\d)-(\d\d))?",
        lambda m: f"{m[1]}年{int(m[2])}月{int(m[3])}日" if m[2] else f"{m[1]}年",
        period.text,
    )
    text = re.sub("[-~～至到—]+", "—", text)
    return re.sub("—今?$", "至今", re.sub("(?<!公元)前", "公元前", text))


def periods_in(folded: str) -> list[Period]:
    """The years, decades and centuries that a text gives in figures."""
    found = []
    for match in _YEARS.finditer(folded):
        before, first, end_before, last, decade = match.groups()
        if last and not before:
            last = first[: max(0, len(first) - len(last))] + last
        start = _signed(first, before)
        end = _signed(last, end_before or before) if last else start + 9 * bool(decade)
        if start <= end < 2100:
            found.append(Period(start, end, text=match[0]))
    return found + [_century(match) for match in _CENTURY.finditer(folded)]


def _century(match: re.Match[str]) -> Period:
    before, first, last, decade, last_decade, spelt, last_spelt, part = match.groups()
    opens, closes = (
        -100 * _number(each) if before else 100 * _number(each) - 100
        for each in (first or last, last)
    )
    low, high = _PARTS.get(part, (0, 99))
    if decade := decade or spelt:
        low, high = 10 * _number(decade), 10 * _number(last_decade or last_spelt or decade) + 9
    start, end = sorted((opens + (0 if first else low), closes + high))
    return Period(start, end, text=match[0])


def _number(text: str) -> int:
    if text.isdigit():
        return int(text)
    tens, ten, units = text.rpartition("十")
    return 10 * _DIGITS.index(tens or "一") * bool(ten) + _DIGITS.index(units or "零")


def _signed(year: str, before: str | None) -> int:
    return -int(year) if before else int(year)
