"""Join a text's provisions into one piece of logic, for the question that is asked."""

import re
from dataclasses import replace

from gaokao_qa.readers.rules.chinese_words import OTHER_CASE
from gaokao_qa.readers.rules.grammar import Piece, Provision
from gaokao_qa.readers.rules.logic import (
    Clause,
    Leaf,
    Logic,
    all_of,
    any_of,
    leaves,
    negation,
    rewritten,
)
from gaokao_qa.readers.rules.overlap import terms, topic_terms
from gaokao_qa.readers.rules.quantities import relaxed
from gaokao_qa.text.fold import fold


def bearing_on(question: str, found: list[Provision]) -> list[Provision]:
    """Of a notice about several benefits, the provisions about the one that is asked for."""
    asked = topic_terms(question)

    def fit(pieces: tuple[Piece, ...]) -> int:
        return len(asked & {term for piece in pieces for term in terms(piece.text)})

    sections = {each.topic for each in found if each.force in ("grant", "require")}
    if len(sections) > 1 and (best := max(map(fit, sections))):
        chosen = [own for own in sections if fit(own) == best]
        rivals = {own for own in sections if own and all(own != c[: len(own)] for c in chosen)}
        found = [
            each for each in found if each.topic not in rivals or not _names_benefit(each.topic[-1])
        ]
    grants = [each for each in found if each.force == "grant" or _names_benefit(each.outcome)]
    best = max((fit((each.outcome,)) for each in grants if each.force != "exclude"), default=0)
    beside = [each for each in grants if each.force != "exclude" and fit((each.outcome,)) < best]
    return [
        each
        for each in found
        if not any(each is other for other in beside if _names_benefit(other.outcome))
    ]


def _names_benefit(piece: Piece) -> bool:
    return bool(
        piece.find(r"[学励助]金|贷款|补助|补贴|津贴|减免|计划|岗位|\d+(?:分|元)|[一二三]等|称号")
    )


def combined(found: list[Provision], question: str) -> Logic | None:
    def having(*forces: str) -> list[Logic | None]:
        return [each.logic for each in found if each.force in forces]

    if having("grant"):
        found = [_as_way_in(each) for each in found]
    asked = topic_terms(question)
    duties = [each for each in found if each.force == "duty"]
    alone = not having("grant", "require", "exclude")
    about = [each.logic for each in duties if asked & set(terms(each.outcome.text))]
    obliged = re.search("需|要|必须|得(?![到奖])|应[该当]", question)
    if len(duties) == 1 and alone and not obliged and duties[0].then:
        return duties[0].then
    if duties and (obliged or not any(each.then for each in duties)) and (alone or about):
        return all_of([any_of(about or having("duty")), *map(negation, having("exclude"))])
    sections: dict[tuple[Piece, ...], list[Provision]] = {}
    for each in found:
        named = each.topic and _names_benefit(each.topic[-1]) and each.force in ("grant", "require")
        sections.setdefault(each.topic if named else (), []).append(each)
    common = sections.pop((), [])
    logic = all_of([_qualifying(common), any_of(map(_qualifying, sections.values()))])
    owed = (any_of([negation(each.logic), each.then]) for each in duties if each.then)
    logic = all_of([any_of([logic, *having("instead")]), *owed, *map(negation, having("exclude"))])
    for each in found:
        if each.force == "waive" and logic and each.logic:
            logic = _waived(logic, each.logic, each.outcome)
    return logic


def _as_way_in(provision: Provision) -> Provision:
    """After 本省户籍的可以报名, 非本省户籍的须… is a second way in."""
    first = next(leaves(provision.logic)).clause.text
    if provision.force == "duty" and provision.then and re.match(OTHER_CASE, fold(first)):
        return replace(provision, force="instead", logic=all_of([provision.logic, provision.then]))
    return provision


def _qualifying(found: list[Provision]) -> Logic | None:
    granted = any_of(each.logic for each in found if each.force == "grant")
    parts = [granted, *(each.logic for each in found if each.force == "require")]
    return all_of(sorted(filter(None, parts), key=lambda part: next(leaves(part)).clause))


def _waived(logic: Logic, who: Logic, waiver: Piece) -> Logic:
    """The waiver is of the condition that it shares most with, or else of the nearest before it."""
    named = set(terms(waiver.text.replace("年龄", "年龄周岁")))
    target = max(
        leaves(logic),
        key=lambda leaf: (
            len(named & set(terms(fold(leaf.clause.text)))),
            leaf.clause.start if leaf.clause.start < waiver.start else 0,
        ),
    )
    looser = relaxed(target.clause.text, waiver.written)
    limit = Leaf(Clause(waiver.start, waiver.end, looser), target.negated) if looser else None
    wider = any_of([target, all_of([who, limit])])
    return rewritten(logic, lambda leaf: wider if leaf == target else None)
