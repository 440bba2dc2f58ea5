"""Choose the statements that answer a part, and word them as points."""

import re
from collections.abc import Sequence

import numpy as np

from gaokao_models.calibration import softmax
from gaokao_qa.knowledge.dates import spoken
from gaokao_qa.knowledge.entries import PERSON, SUMMARY, TIES
from gaokao_qa.knowledge.graph import Graph
from gaokao_qa.knowledge.names import name_key
from gaokao_qa.readers.history.facts import cited
from gaokao_qa.readers.history.fitting import is_answered, is_direct, is_loose, is_same_question
from gaokao_qa.readers.history.parts import Part
from gaokao_qa.readers.history.ranking import Ranked
from gaokao_qa.readers.history.replies import Grounds, Reply

# How far behind the best a statement may score and still be given: always, and to make up three.
_MARGIN, _WIDE_MARGIN, _FACT_MARGIN = 1.6, 3.0, 1.2
_FEW, _MOST_POINTS, _FACT_ROOM = 3, 8, 170
_OVERVIEW = (SUMMARY, "主张", "内容", "意义", "背景", "原因")
_DATE = re.compile(r"(?:约?公元前?|前)?\d{3,4}年(?:\d\d?月(?:\d\d?日)?)?(?!代)")
_SEVERAL = re.compile("哪[些几两三四]|成就|代表")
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
    top = ours[0]
    if part.wants == "overview":
        own = [each for each in ours if each.candidate.owner == part.query.entries[0]]
        own.sort(key=lambda each: each.candidate.number)
        by_facet = [[e for e in own if e.candidate.statement.facet == f] for f in _OVERVIEW]
        return [each for said in by_facet for each in said[:2]][:6]
    if not part.is_list:
        # Where the best does not bear on every word, the answer may well be in one of the next.
        is_sure = top.candidate.signals.worded >= 0.9 and not _SEVERAL.search(part.wording)
        most, margin = (2, _FACT_MARGIN) if is_sure or part.wants != "fact" else (5, _WIDE_MARGIN)
        ties = [each for each in ours if each.candidate.statement.facet == TIES]
        spare = ties[bool(ties) and ties[0].score >= top.score - _FACT_MARGIN :]
        return [e for e in ours if e.score >= top.score - margin and e not in spare][:most]
    cover = top.candidate.signals.cover
    if top.candidate.signals.aspect == 1:
        # 为什么失败 wants no 背景 beside the reasons that it failed.
        margin = _MARGIN * (sum(e.candidate.signals.aspect == 1 for e in ours[:_FEW]) < 2)
        ours = [e for e in ours if e.candidate.signals.aspect == 1 or e.score >= top.score - margin]
    near = [
        each
        for each in ours
        if each.score >= top.score - _WIDE_MARGIN - (each.candidate.owner == top.candidate.owner)
        and (each is top or each.serves >= 0.45 or each.score >= top.score - _MARGIN)
        and (
            each.candidate.owner == top.candidate.owner
            or each.candidate.signals.cover >= cover - 0.15
        )
    ]
    padding = (SUMMARY,) if _SEVERAL.search(part.wording) and part.query.wanted else (SUMMARY, TIES)
    said = [e for e in near if e.candidate.statement.facet not in padding]
    fullest = max((each.candidate.signals.worded for each in said), default=0)
    if len(said) >= _FEW:
        near = [e for e in near if e in said or e.candidate.signals.worded > fullest + 0.1]
    # An entry that the question names is enough by itself, once it has a few points to give.
    own = [e for e in near if e.candidate.owner == top.candidate.owner and e.serves >= 0.65]
    if len(own) >= _FEW and top.candidate.signals.named >= 0.75:
        return [each for each in own if not each.candidate.signals.other_outcome or each is top]
    count = max(_FEW + 1, sum(each.score >= top.score - _MARGIN for each in near))
    kept = [each for at, each in enumerate(near) if at < count or each in own]
    if len(kept) < 2 and not top.candidate.signals.aspect:
        kept += [
            e
            for e in ours
            if e.candidate.owner == top.candidate.owner and e.candidate.statement.facet == SUMMARY
        ]
    return kept[: _MOST_POINTS if top.candidate.signals.cover >= 0.75 else 5]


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
    return notes + sorted(ours, key=lambda e: (owners.index(e.candidate.owner), e.candidate.number))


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
