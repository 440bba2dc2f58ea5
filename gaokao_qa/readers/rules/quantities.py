"""Numbers with their units, and whether a stated one is within a condition's limit.

An encoder is poor at arithmetic, so the comparison is made here and given to it as a hint.
"""

import math
import re
from dataclasses import dataclass
from functools import lru_cache

_DIGITS = dict(zip("零一二三四五六七八九两几", [*range(10), 2, 5], strict=True))
_POWERS = {"十": 10, "百": 100, "千": 1000, "万": 10_000}
_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
# Each unit's kind, and its size within that kind.
_UNITS = {
    **dict.fromkeys(("周岁", "岁"), ("age", 1.0)),
    **dict.fromkeys(("学年", "周年", "年", "year"), ("time", 12.0)),
    **dict.fromkeys(("个月", "month"), ("time", 1.0)),
    **dict.fromkeys(("星期", "周", "week"), ("time", 7 / 30)),
    **dict.fromkeys(("天", "day"), ("time", 1 / 30)),
    **dict.fromkeys(("小时", "学时", "课时", "hour"), ("hours", 1.0)),
    **dict.fromkeys(("元", "块"), ("money", 1.0)),
    **dict.fromkeys(("厘米", "公分", "cm"), ("length", 1.0)),
    **dict.fromkeys(("公里", "千米", "km"), ("length", 1e5)),
    **dict.fromkeys(("平方米", "平米", "平"), ("area", 1.0)),
    **dict.fromkeys(("公斤", "千克", "kg"), ("weight", 1.0)),
    **dict.fromkeys(("门", "科"), ("courses", 1.0)),
    **dict.fromkeys(("次", "回"), ("times", 1.0)),
    **dict.fromkeys(("名", "位"), ("rank", 1.0)),
    **{
        unit: (unit, 1.0)
        for unit in (
            "学分",
            "分钟",
            "分",
            "%",
            "人",
            "篇",
            "项",
            "级",
            "本",
            "册",
            "套",
            "度",
            "字",
            "等奖",
        )
    },
    "学期": ("time", 6.0),
    "米": ("length", 100.0),
    "斤": ("weight", 0.5),
}
_HAN = "(?:[零一二两三四五六七八九十百千万]|(?<=十)几)"
_FIGURES = r"\d+(?:,\d{3})*(?:\.\d+)?(?:[万千]\d?)?"
_UNIT = "|".join(sorted(_UNITS, key=len, reverse=True))
_QUANTITY = re.compile(
    r"(?P<year>(?:19|20)\d\d)年(?:(?P<month>\d\d?)月(?:(?P<day>\d\d?)[日号])?)?"
    r"|(?P<metres>[1一]米[\d一二三四五六七八九]{1,2})"
    # 高三 and 之一 are no amounts.
    r"|(?<![\d.])(?<![a-z](?=\d)(?<!gpa))(?<![高初大周期统唯之同](?=[一二三四](?![米岁])))"
    rf"(?P<sign>[£$]|百分之)?(?P<number>{_FIGURES}|{_HAN}+|半|\b(?:{'|'.join(_WORDS)})\b)"
    r"(?P<over>多|余)?个?(?P<half>半)?多? ?"
    rf"(?P<unit>{_UNIT}|(?<=个)月|(?<=个[多半])月)?(?P<more>半|多)?"
)
_DENIED = r"(?P<not>不得|不能|不应|不可|不|未|没有?|还没有?|not |no )?"
_BEFORE = re.compile(
    _DENIED
    + r"(?:(?P<least>至少|最少|最低|年满|住满|修满|满|达到?|够|(?<=[不没])到|≥|at least|minimum of)"
    r"|(?P<above>超过|超出|高于|大于|多于|晚于|>|over|more than|above|older than|after)"
    r"|(?P<below>低于|少于|小于|早于|<|under|less than|below|fewer than|younger than|before)"
    r"|(?P<most>至多|最多|最高|前|≤|up to|at most|within|maximum of)|(?P<short>不足))[^\d,]{0,3}$"
)
_AFTER = re.compile(
    r"s?(?: old)?(?:\(含[^)]*\))? ?(?:(?P<least>[及或]?以上|[及或]?[以之]?后"
    r"|起|以外|or (?:over|more|older|above))"
    r"|(?P<most>[及或]?以下|[以之]?内|[及或]?[以之]?前|or (?:under|less|younger|below)))"
)
_TINY = 1e-6


@dataclass(frozen=True)
class Range:
    """An exact amount has `low == high`."""

    kind: str
    low: float
    high: float


def number(text: str) -> float:
    if text in _WORDS or text == "半":
        return 0.5 if text == "半" else _WORDS.index(text) + 1
    total, section, digit, power = 0.0, 0.0, 0.0, 10
    for token in re.findall(r"[\d.]+|.", text.replace(",", "")):
        if token == "万":
            total, section, digit, power = (section + digit or 1) * 10_000, 0, 0, 10_000
        elif token in _POWERS:
            section, digit, power = section + (digit or 1) * _POWERS[token], 0, _POWERS[token]
        else:
            digit = _DIGITS[token] if token in _DIGITS else float(token)
            power = 10 if token == "零" else power
    # 三万五 is 35,000.
    return total + section + digit * power / 10


@lru_cache(maxsize=4096)
def ranges(folded: str) -> tuple[Range, ...]:
    found: list[Range] = []
    last_end = 0
    for match in _QUANTITY.finditer(folded):
        kind, value = _amount(match)
        joined = found and re.fullmatch("[至到~-]| and | to ", folded[last_end : match.start()])
        if kind is None or folded[: match.start()].endswith(("近", "过去", "每", "上", "last ")):
            continue
        if joined and found[-1].kind in (kind, ""):
            found[-1] = Range(kind, found[-1].low, value)
        else:
            found.append(
                _bounded(kind, value, folded[: match.start()][-14:], folded[match.end() :])
            )
        last_end = match.end()
    return tuple(found)


def _amount(match: re.Match[str]) -> tuple[str | None, float]:
    if match["year"]:
        return "date", int(match["year"]) + int(match["month"] or 6) / 13 + int(
            match["day"] or 15
        ) / 420
    if match["metres"]:
        digits = "".join(str(_DIGITS.get(each, each)) for each in match["metres"][2:])
        return "length", 100 + int(digits.ljust(2, "0"))
    text, unit = match["number"][:20], match["unit"]
    kind, size = _UNITS.get("个月" if unit == "月" else unit, ("", 1.0))
    if match["sign"]:
        kind = "%" if match["sign"] == "百分之" else "money"
    if not kind and not text[0].isdigit() and (len(text) < 2 or text in _WORDS):
        return None, 0
    extra = (
        0.5
        if match["half"] or match["more"] == "半"
        else 0.1
        if match["over"] or match["more"]
        else 0
    )
    return kind, (number(text) + extra) * size


def _bounded(kind: str, value: float, before: str, after: str) -> Range:
    match = _AFTER.match(after) or _BEFORE.search(before)
    if match is None or (kind == "time" and re.match("[以之]?[前后]", after)):
        return Range(kind, value, value)
    way = match.lastgroup
    if match.groupdict().get("not"):
        way = {"least": "below", "above": "most", "below": "least", "most": "above"}.get(str(way))
    if kind == "等奖":
        way = "most" if way == "least" else "least"
    if way in ("least", "above"):
        return Range(kind, value + _TINY * (way == "above"), math.inf)
    return Range(kind, -math.inf, value - _TINY * (way != "most"))


def within(condition: str, statement: str, asked: bool = False) -> bool | None:
    """Whether the statement's amounts keep the condition's limits; None if they do not tell.

    Both are folded. A statement that is `asked` may name a limit of its own.
    """
    aged = "year" in statement + condition
    verdicts = [
        _keeps(limit, stated, asked)
        for limit in ranges(condition)
        for stated in ranges(statement)
        if _comparable(limit, stated) or (aged and {limit.kind, stated.kind} == {"age", "time"})
    ]
    told = [each for each in verdicts if each is not None]
    return all(told) if told else None


def _keeps(limit: Range, stated: Range, asked: bool) -> bool | None:
    exact = limit.low == limit.high
    # 三年学籍 asks for at least three years.
    if exact and limit.kind != "time":
        differs = False if limit.kind in ("date", "等奖") and not asked else None
        return stated == limit or differs
    high = math.inf if exact else limit.high
    # Of oneself, 满了两年 says two years and 排前一半 says about halfway.
    ends = [end for end in (stated.low, stated.high) if math.isfinite(end)]
    told_exactly = not asked and all(round(end, 4) == round(end, 8) for end in ends)
    bottom, top = (min(ends), max(ends)) if told_exactly else (stated.low, stated.high)
    if limit.low <= bottom and top <= high:
        return True
    return False if top < limit.low or bottom > high else None


def _comparable(limit: Range, stated: Range) -> bool:
    """A bare number is taken for the other's unit if it is of the same order."""
    if limit.kind == stated.kind or (limit.kind and stated.kind):
        return limit.kind == stated.kind
    one, other = (next(v for v in (r.low, r.high) if math.isfinite(v)) for r in (limit, stated))
    return one / 6 <= other <= one * 6 and "date" not in (limit.kind, stated.kind)


def names_other_grade(condition: str, statement: str) -> bool:
    """英语四级 says nothing of 英语六级, however alike they read."""
    wanted, stated = (
        {own for own in ranges(t) if own.kind == "级"} for t in (condition, statement)
    )
    return bool(wanted and stated) and not (wanted & stated or has_limit(condition))


def has_limit(folded: str) -> bool:
    return any(each.low != each.high for each in ranges(folded))


def relaxed(condition: str, waiver: str) -> str:
    """`condition` with the number that 放宽至 names, or "" if it names none."""
    new = re.search(r"放宽[至到为]\D{0,4}(\d+(?:\.\d+)?)", waiver)
    old = list(re.finditer(r"\d+(?:\.\d+)?", condition))
    return condition[: old[-1].start()] + new[1] + condition[old[-1].end() :] if new and old else ""
