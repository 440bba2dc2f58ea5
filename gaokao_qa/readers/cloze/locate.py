"""Find the blanks that a question asks about, in its passage or in its own stem."""

import operator
import re
from dataclasses import dataclass
from itertools import takewhile

from gaokao_qa.exam import Question
from gaokao_qa.text.blanks import Blank, find_blanks, plain_label
from gaokao_qa.text.sentences import Span

MAX_BLANKS = 50
SHORTEST_SENTENCE = 7
FILLING = re.compile("填入|填在|填写|填到|填进|应填|可填|选填|选词|填空|横线|空格|空白处|空缺|衔接")
_POINTS_AT = re.compile(r"([①-⑳甲乙丙丁]|\d+)[\s_＿)）】]*[处空]|第\s*(\d+)\s*个?空")
ASKS = re.compile("[?？]|什么|哪|谁|多少|为何|如何|怎|何[时地人处]|几[个年月岁次]")
_EXAM_STEM = re.compile(f"下列|以下|一项|正确|{ASKS.pattern}|{FILLING.pattern}")
_PART_BREAK = re.compile(r"[\s，,、；;/…]+")


@dataclass(frozen=True)
class Gaps:
    """`text` is the passage, then the stem if the blanks stand there."""

    text: str
    passage_end: int
    asked: list[Span]
    others: list[Span]


def locate(question: Question) -> Gaps | None:
    """None if the question is not about filling a blank."""
    stem, passage = question.stem, question.passage.text if question.passage else ""
    in_stem = find_blanks(stem)
    if any(not blank.bracket for blank in in_stem):
        in_stem = [blank for blank in in_stem if not blank.bracket]
    elif question.options and (question.number or _EXAM_STEM.search(stem)):
        # In an exam, brackets that close a line are where the key goes.
        in_stem = [b for b in in_stem if stem[b.end :].partition("\n")[0].strip(" 。.．")]
    elif question.kind != "cloze" and ASKS.search(stem):
        in_stem = []
    instructs = bool(FILLING.search(stem)) or not stem.strip()
    if not (in_stem or instructs):
        return None
    in_passage = find_blanks(passage)
    in_passage = [blank for blank in in_passage if not blank.bracket] or in_passage

    if asked := _asked_in_passage(question, passage, in_stem, in_passage, instructs):
        apart = (
            b
            for b in in_passage
            if all(b.end <= x or y <= b.start for x, y in asked[: MAX_BLANKS + 1])
        )
        others = [(blank.start, blank.end) for blank in apart]
        return Gaps(passage, len(passage), asked, others)
    if not in_stem:
        return None
    shift = len(passage) + 1
    asked = [(blank.start + shift, blank.end + shift) for blank in in_stem]
    others = [(blank.start, blank.end) for blank in in_passage if not blank.bracket]
    return Gaps(f"{passage}\n{stem}", len(passage), asked, others)


def option_parts(options: list[str], blanks: int) -> list[list[str]] | None:
    """What each option puts in each blank, or None if the options do not divide that way."""
    parts = [
        [option.strip()] if blanks == 1 else _PART_BREAK.split(option.strip()) for option in options
    ]
    return parts if all(len(own) == blanks and all(own) for own in parts) else None


def are_sentences(options: list[str]) -> bool:
    """As against single words, or rows of words."""
    return any(len(part) >= SHORTEST_SENTENCE for option in options for part in option.split())


def _stands_alone(text: str, place: Span) -> bool:
    beside = text[: place[0]][-1:] + text[place[1] : place[1] + 1]
    return not any(map(str.isalpha, beside))


def _asked_in_passage(
    question: Question, passage: str, in_stem: list[Blank], in_passage: list[Blank], instructs: bool
) -> list[Span]:
    stem = question.stem
    labels = [plain_label(a or b) for a, b in _POINTS_AT.findall(stem)]
    labels = labels or [blank.label for blank in in_stem if blank.label]
    if not labels and question.kind == "choice":
        labels = [question.number]
    if labelled := [(b.start, b.end) for b in in_passage if b.label and b.label in labels]:
        return labelled
    if instructs and (pointed := _POINTS_AT.search(stem)) and passage.count(pointed[1] or " ") == 1:
        # The passage marks the place with the bare label.
        start = passage.index(pointed[1] or " ")
        return [(start, start + len(pointed[1] or " "))]
    if not in_stem:
        places = [(blank.start, blank.end) for blank in in_passage]
        if question.number and question.kind == "choice" and len(places) > 1:
            # One passage may serve a question on words and another on a whole clause.
            wanted = are_sentences(question.options)
            if not option_parts(question.options, len(places)):
                return [place for place in places if _stands_alone(passage, place) == wanted]
        return places

    def agreement(ours: Blank, theirs: Blank) -> int:
        before = stem[: ours.start][::-1], passage[max(0, theirs.start - 40) : theirs.start][::-1]
        after = stem[ours.end :], passage[theirs.end : theirs.end + 40]
        return sum(len([*takewhile(bool, map(operator.eq, *side))]) for side in (before, after))

    # The stem quotes the passage's own blanked sentence, as CMRC 2017's queries do.
    twins = []
    for blank in in_stem[:MAX_BLANKS] if in_passage else ():
        twin = max(in_passage, key=lambda other: agreement(blank, other))
        if agreement(blank, twin) >= min(4, len(stem) - (blank.end - blank.start)):
            twins.append((twin.start, twin.end))
    return twins if len(set(twins)) == len(in_stem) else []
