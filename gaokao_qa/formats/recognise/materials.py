"""Where a question, or its notes, gives way to material for later questions."""

import re

from gaokao_qa.formats.recognise.tokens import NOTES, RANGE, Token, starts_options
from gaokao_qa.formats.recognise.vocabulary import (
    ACTIVITY_LABEL,
    EMPTY_BRACKETS,
    LETTERS,
    MATERIAL_LABEL,
    TRUTH,
)

SHORT_KEY = re.compile(rf" ?(?:{LETTERS}|{TRUTH})[。.]?")
_ANNOUNCES = re.compile(r"下[面列表图文]|以下|如下|阅读|根据|结合|链接|仿照|:$")
_CONCLUDES = re.compile(r"故(?:本题|答案)?(?:应?[选填]|答案[为是])|排除.{0,6}$")


def mark_material(chunk: list[Token], question_next: bool, shared: bool) -> None:
    in_body = chunk[0].opens == "question"
    start = 0
    for index, token in enumerate(chunk):
        if token.opens == "body":
            in_body, start = True, index
        elif token.look in NOTES:
            in_body, start = False, index
        elif token.look == "lead" and index and _leads_on(chunk, index, in_body, question_next):
            token.opens, in_body, start = "material", False, index
        elif token.blanks and index and (in_body or chunk[start].look in NOTES):
            first = after_options(chunk[:index], start) if in_body else _after_notes(chunk[:index])
            start = index if first is None else first
            chunk[start].opens, in_body = "material", False
    if not question_next:
        return
    if (first := _next_activity(chunk, start)) is not None and (
        in_body or chunk[start].look in NOTES
    ):
        chunk[first].opens = "material"
        return
    if in_body:
        first = after_options(chunk, start) or _after_open_stem(chunk)
    else:
        first = _after_notes(chunk) if chunk[start].look in NOTES and shared else None
    if first is not None and _is_substantial(chunk[first:]):
        chunk[first].opens = "material"


def _next_activity(chunk: list[Token], start: int) -> int | None:
    """A line such as 【活动二】, unless the activities are parts of this one question."""
    found = [at for at, token in enumerate(chunk) if ACTIVITY_LABEL.match(token.text)]
    if len(found) != 1 or found[0] <= start or chunk[found[0]].look not in ("text", "lead"):
        return None
    rest = chunk[found[0] :]
    is_own = re.search("[一1]", rest[0].text[:4]) or any(t.look in ("sub", "option") for t in rest)
    return None if is_own else found[0]


def _leads_on(chunk: list[Token], index: int, in_body: bool, question_next: bool) -> bool:
    """Whether a line such as 阅读下面的文字 introduces questions that are still to come."""
    for token in chunk[index + 1 : index + 200]:
        if token.blanks:
            return True
        if token.look in NOTES or (
            in_body and token.look == "sub" and not _is_passage(chunk, index)
        ):
            return False
    lone_stem = in_body and index == 1 and len(chunk[0].text) - chunk[0].start < 8
    # 根据材料，回答问题 may also be how an open question ends.
    closes = in_body and index == len(chunk) - 1 and not _is_passage(chunk, index)
    asks = closes and after_options(chunk, 0) is None
    return question_next and not lone_stem and not asks


def _is_passage(chunk: list[Token], index: int) -> bool:
    plural = RANGE.search(chunk[index].text) or re.search("[小各]题", chunk[index].text)
    return bool(plural) and "上面" not in chunk[index].text


def after_options(chunk: list[Token], start: int, stop: int | None = None) -> int | None:
    last = max(
        (i for i in range(start, stop or len(chunk)) if holds_option(chunk, i)), default=None
    )
    if last is None or any(token.look == "sub" for token in chunk[last + 1 :]):
        return None
    index = last + 1
    while index < len(chunk) and (
        runs_on(chunk[index - 1].text, chunk[index].text) or chunk[index].text == "[图]"
    ):
        index += 1
    return index if index < len(chunk) else None


def holds_option(chunk: list[Token], index: int) -> bool:
    token = chunk[index]
    if token.look == "option" and token.label > "A":
        lost_its_dot = token.text[1:2] == " " and chunk[index - 1].look == "option"
        return lost_its_dot or token.text[1:2] in ".、)BCD"
    in_row = token.look == "option" or starts_options(chunk, index)
    return in_row and bool(re.search(r"[B-H][.、]", token.text))


def runs_on(line: str, following: str) -> bool:
    """Whether `following` is the rest of an option that was broken at the page's edge."""
    if MATERIAL_LABEL.match(following) or "\t" in line or re.search(r"\s[B-H][.、]", line):
        return False
    full = len(line) >= 28 and (not line.isascii() or following[:1].islower())
    return full and line[-1] not in '。.?!”")' and len(following) <= len(line) + 5


def _after_open_stem(chunk: list[Token]) -> int | None:
    """A titled text after a finished question that did not announce it."""
    if len(chunk) < 3 or _ANNOUNCES.search(chunk[0].text) or chunk[0].text[-1] not in "。?)":
        return None
    if any(token.look in ("sub", "option") for token in chunk):
        return None
    titled = re.fullmatch(r"[^\W_]{2,10}", chunk[1].text) and len(chunk[2].text) > 50
    return 1 if titled or MATERIAL_LABEL.match(chunk[1].text) else None


def _after_notes(chunk: list[Token]) -> int | None:
    """The line after an explanation's closing words, or after a bare key."""
    for index in range(len(chunk) - 1, -1, -1):
        token = chunk[index]
        closed = token.keys or token.look == "property" or _CONCLUDES.search(token.text[-30:])
        if closed or (token.look == "answer" and SHORT_KEY.fullmatch(token.text, token.start)):
            rest = chunk[index + 1 :]
            aside = rest and re.match(r"参考译文|译文|点评|点睛|考点|示例|[A-D]|本题", rest[0].text)
            english = rest and rest[0].text[:12].isascii()
            return index + 1 if rest and (english or not aside) else None
        if token.look in NOTES:
            break
    return None


def _is_substantial(tokens: list[Token]) -> bool:
    if EMPTY_BRACKETS.search(tokens[0].text[-6:]) or all(" | " in token.text for token in tokens):
        return False
    return sum(len(token.text) for token in tokens) >= 60 or bool(
        MATERIAL_LABEL.match(tokens[0].text)
    )
