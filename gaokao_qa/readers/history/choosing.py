"""Choose the statements that answer a part, and word them as points."""

import re
from collections.abc import Sequence

import numpy as np

from gaokao_models.calibration import softmax
from gaokao_qa.knowledge.dates import spoken
from gaokao_qa.knowledge.entries import FACETS, PERSON, SUMMARY, TIES
from gaokao_qa.knowledge.graph import Graph
from gaokao_qa.knowledge.names import name_key
from gaokao_qa.readers.history.declining import is_answered
from gaokao_qa.readers.history.facts import cited
from gaokao_qa.readers.history.fitting import is_direct, is_loose, is_same_question
from gaokao_qa.readers.history.parts import Part
from gaokao_qa.readers.history.ranking import Ranked
from gaokao_qa.readers.history.replies import Grounds, Reply

# How far behind the best a statement may score and still be given.
_FACT_MARGIN, _MARGIN, _WIDE_MARGIN, _OWN_MARGIN = 1.2, 1.6, 3.0, 5.0
_FEW, _MOST_POINTS, _FACT_ROOM = 3, 8, 200
_OVERVIEW = (SUMMARY, "主张", "内容", "意义", "背景", "原因")
_DATE = re.compile(r"(?:约?公元前?|前)?\d{3,4}年(?:\d\d?月(?:\d\d?日)?)?(?!代)")
_SEVERAL = re.compile("哪[些几两三四]|成就|代表|[两三四][大杰]|分别")
_AUTHORSHIP = ("著有", "提出", "发明", "领导")


def chosen(
    graph: Graph, part: Part, notes: Sequence[Ranked], ours: Sequence[Ranked], room: int
) -> Reply | None:
    """Notes come first, and alone where they were written for this very question."""
    if not is_answered(graph, part, ours):
        ours = []
    if not (pool := notes or ours):
        return None
    direct = [each for each in notes if is_direct(part, each)]
    first = (direct or pool)[0]
    signals = first.candidate.signals
    wanted = _from_notes(part, direct or notes)
    if not direct or (part.wants == "overview" and not first.candidate.statement.facet):
        # Notes that only touch on the question leave room for what the graph has.
        wanted = _fitted(graph, wanted, room // 2 if ours else room) + _from_ours(part, ours)
    given = _fitted(graph, wanted, room if part.is_list or notes else min(room, _FACT_ROOM))
    points = _worded(graph, part, given)
    if not (part.is_list or notes):
        short, is_enough = _short_answer(graph, part, first)
        points = [short if is_enough else f"{short}{'。' * bool(short)}{''.join(points)}"]
    chances = softmax(np.array([each.score for each in pool]))
    share = sum(chance for chance, each in zip(chances, pool, strict=True) if each in given)
    cover = max(signals.cover, signals.prompt)
    return Reply(
        points,
        [cited(graph, each.candidate.number) for each in given],
        Grounds(0, cover, signals.named, first.serves, share, is_loose(first)),
    )


def _from_notes(part: Part, notes: Sequence[Ranked]) -> list[Ranked]:
    """The best, with the rest of its list in the teacher's order, then others near it."""
    if not notes:
        return []
    first = notes[0].candidate
    near = [e for e in notes[:_MOST_POINTS] if e.score >= notes[0].score - _MARGIN * part.is_list]
    if is_loose(notes[0]) or not (part.is_list or is_direct(part, notes[0])):
        return near
    own = [
        each
        for each in sorted(notes, key=lambda each: each.candidate.number)
        if each.candidate.owner == first.owner
        and (
            each.candidate.statement[1:] == first.statement[1:]
            or each in near
            or is_direct(part, each)
        )
    ]
    return own + near


def _from_ours(part: Part, ours: Sequence[Ranked]) -> list[Ranked]:
    if not ours:
        return []
    if part.wants == "overview":
        own = [each for each in ours if each.candidate.owner == part.query.entries[0]]
        own.sort(key=lambda each: each.candidate.number)
        return [each for facet in _OVERVIEW for each in _of_facet(own, facet)[:2]][:6]
    return _points(part, ours) if part.is_list else _facts(part, ours)


def _of_facet(ranked: Sequence[Ranked], *facets: str) -> list[Ranked]:
    return [each for each in ranked if each.candidate.statement.facet in facets]


def _facts(part: Part, ours: Sequence[Ranked]) -> list[Ranked]:
    """Where the best does not bear on every word, the answer may well be in one of the next."""
    if part.wants == "when":
        near = [each for each in ours if each.score >= ours[0].score - _WIDE_MARGIN]
        ours = [each for each in near if _DATE.search(each.candidate.statement.text)] or ours
    top = ours[0]
    is_sure = top.candidate.signals.worded >= 0.9 and not _SEVERAL.search(part.wording)
    most = 2 if is_sure or part.wants == "when" else 5
    margin = _WIDE_MARGIN if most > 2 else _FACT_MARGIN + (part.wants == "fact")
    ties = _of_facet(ours, TIES)
    spare = ties[bool(ties) and ties[0].score >= top.score - _MARGIN :]
    return [each for each in ours if each.score >= top.score - margin and each not in spare][:most]


def _points(part: Part, ours: Sequence[Ranked]) -> list[Ranked]:
    top, best = ours[0], ours[0].candidate.signals
    asked = [each for each in ours[:_MOST_POINTS] if each.candidate.signals.aspect == 1]
    asked = [each for each in asked if each.candidate.owner == top.candidate.owner]
    # 为什么失败 wants no 背景 beside the reasons that it failed.
    if best.aspect == 1 and len(asked) > 1 and len(part.query.aspects) == 1 and not best.detail:
        return asked

    def behind(each: Ranked) -> float:
        return top.score - each.score

    own = [e for e in ours if e.candidate.owner == top.candidate.owner and behind(e) <= _OWN_MARGIN]
    own = [each for each in own if each is top or not each.candidate.signals.other_outcome]
    apt = [
        e for e in _of_facet(own, *FACETS) if e.serves >= 0.65 or e.candidate.signals.detail > 0.4
    ]
    near = [
        each
        for each in ours
        if behind(each) <= _MARGIN
        or (
            behind(each) <= _WIDE_MARGIN
            and each.serves >= 0.45
            and each.candidate.signals.cover >= best.cover - 0.15
        )
    ]
    lists = _of_facet(own, TIES)[:1] * bool(_SEVERAL.search(part.wording) and part.query.wanted)
    # An entry that the question names is enough by itself, once it has a few points to give.
    if len(apt) >= _FEW and best.named >= 0.75:
        return [*apt, *lists]
    kept = [e for e in near if e not in _of_facet(near, TIES) or e in ours[:2]]
    count = max(_FEW + 1, sum(behind(each) <= _MARGIN for each in kept))
    kept = [each for each in ours if each in kept[:count] or each in apt or each in lists]
    if len(kept) < _FEW and not (best.aspect == 1 and len(part.query.terms) == 1):
        # One statement may repeat the question's words, and leave its fellows far behind.
        fellows = _of_facet(ours, top.candidate.statement.facet)
        fellows = [each for each in fellows if each.candidate.owner == top.candidate.owner]
        more = [each for each in fellows if not each.candidate.signals.other_outcome]
        more += _of_facet(own, SUMMARY, *FACETS)
        kept += [each for each in dict.fromkeys(more) if each not in kept][:_FEW]
    return kept[: _MOST_POINTS if best.cover >= 0.75 else 6]


def _fitted(graph: Graph, wanted: Sequence[Ranked], room: int) -> list[Ranked]:
    """As many as there is room for: notes as they come, then ours, entry by entry."""
    given: dict[str, Ranked] = {}
    for each in wanted:
        text, owner = each.candidate.statement.text, each.candidate.owner
        is_new = all(other.candidate.owner != owner for other in given.values())
        size = len(text) + 4 + is_new * (1 + len(graph.entry(owner).name))
        if text not in given and (not given or size <= room):
            given[text] = each
            room -= size
    notes = [each for each in given.values() if each.candidate.statement.notes]
    ours = [each for each in given.values() if not each.candidate.statement.notes]
    owners = [each.candidate.owner for each in ours]

    def place(each: Ranked) -> tuple[int, bool, int]:
        own = each.candidate
        return owners.index(own.owner), own.signals.aspect < 1, own.number

    return notes + sorted(ours, key=place)


def _worded(graph: Graph, part: Part, given: Sequence[Ranked]) -> list[str]:
    """A statement may say 他 or 它, so an entry's first one names it, unless the question does."""
    points, last = [], None
    for each in given:
        owner, said = each.candidate.owner, each.candidate.statement
        entry = graph.entry(owner)
        is_asked = last is None and said.facet != SUMMARY and each.candidate.signals.named >= 0.75
        is_named = any(name_key(n) in name_key(said.text) for n in (entry.name, *entry.aliases))
        is_implied = said.notes and (owner in part.query.entries or is_same_question(each))
        is_plain = owner == last or is_asked or is_named or is_implied or not entry.name
        points.append(said.text if is_plain else f"{entry.name}：{said.text}")
        last = owner
    return points


def _short_answer(graph: Graph, part: Part, ranked: Ranked) -> tuple[str, bool]:
    """The date, person or place asked for, and whether it needs no statement to bear it out."""
    owner, text = ranked.candidate.owner, ranked.candidate.statement.text
    entry, is_named = graph.entry(owner), ranked.candidate.signals.named >= 0.6
    if part.wants == "when":
        period = entry.period if entry.kind != PERSON else None
        if period and period.start == period.end and is_named and owner not in part.query.entries:
            return spoken(period), True
        if len(dates := _DATE.findall(text)) == 1:
            return dates[0], False
        if period and not dates and period.end - period.start < 30:
            return spoken(period), False
    elif part.wants == "who" and entry.kind != PERSON:
        links = [
            each for each in graph.links(owner) if each.type in _AUTHORSHIP and not each.outgoing
        ]
        people = [e.name for link in links if (e := graph.entry(link.other)).kind == PERSON]
        return "、".join(
            [name for name in people if name in text] or people * (len(people) == 1)
        ), False
    elif part.wants == "where" and is_named and entry.place in text:
        return entry.place, False
    return "", False
