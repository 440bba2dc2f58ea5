"""Put what a person says into a rule's own words: 挂了 as 不及格, 爸妈 as 家长."""

import re
from functools import cache, partial
from pathlib import Path

from gaokao_qa.text.fold import fold

# Folded text has no line breaks, so one can mark where a replacement begins.
_SEAMS = {"是\n(?=不?是)": "", "没\n(?=不)": "没有", "\n": ""}


@cache
def _table() -> list[tuple[re.Pattern[str], re.Pattern[str], str]]:
    lines = Path(__file__).with_name("everyday.txt").read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return [(re.compile(formal), re.compile(said), becomes) for formal, said, becomes in rows]


def in_words_of(conditions: str, scenario: str) -> str:
    """The scenario, folded. Words that the conditions use themselves are left alone."""
    conditions, scenario = fold(conditions), fold(scenario)
    for formal, said, becomes in _table():
        if own := formal.search(conditions):
            scenario = said.sub(partial(_reworded, conditions, becomes, own[0]), scenario)
            for seam, closed in _SEAMS.items():
                scenario = re.sub(seam, closed, scenario)
    return scenario


def _reworded(conditions: str, becomes: str, formal: str, match: re.Match[str]) -> str:
    # One who is not 汉族 must not be denied twice.
    denied = re.search("[不没未][有是]?$", match.string[: match.start()][-2:])
    if (len(match[0]) > 1 and match[0] in conditions) or (denied and becomes[0] in "不没"):
        return match[0]
    return "\n" + match.expand(becomes).replace("{}", formal)
