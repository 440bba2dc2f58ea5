"""Looking through the graph: an entity and its neighbours, searches, and timelines."""

from dataclasses import dataclass

import numpy as np

from gaokao_qa.exam import Question
from gaokao_qa.knowledge.bm25 import best
from gaokao_qa.knowledge.dates import parse_period, periods_in, spoken
from gaokao_qa.knowledge.entries import PERSON, STATE, SUMMARY, TIES, Period
from gaokao_qa.knowledge.graph import Graph
from gaokao_qa.knowledge.linking import entries_in
from gaokao_qa.knowledge.names import name_key
from gaokao_qa.knowledge.sounds import sound_of
from gaokao_qa.messages import say
from gaokao_qa.text.fold import fold

_LONGEST_TEXT = 2000


@dataclass(frozen=True)
class Heading:
    """An entity in a list. `when` is for people to read, and `year` to sort by."""

    name: str
    kind: str
    when: str
    year: int | None
    summary: str


@dataclass(frozen=True)
class Point:
    # 原因 or 原因（失败）; empty where notes give none.
    label: str
    text: str
    source: str
    from_notes: bool


@dataclass(frozen=True)
class Neighbour:
    # Read as "this entity's `relation`: the other", such as 领导者 or 导致.
    relation: str
    heading: Heading


@dataclass(frozen=True)
class Page:
    heading: Heading
    aliases: list[str]
    place: str
    topic: str
    source: str
    points: list[Point]
    neighbours: list[Neighbour]


def page(graph: Graph, name: str) -> Page | None:
    """The entity of that name or alias, however it is typed."""
    if (number := named(graph, name)) is None:
        return None
    entry = graph.entry(number)
    points = [
        Point(
            f"{each.facet}（{each.aspect}）" if each.aspect else each.facet,
            each.text,
            entry.source(each.notes),
            bool(each.notes),
        )
        for each in entry.statements
        if each.facet not in (SUMMARY, TIES)
    ]
    neighbours = [
        Neighbour(
            say(f"relations.{link.type}{'' if link.outgoing else '_by'}"),
            heading(graph, link.other),
        )
        for link in sorted(graph.links(number), key=lambda link: (not link.outgoing, link.type))
    ]
    source = entry.source(entry.noted.get("name", ""))
    return Page(
        heading(graph, number), entry.aliases, entry.place, entry.topic, source, points, neighbours
    )


def search(graph: Graph, text: str, limit: int = 50) -> list[Heading]:
    """Entities that `text` names, then those with a like name, then those that speak of it."""
    key = name_key(text[:_LONGEST_TEXT])
    singles = float(len(key) == 1)
    found = [
        graph.names.get(key),
        *entries_in(graph, key),
        *best(graph.by_name.scores([key], singles=singles), limit).tolist(),
        *graph.owners[best(graph.by_text.scores([key], singles=singles), limit)].tolist(),
    ]
    return _headings(graph, found)[:limit]


def topics(graph: Graph) -> list[str]:
    """The periods and themes in the syllabus's order, then the teacher's files."""
    return list(graph.topics)


def timeline(graph: Graph, scope: str = "", people: bool = False) -> list[Heading]:
    """The dated entities of a scope (see `in_scope`), earliest first."""
    entries = {number: graph.entry(number) for number in in_scope(graph, scope)}
    dated = sorted(
        (entry.period.start, entry.period.day, number)
        for number, entry in entries.items()
        if entry.period and (people or entry.kind != PERSON)
    )
    return [heading(graph, number) for *_, number in dated]


def in_scope(graph: Graph, scope: str) -> list[int]:
    """`scope` is a topic, years (1840—1919, 19世纪), an entity, a keyword, or empty."""
    key = name_key(scope[:_LONGEST_TEXT])
    if not key:
        return [number for own in graph.topics.values() for number in own]
    if scope in graph.topics:
        return graph.topics[scope]
    if period := parse_period(scope) or next(iter(periods_in(fold(scope))), None):
        return _beginning_in(graph, period)
    if (number := named(graph, scope)) is not None:
        return _around(graph, number)
    titled = [each for title, own in graph.topics.items() if key in name_key(title) for each in own]
    return titled or _speaking_of(graph, key)


def entities_of(graph: Graph, question: Question, limit: int = 6) -> list[Heading]:
    """What a history question's key and stem name, or else what they speak of."""
    letters = [ord(letter) - ord("A") for letter in question.answer or ""]
    keyed = [question.options[at] for at in letters if 0 <= at < len(question.options)]
    key = "，".join(keyed) if question.options else question.answer or ""
    text = f"{key}，{question.stem}"[:_LONGEST_TEXT]
    found = entries_in(graph, f"{text}，{'，'.join(question.tags)}")
    found.sort(key=lambda number: graph.entry(number).kind == STATE)
    if all(graph.entry(number).kind == STATE for number in found):
        found[:0] = graph.owners[best(graph.by_text.scores([fold(text)]), 2)].tolist()
    return _headings(graph, [*found])[:limit]


def named(graph: Graph, name: str) -> int | None:
    if (number := graph.find(name)) is None:
        return graph.names.get(graph.sounds.get(sound_of(name_key(name)), ""))
    return number


def heading(graph: Graph, number: int) -> Heading:
    entry = graph.entry(number)
    when, year = (spoken(entry.period), entry.period.start) if entry.period else ("", None)
    return Heading(entry.name, entry.kind, when, year, entry.summary)


def _headings(graph: Graph, numbers: list[int | None]) -> list[Heading]:
    found = (heading(graph, each) for each in dict.fromkeys(numbers) if each is not None)
    return [each for each in found if each.name]


def _beginning_in(graph: Graph, period: Period) -> list[int]:
    starts = graph.years[:, 0]
    return np.flatnonzero((starts >= period.start) & (starts <= period.end)).tolist()


def _around(graph: Graph, number: int) -> list[int]:
    """The entity, its neighbours, the parts of its parts, and for a state its topic in its time."""
    links, entry = graph.links(number), graph.entry(number)
    parts = [link.other for link in links if link.type == "属于" and not link.outgoing]
    deeper = [
        link.other
        for part in parts
        for link in graph.links(part)
        if link.type == "属于" and not link.outgoing
    ]
    if entry.kind == STATE and entry.period:
        during = set(_beginning_in(graph, entry.period))
        deeper += [each for each in graph.topics[entry.topic] if each in during]
    return list(dict.fromkeys([number, *(link.other for link in links), *deeper]))


def _speaking_of(graph: Graph, key: str) -> list[int]:
    likely = best(graph.by_text.scores([key]), 300).tolist()
    return list(
        dict.fromkeys(
            int(graph.owners[each])
            for each in likely
            if (name := graph.owner(each).name)
            and key in name_key(name + graph.statement(each).text)
        )
    )
