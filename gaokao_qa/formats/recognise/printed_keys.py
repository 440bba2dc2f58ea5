"""From a key as printed, beside a question or inside its stem, to a key as the bank holds it."""

import re

from gaokao_qa.exam import ALTERNATIVE
from gaokao_qa.formats.lines import Line, join
from gaokao_qa.formats.recognise.vocabulary import (
    BLANK,
    CIRCLED,
    EMPTY_BRACKETS,
    LETTERS,
    POINTS,
    TRUTH,
    letters,
    narrow,
    squeezed,
    truth,
)

HIDDEN = "（ ）"

_AFTER_KEY = r"[)\]】]?(?:\s*\(\d+分\))?[\s。.,;:]*(?:解析\s+)?"
_LETTER_KEY = re.compile(
    rf"(?:\(\d+分\)\s*)?(?:答案?:?|故?选)?\s*[(\[【]?\s*({LETTERS}(?![A-Za-z项])|[A-Z]$|[a-k]+$){_AFTER_KEY}"
)
_TRUTH_KEY = re.compile(rf"\(?\s*({TRUTH}|[AB])(?=$|[\s。.,;:()]){_AFTER_KEY}")
_CONCLUSION = re.compile(
    rf"(?:故|所以|因此|综上|本题)[,本此该题正确的答案应当项]{{0,8}}(?:选择?|为|是)[ :]*({LETTERS})"
    r"(?![A-Za-z])(?=项?(?:[。.;]|\s*$|\s))|(?:选择答案|答案[为是选]) ?:?([A-K]+)(?=[。.]|$)"
    r"|\A选([A-K]+)(?=[\s。.]|$)",
    re.M,
)
_IN_STEM = r"[(\[【]\s*+({0})\s*+[)\]】]|(?<!_)_++\s*+({0})\s*+_++"
_LETTERS_IN_STEM = re.compile(_IN_STEM.format(rf"{LETTERS}|[A-K](?:\.[A-K])+|(?<= )[a-h]+(?= )"))
_TRUTH_IN_STEM = re.compile(_IN_STEM.format(TRUTH))
_LETTERS_AFTER_STEM = re.compile(rf"(?<=[)。?:\s])({LETTERS})$")
_TRUTH_AFTER_STEM = re.compile(r"(?<=[)。\s])(正确|错误|[对错√×✓✗])$")
_STATED = [
    re.compile(rf"{opening}([^【]+)")
    for opening in (r"故答案[为是]:?\s*", r"\n答:", "【解答】(?:解:)?")
]
_VERDICT = re.compile(rf"(?:(?<=。)\s*\(\s*+(?:{TRUTH})\s*+\)|\(\s*+[√×✓✗]\s*+\))[。.]?")
_BLANK_LABEL = re.compile(rf"(?:^|(?<=\s))(?:[{CIRCLED}]|\(\d+\))\.\s")
_MARKS = re.compile(r"[（(]\d+(?:\.5)?分[)）]")
_SEPARATORS = [
    re.compile(pattern)
    for pattern in (
        rf"[{CIRCLED}]|[(（]\d+[)）]|第[一二三四五六七八九十\d]+空[:：]?",
        r"\n",
        r"\s{2,}|[\t\n\u3000]",
        r"[;；\n]",
        r"\|",
        r"[;；,，\n]",
        r"[;；,，、\s]",
    )
]


def letter_key(printed: Line, options: list[str]) -> tuple[str | None, Line]:
    """The letters that a choice question's key begins with or spells out, and the rest of it."""
    text = narrow(printed.text)
    same = [
        at
        for at, option in enumerate(options)
        if narrow(option).strip("。. ") == text.strip("。. ")
    ]
    if (match := _LETTER_KEY.match(text)) and not (same and not match[1].isupper()):
        rest = printed.cut(match.end()).strip()
        key = letters(match[1])
        repeats = len(key) == 1 and squeezed(rest.text) in map(squeezed, options)
        # More letters, parted in a way that is not foreseen: "A|C", "A.C".
        if not repeats and re.fullmatch(r"(?:\W*+[A-K])+\W*", narrow(rest.text)):
            return letters(key + narrow(rest.text)), Line()
        return key, Line() if repeats else rest
    if not same and truth(text):
        same = [at for at, option in enumerate(options) if truth(option) == truth(text)]
    return (chr(ord("A") + same[0]), Line()) if len(same) == 1 else (None, printed)


def truth_key(printed: Line) -> tuple[str | None, Line]:
    if not (match := _TRUTH_KEY.match(narrow(printed.text))):
        return None, printed
    return truth({"A": "T", "B": "F"}.get(match[1], match[1])), printed.cut(match.end()).strip()


def concluded(explanation: str) -> str | None:
    """The letters that an explanation ends up with, as in 故选B."""
    found = {letters("".join(each)) for each in _CONCLUSION.findall(narrow(explanation))}
    return found.pop() if len(found) == 1 else None


def stated_answer(explanation: Line) -> Line:
    """Some publishers print no key, only a solution that closes with 故答案为."""
    text = narrow(explanation.text)
    found = next(filter(None, (pattern.search(text) for pattern in _STATED)), None)
    return explanation.cut(*found.span(1)).strip(" \n．。") if found else Line()


def take_letters(stem: Line, count: int) -> tuple[str | None, Line]:
    """The key printed inside a choice question's stem, and the stem without it."""
    text = narrow(stem.text)
    last = chr(ord("A") + count - 1)
    found = [m for m in _LETTERS_IN_STEM.finditer(text) if letters(m[1] or m[2])[-1] <= last]
    if found and EMPTY_BRACKETS.search(text):
        # The key may follow a stem that keeps its own brackets empty.
        if found[-1].end() == len(text) and re.search(
            r"[)。?]\s*$", text[: found[-1].start()][-9:]
        ):
            return letters(found[-1][0]), stem.cut(0, found[-1].start()).strip()
    elif found:
        # Of several, those that are padded or stand last are keys; "点(A)" is a label.
        padded = [m for m in found if " " in m[0]]
        found = padded or found[-1:]
        return letters("".join(m[1] or m[2] for m in found)), _hidden(stem, found)
    for mark in stem.marks:
        inside = text[mark.start : mark.end]
        if re.fullmatch(rf"\s+{LETTERS}\s+", inside) and letters(inside)[-1] <= last:
            return letters(inside), stem.splice(mark.start, mark.end, "______")
    after = _LETTERS_AFTER_STEM.search(text[-30:])
    if (
        after
        and letters(after[1])[-1] <= last
        and re.search(r"[)。?:]\s*$", text[: -len(after[1])][-20:])
    ):
        return letters(after[1]), stem.cut(0, len(text) - len(after[1])).strip()
    return None, stem


def take_truth(stem: Line, expected: bool) -> tuple[str | None, Line]:
    """The same for a statement to judge. Unless one is `expected`, only a tick or cross counts."""
    text = narrow(stem.text)
    for match in _TRUTH_IN_STEM.finditer(text):
        word = match[1] or match[2]
        at_edge = not match.start() or not text[match.end() :].strip("。. ")
        if at_edge and (expected or not (word.isascii() or word in "是否")):
            return truth(word), _hidden(stem, [match])
    if after := _TRUTH_AFTER_STEM.search(text[-4:]):
        return truth(after[1]), stem.cut(0, len(text) - len(after[1])).strip()
    return None, stem


def part_at_verdict(stem: Line) -> tuple[Line, Line]:
    """A statement up to its (×), and the correction or source that follows."""
    verdict = _VERDICT.search(narrow(stem.text), 4)
    return (
        (stem.cut(0, verdict.end()), stem.cut(verdict.end()).strip()) if verdict else (stem, Line())
    )


def take_fillings(stem: Line) -> tuple[list[Line], Line]:
    """The words already filled into a fill-in question, and the stem with blanks for them."""
    text = narrow(stem.text)
    spans = [(m.start, m.end) for m in stem.marks if m.style == "underline"]
    spans = spans or [
        m.span() for m in re.finditer(r"(?<!_)_++[^_\s,。、;][^_,。、;]{0,30}_++", text)
    ]
    if BLANK.search(text) and (not spans or re.search(r"_{4}", text)):
        return [], stem
    if not spans and not EMPTY_BRACKETS.search(text) and not re.search(r"\S {3,}\S", text):
        spans = [
            m.span()
            for m in re.finditer(r"\((?![a-z]|[填选每写用均])[^()《》]{1,30}\)", text)
            if not POINTS.match(m[0])
        ]
    keys = [Line(stem.text[start:end].strip("_()（） \u3000\u00a0")) for start, end in spans]
    if not all(key.text for key in keys):
        return [], stem
    for start, end in reversed(spans):
        stem = stem.splice(start, end, "______")
    return keys, stem


def without_answers(stem: Line, answer: str) -> Line:
    """Blank again the underlined gaps that a teacher's copy has filled with the answer."""
    for mark in reversed(stem.marks):
        inside = stem.text[mark.start : mark.end]
        padded = inside[0].isspace() and inside[-1].isspace()
        if mark.style == "underline" and padded and inside.strip() and inside.strip() in answer:
            stem = stem.splice(mark.start, mark.end, "______")
    return stem


def _hidden(stem: Line, matches: list[re.Match[str]]) -> Line:
    for match in reversed(matches):
        stem = stem.splice(match.start(), match.end(), HIDDEN if match[1] else "______")
    return stem


def numbered_blanks(printed: Line, count: int) -> list[Line]:
    """The key of each of `count` blanks or, if it does not part that way, the key whole."""
    labels = list(_BLANK_LABEL.finditer(narrow(printed.text)))
    if labels and not labels[0].start():
        ends = [*(label.start() for label in labels[1:]), None]
        return [printed.cut(a.end(), b).strip() for a, b in zip(labels, ends, strict=True)]
    for separator in _SEPARATORS if count > 1 else ():
        parts = [part.strip(" \t\n\u3000;；,，.．、。") for part in printed.split_at(separator)]
        if len(parts := [part for part in parts if part.text]) == count:
            return parts
    return [printed]


def cloze_key(printed: Line, count: int) -> Line:
    keys = []
    for key in numbered_blanks(join(printed.split_at(_MARKS), ""), count):
        key = join(join(key.strip(" \t\n；;").split("\n"), " ").split("##"), ALTERNATIVE)
        # The first letter is given: (f)ills.
        if given := re.fullmatch(r"\(([A-Za-z])\)([a-z]+)", key.text):
            key = Line(f"{given[1]}{given[2]}{ALTERNATIVE}{given[2]}")
        keys.append(key)
    return join(keys)
