"""Comparing what a student wrote in blanks with the key."""

import re
import unicodedata

from gaokao_qa.exam import ALTERNATIVE, PICTURE, Question
from gaokao_qa.text import pinyin
from gaokao_qa.text.fold import fold

_BLANK = re.compile(r"[_＿]{2,}+ ?(?P<number>\d{1,3}) ?[_＿]++|[_＿]{2,}|▲|[(（]\s*[)）]")
_LISTED = re.compile(r"[_＿][\s》”]*(?:、|和|与|及)[\s《“]*[_＿]")
_ORDERED = re.compile("依次|分别|顺序|先后")
_ORDINAL = re.compile(r"^\s*(?:[①-⑳]|[(（]\d{1,2}[)）])\s*(?=[^\s①-⑳])")
_SEPARATORS = (r"[;；|]", r"\s+", r"[\s;；|,，、]+")
# What survives of spaces and punctuation: 1,2 is not 12, and "every day" is not "everyday".
_GAPS = (
    (re.compile(r"(?<=\d),(?=\d{3}(?!\d))"), ""),
    (re.compile(r"(?<=\d)(?:~|-+)(?=\d)"), "-"),
    (re.compile(r"(?<=\d)[\s,、;]+(?=\d)"), "¦"),
    (re.compile(r"(?<=[A-Za-z])'"), ""),
    (re.compile(r'(?<=[A-Za-z]{2})[-\s,、;.。!?:"…]+(?=[A-Za-z]{2})'), "¦"),
)
# Beside a figure these are notation: 3.14, -1, 1/2, 50%. In a formula, so are these others.
_NOTATION = re.compile(r"(?<=\d)[.:/](?=\d)|-(?=\s*\d)|[%‰]")
_FORMULA_NOTATION = re.compile(rf"{_NOTATION.pattern}|[-/*()\[\]]")
_FORMULA = re.compile(r"(?=.*[-+*/=<>^¦])(?!.*(?:[A-Za-z]{2}¦|[a-z]{4}))[ -~¦]+")
# In Chinese, or spelling out the sound of the character before it.
_REMARK = re.compile(
    r"[(（][^()（）]*[\u4e00-\u9fff][^()（）]*[)）]|(?<=[\u4e00-\u9fff])[(（][^\W\d]+[)）]"
)
_LONGEST_ANNOTATED = 300
_EXAMPLE = re.compile(
    r"^[\s(（【]*(?:略[\s。)）】]*$|示例|答案示例|例如|例[:：])|、[^、]+等[)）。]*$|不唯一|即可|言之[有成]理"
)
# Co is not CO and Aa is not AA, but a word is the same word in any case.
_CASE_MATTERS = re.compile(r"[a-z][A-Z]|(?<![A-Za-z])[A-Z][A-Za-z](?![A-Za-z¦])")


def count(question: Question) -> int:
    """How many boxes a student should be given."""
    # A numbered blank belongs to the question of that number, so several are one box.
    printed = sum(not found["number"] for found in _BLANK.finditer(question.stem))
    return max(printed, len(key_lines(question)), 1)


def goes_by_number(question: Question) -> bool:
    """Whether only its number says which blank of a text the question is about."""
    text = question.stem + (question.passage.text if question.passage else "")
    return any(found["number"] == question.number for found in _BLANK.finditer(text))


def may_be_reordered(question: Question, pieces: list[str]) -> bool:
    """Whether the key's answers were all given, in a list whose order may not matter."""
    listed = _LISTED.search(question.stem) and not _ORDERED.search(question.stem)
    keys = key_lines(question)
    return bool(listed) and all(any(matches(piece, key) for piece in pieces) for key in keys)


def key_lines(question: Question) -> list[str]:
    return [line for line in (question.answer or "").splitlines() if line.strip()]


def is_example(key: str) -> bool:
    """Whether the key only shows what an answer might be, so that no other is thereby wrong."""
    return PICTURE in key or _EXAMPLE.search(key) is not None


def split(response: str, expected: int) -> list[str] | None:
    """One piece a blank, also from a response typed on one line; None if there are too many."""
    lines = response.split("\n")
    if expected == 1:
        return [response]
    for separator in _SEPARATORS if len(lines) == 1 else ():
        pieces = re.split(separator, response.strip().rstrip(";；"))
        if len(pieces) == expected:
            return pieces
    if len(lines) == 1:
        lines = re.split(_SEPARATORS[0], response)
    return None if "".join(lines[expected:]).strip() else (lines + [""] * expected)[:expected]


def bare(text: str) -> str:
    """`text` without width, script, spaces or punctuation. Latin letters keep their case."""
    text = _ORDINAL.sub("", text)
    text = re.sub("[^①-⑳]+", lambda run: unicodedata.normalize("NFKC", run[0]), text)
    plain = "".join(
        own if own.isascii() and own.isalpha() else folded
        for own, folded in zip(text, fold(text), strict=True)
    )
    for pattern, replacement in _GAPS:
        plain = pattern.sub(replacement, plain)
    pattern = _FORMULA_NOTATION if _FORMULA.fullmatch(plain) else _NOTATION
    notation = {found.start() for found in pattern.finditer(plain)}
    kept = "".join(
        character
        for at, character in enumerate(plain)
        if at in notation or unicodedata.category(character)[0] not in "PZC"
    )
    # Where the punctuation is the answer, it counts.
    return kept or "".join(plain.split())


def matches(written: str, key: str) -> bool:
    ours = bare(written)
    return bool(ours) and any(
        ours == theirs if _CASE_MATTERS.search(theirs) else ours.lower() == theirs.lower()
        for theirs in _accepted(key)
    )


def miswritten(written: str, key: str) -> list[tuple[str, str]]:
    """别字: characters with the right sound in the place of others, as (written, expected)."""
    ours = bare(written)
    for theirs in _accepted(key):
        if len(ours) == len(theirs):
            slips = [pair for pair in zip(ours, theirs, strict=True) if pair[0] != pair[1]]
            alike = [pair for pair in slips if pinyin.sound_alike(*pair)]
            # A chance likeness in a different answer is no 别字.
            if alike and len(slips) - len(alike) <= len(theirs) // 4:
                return alike
    return []


def _accepted(key: str) -> list[str]:
    """The key, its alternatives, and each with and without a remark in brackets."""
    forms = []
    for form in [*key.split(ALTERNATIVE), key]:
        forms.append(form)
        if len(form) > _LONGEST_ANNOTATED:
            continue
        if aside := re.fullmatch(r"(.+?)\s*[(（](?:或者?|也可)[:：]?(.+)[)）]\W*", form):
            forms += [aside[1], *re.split("[、，或]", aside[2].removesuffix("等"))]
        else:
            forms.append(_REMARK.sub("", form))
        if re.fullmatch(r"[^\W\d]{2,}(?:\s*/\s*[^\W\d]{2,})+", form):
            forms += form.split("/")
    return list(dict.fromkeys(filter(None, map(bare, forms))))
