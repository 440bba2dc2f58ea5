"""Short answers that are read off the graph: who, when, where and which came first."""

import re
from collections.abc import Callable

import numpy as np

from gaokao_qa.exam import Evidence
from gaokao_qa.knowledge.bm25 import best
from gaokao_qa.knowledge.dates import spoken
from gaokao_qa.knowledge.entries import EVENT, PERSON, STATE, STILL_GOING, Entry, Period
from gaokao_qa.knowledge.graph import Graph
from gaokao_qa.knowledge.names import name_key
from gaokao_qa.readers.history.parts import Part
from gaokao_qa.readers.history.replies import Grounds, Reply

_BEGINS = "开始|建立|成立|创[立建办设]|建国|设[立置]|兴起|出生|诞生|生于|爆发|发动|确立|形成"
_ENDS = "结束|灭亡|解体|解散|废除|去世|逝世|病逝|卒于|死|终结|失败|胜利|完成"
_HAPPENS = (
    "签[订署]|召开|举行|颁[布行]|发表|出版|实[行施]|推行|提出|通过|发现|位于|都城|首都|定都|建都"
    "|正式|持续|年份|日期|地方|城市|存在|生卒年?"
)
_DEEDS = {
    "著有": "作者|写|著|编|撰|创作|画",
    "发明": "发明|改[良进]|研制",
    "提出": "提出|主张|创立|创始|倡导",
    "建立": "建立|创[立建办始]|开国|缔造|成立|设立",
    "领导": "领导|指挥|领袖|首领|率领|发[动起]|主持|代表",
    "推行": "推行|实[行施]|主持|颁布",
    "签订": "签[订署]",
}
_MOST_LISTED = 6
_SURE = Grounds(1, 1, 1, 1, 1)


def looked_up(graph: Graph, part: Part) -> Reply | None:
    """None unless the question asks just for what an entry's fields hold."""
    answerers: dict[str, Callable[[Graph, Part], Reply | None]] = {
        "order": _order,
        "when": _when,
        "where": _where,
        "who": _who,
    }
    if part.from_source:
        return None
    return answerers.get(part.wants, _happenings)(graph, part)


def noted_answer(graph: Graph, stem: str) -> Reply | None:
    """What a teacher gave as the answer to this very stem, however many parts it has."""
    if not graph.noted.any():
        return None
    asked = re.sub(r"\W", "", name_key(stem))
    likely = sorted(best(graph.by_prompt.scores([name_key(stem)]), _MOST_LISTED).tolist())
    same = [n for n in likely if re.sub(r"\W", "", name_key(graph.statement(n).prompt)) == asked]
    evidence = [cited(graph, number) for number in same]
    return Reply([each.text for each in evidence], evidence, _SURE) if same else None


def _reply(text: str, evidence: list[Evidence]) -> Reply:
    return Reply([text], evidence, _SURE)


def cited(graph: Graph, number: int) -> Evidence:
    said = graph.statement(number)
    return Evidence(said.text, source=graph.owner(number).source(said.notes))


def date_evidence(entry: Entry) -> Evidence:
    assert entry.period
    source = entry.source(entry.noted.get("period", ""))
    return Evidence(f"{entry.name}：{spoken(entry.period)}", source=source)


def _subject(graph: Graph, part: Part, verbs: str) -> int | None:
    """The one entity that the part names, if its other words are all `verbs` or states."""
    named = [term.entry for term in part.query.terms if term.entry is not None]
    if len(named) > 1:
        named = [each for each in named if graph.entry(each).kind != STATE]
    others = [term for term in part.query.terms if term.entry is None and not term.period]
    plain = all(
        re.fullmatch(f"(?:{verbs}|中国|我国|人|者|[年月日一出于在生])+", term.text)
        for term in others
    )
    return named[0] if len(named) == 1 and plain else None


def _when(graph: Graph, part: Part) -> Reply | None:
    number = _subject(graph, part, f"{_BEGINS}|{_ENDS}|{_HAPPENS}")
    if number is None or not (period := (entry := graph.entry(number)).period):
        return None
    if entry.kind == PERSON and not re.search("生|卒|死|[去逝]世|病逝|时候的", part.wording):
        return None
    when = spoken(period)
    first, _, last = when.partition("—")
    if re.search(_ENDS, part.wording) and not re.search(f"{_BEGINS}|生卒", part.wording):
        is_gradual = "约" in period.text and entry.kind not in (PERSON, STATE)
        is_gradual |= entry.kind == EVENT and period.end - period.start > 120
        if period.end == STILL_GOING or is_gradual or (not last and entry.kind != EVENT):
            return None
        when = last or first
    elif re.search(_BEGINS, part.wording) and not re.search(_ENDS, part.wording):
        when = first.removesuffix("至今")
    return _reply(when, [date_evidence(entry)])


def _where(graph: Graph, part: Part) -> Reply | None:
    number = _subject(graph, part, f"{_BEGINS}|{_HAPPENS}")
    if number is None or not (entry := graph.entry(number)).place:
        return None
    source = entry.source(entry.noted.get("place", ""))
    return _reply(entry.place, [Evidence(f"{entry.name}：{entry.place}", source=source)])


def _who(graph: Graph, part: Part) -> Reply | None:
    number = _subject(graph, part, "|".join([*_DEEDS.values(), "皇帝|君主|思想家|军"]))
    if number is None or (entry := graph.entry(number)).kind == PERSON:
        return None
    links = [link for link in graph.links(number) if not link.outgoing]
    for deed, cue in _DEEDS.items():
        doers = [graph.entry(link.other) for link in links if link.type == deed]
        doers = [each for each in doers if "relations" in each.noted] or doers
        people = [each for each in doers if each.kind == PERSON][:_MOST_LISTED]
        if people and re.search(cue, part.wording):
            evidence = [
                Evidence(
                    f"{e.name}{deed}{entry.name}", source=e.source(e.noted.get("relations", ""))
                )
                for e in people
            ]
            return _reply("、".join(each.name for each in people), evidence)
    return None


def _order(graph: Graph, part: Part) -> Reply | None:
    entries = [graph.entry(number) for number in dict.fromkeys(part.query.entries)]
    if sum(each.kind != STATE for each in entries) > 1:
        entries = [each for each in entries if each.kind != STATE]
    dated = sorted(((e.period, at, e) for at, e in enumerate(entries) if e.period))
    if len(dated) < max(2, len(entries)):
        return None
    evidence = [date_evidence(entry) for *_, entry in dated]
    if not _apart(dated[0][0], dated[1][0]):
        dates = "；".join(each.text for each in evidence)
        return _reply(f"{dated[0][2].name}与{dated[1][2].name}始于同一年。{dates}", evidence)
    if re.search("排|顺序|[早晚]于|之[前后]|先后", part.wording):
        return _reply(
            " → ".join(f"{e.name}（{spoken(period)}）" for period, _, e in dated), evidence
        )
    latest = re.search("晚|在后|后发生", part.wording) and not re.search("早|先", part.wording)
    return _reply(dated[-1 if latest else 0][2].name, evidence)


def _apart(first: Period, second: Period) -> bool:
    """Two things of one year cannot be ordered unless both have their day."""
    return first.start != second.start or 0 < first.day < second.day


def _happenings(graph: Graph, part: Part) -> Reply | None:
    """1898年发生了什么."""
    terms = [term for term in part.query.terms if term.text not in ("中国", "世界", "公元")]
    if len(terms) != 1 or not (period := terms[0].period) or period.end - period.start > 10:
        return None
    starts = graph.years[:, 0]
    begun = np.flatnonzero((starts >= period.start) & (starts <= period.end)).tolist()
    events = [each for each in map(graph.entry, begun) if each.kind in (EVENT, "条约")]
    events = sorted(events, key=lambda each: -len(each.statements))[:_MOST_LISTED]
    if not events or terms[0].entry is not None or "发生" not in part.wording:
        return None
    return _reply("、".join(each.name for each in events), list(map(date_evidence, events)))
