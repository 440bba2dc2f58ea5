"""What plain wording says of a rule, beside the conditions that the network marks."""

import re
from dataclasses import replace
from itertools import pairwise

from gaokao_qa.readers.rules.logic import Clause, Group, Leaf, Logic, leaves
from gaokao_qa.readers.rules.overlap import is_chinese, terms, topic_terms
from gaokao_qa.readers.rules.piece import Piece
from gaokao_qa.readers.rules.quantities import has_limit, number, relaxed
from gaokao_qa.readers.rules.rule import Rule
from gaokao_qa.text.fold import fold

_REFUSAL = re.compile(
    "(?<!会不)(?<!能不)(?<!可不)(?:被?取消|失去|丧失|被拒|被禁止|停发|终止|撤销|(?<!能)不能)|会不会被"
)
_DUTY = re.compile("(?:需要?|要|必须|得|用)(?:再|去)?(?:交|缴|付|支付|参加|考|买|修|上)")
_LIFTS = re.compile("免[交缴收费考试修除征票予]|无需|不[需必用交缴]")
_IMPOSES = re.compile("(?:(?<![无不])[须需]要?|应当?|一律)(?:缴|交|修|参加)")
_COUNT = re.compile(
    r"(?:至少|任意|任何|任选|其中|中的?|满足|符合|具备|达到|占到?|取得|[项样]里.)(?:下列|以下|[^,。]{0,6}中的?)?"
    r"([2-5两二三四五])[项条个样种](?![条件]*之一|[^,。]{0,3}中)|([2-5两二三四五])[项条]及?以上"
)
_NEAR_THE_LIST = 40
_SUBJECT = re.compile(
    r"\b(?:you|they|it|he|she|your \w+)(?:'re|'ve|'s| are| have| is| were| must| must be)?$"
)
_JOINT = r"(?:[\W\d]|\b(?:and|or|but|either|both|also)\b)+"
# English questions often ask about a clause that is no condition, so more of those are read.
_MOST_CONTEXT = {True: 2, False: 5}


def general_question(text: str) -> str:
    return "我符合条件吗？" if is_chinese(text) else "Does this apply to me?"


def asks_opposite(question: str, text: str) -> bool:
    """Whether the question is about being refused, or about a duty that the rule lifts."""
    question, text = fold(question).replace("需不需", "需"), fold(text)
    only_lifts = _LIFTS.search(text) and not _IMPOSES.search(text)
    is_lifted = only_lifts and _DUTY.search(question) and not _LIFTS.search(question)
    return bool(_REFUSAL.search(question) or is_lifted)


def rule_around(text: str, logic: Logic | None, question: str) -> Rule:
    whole, marked = Piece.of(text), sorted(leaf.clause for leaf in leaves(logic))
    rule = Rule(
        text,
        logic and _completed(logic, marked, whole),
        _context(whole, marked, question),
        asks_opposite(question, text),
    )
    listed = (own for own in rule.conditions if "\n" in text[max(0, own.start - 5) : own.start])
    return replace(rule, listed=frozenset(listed))


def _context(whole: Piece, marked: list[Clause], question: str) -> tuple[Clause, ...]:
    """The first stretch outside the conditions, and those nearest to the question's subject."""
    chinese = is_chinese(whole.rule)
    breaks, shortest = ("[。;:,!? ]", 4) if chinese else (r"[.;:!?] |  +| [*#]+ ", 9)
    edges = [0, *(edge for own in marked for edge in (own.start, own.end)), len(whole)]
    gaps = (whole[slice(*gap)] for gap in list(pairwise(edges))[::2])
    others = [own for gap in gaps for own in gap.split(breaks) if len(own) >= shortest]
    asked = topic_terms(fold(question))
    nearest = sorted(others, key=lambda own: -len(asked.intersection(terms(own.text))))
    return tuple(
        sorted({own.clause() for own in others[:1] + nearest[: _MOST_CONTEXT[chinese] - 1]})
    )


def _stem(clause: Clause, marked: list[Clause], whole: Piece) -> str:
    """The "you are" that leads into it, or into the conditions that it stands beside."""
    before = [own for own in marked if own < clause]
    gap = whole[before[-1].end if before else 0 : clause.start][-60:].without(closing=_JOINT)
    if before and not gap:
        return _stem(before[-1], marked, whole)
    return "".join(_SUBJECT.findall(gap.text))


def _completed(logic: Logic, marked: list[Clause], whole: Piece) -> Logic:
    """Reads 至少两项 as a count, and 放宽至35周岁 as the limit that it relaxes; adds stems."""
    if isinstance(logic, Leaf):
        own = logic.clause
        limits = [c.text for c in marked if c < own and has_limit(fold(c.text))]
        unit = [each for each in limits if own.text[-1] in each] or limits
        looser = relaxed(unit[-1], own.text) if unit else ""
        return replace(
            logic, clause=replace(own, text=looser or own.text, stem=_stem(own, marked, whole))
        )
    least, clauses = logic.least, sorted(leaf.clause for leaf in leaves(logic))
    start = max([clauses[0].start - _NEAR_THE_LIST, 0, *(c.end for c in marked if c < clauses[0])])
    end = min([clauses[-1].end + _NEAR_THE_LIST, *(c.start for c in marked if c > clauses[-1])])
    near = f"{whole.folded[start : clauses[0].start]}。{whole.folded[clauses[-1].end : end]}"
    counts = [int(number(each[1] or each[2])) for each in _COUNT.finditer(near)]
    if least == 1:
        least = min((each for each in counts if each < len(logic.parts)), default=1)
    return Group(least, tuple(_completed(part, marked, whole) for part in logic.parts))
