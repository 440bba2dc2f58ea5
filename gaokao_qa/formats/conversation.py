"""A conversation as people type it: 甲：… 乙：…, on one line or many, or just a turn a line."""

import re
from collections import Counter
from typing import NamedTuple

from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Turn
from gaokao_qa.text.fold import fold

LONGEST = 200_000

# These are matched in folded text, where colons and brackets are narrow.
_NAME = r"[^\W\d_][\w·]{0,7}(?: [a-z]{1,12})?"
_ASIDE = r"(?: ?\([^()\n]{0,20}\))?"
_COLON = r" {0,3}[:︰∶](?!//|(?<=\d:)\d)"
_LABEL = re.compile(
    rf"(?:(?P<opens>^ {{0,40}}(?:\(?\d{{1,3}}[.、)] ?|[-*>]+ ?)?)|(?<=[ .!?;。…\")~]))"
    rf"(?:\*{{0,2}}(?P<name>{_NAME})\*{{0,2}}{_ASIDE}{_COLON}(?:\*\*)?|【(?P<boxed>{_NAME})】:?)"
    rf"|(?P<glued>[甲乙丙丁男女]):",
    re.M,
)
_USUAL = re.compile(
    r"[甲乙丙丁男女问答师生我你a-dqmw]|[男女][的生士]|老师|学生|同学|家长|顾客|客服|用户"
)
# What stands before a colon inside a speech.
_NO_NAME = re.compile(
    r".*(?:[说是有]|分为|[说问答喊叫写]道|如下|比如|例如|包括|注意|提示|时间|地点|地址|电话|原因|要求|网址|备注)"
    r"|第.{1,3}|注|ps|场景|情景|标题"
)
_TO_FILL = re.compile(r"[\s_()]*_[\s_()\d.?。]*|\(\s*\)")


class Placed(NamedTuple):
    turn: Turn
    # Where the turn's text starts in what was typed.
    start: int


def parse_conversation(text: str) -> list[Turn]:
    """A turn that is only a blank, such as 乙：____, is an empty one."""
    return [
        Turn(turn.speaker, "") if _TO_FILL.fullmatch(fold(turn.text[:200])) else turn
        for turn, _ in placed_turns(text)
    ]


def placed_turns(text: str) -> list[Placed]:
    """A line without a name goes on from the one before, unless no line has a name."""
    if len(text) > LONGEST:
        raise GaokaoError("dialogue.too_long", limit=LONGEST)
    labels = _labels("\n".join(map(fold, re.split("[\r\n]", text.replace("\ufeff", " ")))))
    opening = text[: labels[0].start()] if labels else text
    placed = [
        Placed(Turn("", line[0].rstrip()), line.start())
        for line in re.finditer(r"[^\s\ufeff][^\r\n]*", opening)
    ]
    ends = [*(label.start() for label in labels[1:]), len(text)]
    for label, end in zip(labels, ends, strict=False):
        said = text[label.end() : end]
        name = text[slice(*label.span(label.lastgroup or 0))]
        placed.append(Placed(Turn(name, said.strip()), end - len(said.lstrip())))
    return placed


def _labels(folded: str) -> list[re.Match[str]]:
    found = [(each, each[each.lastgroup or 0]) for each in _LABEL.finditer(folded)]
    counts = Counter(name for _, name in found)
    lines = Counter(name for each, name in found if each["opens"] is not None)
    found = [
        (each, name) for each, name in found if lines[name] > 1 or not _NO_NAME.fullmatch(name)
    ]
    opening = [name for each, name in found if each["opens"] is not None]
    known = set(opening)
    # Where each speaker has a line of their own, a new name inside a line is no speaker.
    run_on = len(opening) == 1
    return [
        each
        for each, name in found
        if name in known
        or (run_on and not each["glued"])
        or (_USUAL.fullmatch(name) and (opening or counts[name] > 1 or not each["glued"]))
    ]
