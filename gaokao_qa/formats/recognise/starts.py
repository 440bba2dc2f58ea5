"""Where things begin that no number announces: unnumbered questions and shared material."""

import re
from collections.abc import Iterator

from gaokao_qa.formats.recognise.materials import (
    SHORT_KEY,
    after_options,
    holds_option,
    mark_material,
)
from gaokao_qa.formats.recognise.tokens import NOTES, Token, starts_options
from gaokao_qa.formats.recognise.vocabulary import (
    ASKS,
    CIRCLED,
    LETTERS,
    TRUTH,
    named_kind,
)

_CONTINUES_STEM = re.compile(rf"[{CIRCLED}—–]|\[图\]$|.* \| ")
_CHOSEN = re.compile(r"故(?:本题)?(?:选|答案[为是选]):? ?[A-H]+ ?项?[。.]?$")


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
        mark_material(chunk, question_next, shared)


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
            whole = token.look == "answer" and bool(SHORT_KEY.fullmatch(token.text, token.start))
            answered = answered or token.look == "answer"


def _mark_bare_explanation(chunk: list[Token]) -> None:
    """Text after the options that ends in 故选B is an explanation, label or no label."""
    if chunk[0].opens != "question":
        return
    for end, token in enumerate(chunk):
        if token.look in NOTES:
            return
        if end and _CHOSEN.search(token.text[-20:]):
            rows = [at for at in range(end) if holds_option(chunk, at)]
            first_list = [
                at for at, row in enumerate(rows) if re.search(r"D[.、]", chunk[row].text)
            ]
            last = rows[first_list[0]] if first_list else rows[-1] if rows else None
            if last is not None:
                first = chunk[after_options(chunk[: end + 1], last, last + 1) or end]
                first.look, first.label, first.start, first.number = "explanation", "解析", 0, 0
            return
