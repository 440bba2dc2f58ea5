"""Where things begin that no number announces: unnumbered questions and shared material."""

import re
from collections.abc import Iterator

from gaokao_qa.formats.recognise.tokens import NOTES, RANGE, Token, starts_options
from gaokao_qa.formats.recognise.vocabulary import (
    ASKS,
    CIRCLED,
    EMPTY_BRACKETS,
    LETTERS,
    MATERIAL_LABEL,
    TRUTH,
    named_kind,
)

_SHORT_KEY = re.compile(rf" ?(?:{LETTERS}|{TRUTH})[。.]?")
_CONTINUES_STEM = re.compile(rf"[{CIRCLED}—–]|\[图\]$|.* \| ")
_ANNOUNCES = re.compile(r"下[面列表图文]|以下|如下|阅读|根据|结合|链接|仿照|:$")
_CHOSEN = re.compile(r"故(?:本题)?(?:选|答案[为是选]):? ?[A-H]+ ?项?[。.]?$")
_CONCLUDES = re.compile(r"故(?:本题|答案)?(?:应?[选填]|答案[为是])|排除.{0,6}$")


def mark_starts(tokens: list[Token]) -> None:
    for chunk, question_next in _chunks(tokens):
        if chunk[0].look == "heading" and not question_next:
            _mark_one_liners(chunk)
    for chunk, _ in _chunks(tokens):
        _mark_unnumbered(chunk)
    chunks = list(_chunks(tokens))
    for chunk, _ in chunks:
        _mark_bare_explanation(chunk)
    for (chunk, question_next), (following, _) in zip(
        chunks, [*chunks[1:], ([], False)], strict=False
    ):
        shared = not any(token.look == "answer" and token.number == 0 for token in following[:8])
        _mark_material(chunk, question_next, shared)


def _chunks(tokens: list[Token]) -> Iterator[tuple[list[Token], bool]]:
    """The lines from each heading or question to the next, and whether that is a question."""
    chunk: list[Token] = []
    for token in tokens:
        if chunk and (token.look == "heading" or token.opens == "question"):
            yield chunk, token.opens == "question"
            chunk = []
        chunk.append(token)
    if chunk:
        yield chunk, False


def _mark_one_liners(chunk: list[Token]) -> None:
    """Under 判断题 or 填空题 with no numbers, each line with a gap is a question."""
    kind = named_kind(chunk[0].text)
    if kind in ("true_false", "cloze") and not any(t.blanks or t.look == "option" for t in chunk):
        for token in chunk:
            if token.look == "text" and re.search(rf"\( *(?:{TRUTH})? *\)|__", token.text):
                token.opens, token.number = "question", 0


def _answer_follows(chunk: list[Token], index: int) -> bool:
    for token in chunk[index + 1 : index + 30]:
        if token.look in NOTES or (token.look == "option" and token.label == "A"):
            return token.look == "answer"
    return False


def _mark_unnumbered(chunk: list[Token]) -> None:
    if any(token.blanks for token in chunk):
        return
    numbered = in_question = chunk[0].opens == "question"
    has_options = answered = False
    # The earliest line that a new stem could start on, and whether all from there belongs to it.
    floor = int(in_question or chunk[0].look == "heading")
    whole = False
    sub, next_sub = 0, None
    for index, token in enumerate(chunk):
        stem_end = None
        if token.look == "sub" and token.number == sub + 1:
            if answered:
                next_sub = token if sub else None
            else:
                sub, has_options = sub + 1, False
        if token.look == "answer" and not token.keys and not token.number:
            if answered and next_sub:
                next_sub.opens, sub, next_sub = "body", sub + 1, None
            elif not in_question:
                stem_end, whole = index, chunk[0].look == "heading"
            elif answered and (not numbered or ASKS.search(chunk[index - 1].text)):
                stem_end = index
        elif token.look == "option" and starts_options(chunk, index):
            asked = index > floor and bool(re.search(r"\(\s*+\)|\?$|__", chunk[index - 1].text))
            keyed = index > floor and bool(re.search(rf"\( *{LETTERS} *\)", chunk[index - 1].text))
            follows = _answer_follows(chunk, index)
            if answered:
                stem_end = index if follows and not next_sub else None
            elif has_options or not in_question:
                nested = in_question and "填" in chunk[index - 1].text and not follows
                stem_end = index if (follows or asked or keyed) and not nested else None
            has_options = True
        if stem_end is not None and stem_end > floor:
            start = floor if whole else stem_end - 1
            while start > floor and _CONTINUES_STEM.match(chunk[start].text):
                start -= 1
            while start < stem_end - 1 and chunk[start].look == "lead":
                start += 1
            first = chunk[start]
            if first.look != "number":
                first.number = first.start = 0
            first.opens = "question"
            in_question, numbered, answered, has_options, sub = True, False, False, True, 0
        if token.look in NOTES or token.look == "option":
            floor = index + 1 if in_question else floor
            whole = token.look == "answer" and bool(_SHORT_KEY.fullmatch(token.text, token.start))
            answered = answered or token.look == "answer"


def _mark_bare_explanation(chunk: list[Token]) -> None:
    """Text after the options that ends in 故选B is an explanation, label or no label."""
    if chunk[0].opens != "question":
        return
    for end, token in enumerate(chunk):
        if token.look in NOTES:
            return
        if end and _CHOSEN.search(token.text[-20:]):
            rows = [at for at in range(end) if _holds_option(chunk, at)]
            first_list = [
                at for at, row in enumerate(rows) if re.search(r"D[.、]", chunk[row].text)
            ]
            last = rows[first_list[0]] if first_list else rows[-1] if rows else None
            if last is not None:
                first = chunk[_after_options(chunk[: end + 1], last, last + 1) or end]
                first.look, first.label, first.start, first.number = "explanation", "解析", 0, 0
            return


def _mark_material(chunk: list[Token], question_next: bool, shared: bool) -> None:
    """Mark the line at which a question, or its notes, gives way to material for later ones."""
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
            first = _after_options(chunk[:index], start) if in_body else _after_notes(chunk[:index])
            start = index if first is None else first
            chunk[start].opens, in_body = "material", False
    if not question_next:
        return
    if in_body:
        first = _after_options(chunk, start) or _after_open_stem(chunk)
    else:
        first = _after_notes(chunk) if chunk[start].look in NOTES and shared else None
    if first is not None and _is_substantial(chunk[first:]):
        chunk[first].opens = "material"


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
    asks = closes and _after_options(chunk, 0) is None
    return question_next and not lone_stem and not asks


def _is_passage(chunk: list[Token], index: int) -> bool:
    plural = RANGE.search(chunk[index].text) or re.search("[小各]题", chunk[index].text)
    return bool(plural) and "上面" not in chunk[index].text


def _after_options(chunk: list[Token], start: int, stop: int | None = None) -> int | None:
    last = max(
        (i for i in range(start, stop or len(chunk)) if _holds_option(chunk, i)), default=None
    )
    if last is None or any(token.look == "sub" for token in chunk[last + 1 :]):
        return None
    index = last + 1
    while index < len(chunk) and (
        runs_on(chunk[index - 1].text, chunk[index].text) or chunk[index].text == "[图]"
    ):
        index += 1
    return index if index < len(chunk) else None


def _holds_option(chunk: list[Token], index: int) -> bool:
    token = chunk[index]
    if token.look == "option" and token.label > "A":
        return token.text[1:2] in ".、)BCD"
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
        if closed or (token.look == "answer" and _SHORT_KEY.fullmatch(token.text, token.start)):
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
