"""`graph check`: what can be found wrong with graph files without knowing any history."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Problem
from gaokao_qa.files import read_text
from gaokao_qa.knowledge.entries import (
    DEEDS,
    PERSON,
    STILL_GOING,
    SUMMARY,
    Entry,
    Period,
)
from gaokao_qa.knowledge.graph_file import read_graph_files
from gaokao_qa.knowledge.names import name_key
from gaokao_qa.knowledge.opening import shipped_entries
from gaokao_qa.messages import say
from gaokao_qa.text.grams import pairs

_LONGEST_LIFE = 110
# What a dated line says of a name when the line dates the thing itself.
_HAPPENS = "爆发|发生|签订|签署|召开|开幕|成立|建立|开始|结束|颁布|发表|出版|灭亡|:"


@dataclass(frozen=True)
class Report:
    entities: int
    statements: int
    relations: int
    # Entities whose dates a list of dated events also gives, and those on which it agrees.
    dates_compared: int
    dates_agreeing: int
    faults: list[Problem]
    # The list of events has its own errors, and names recur in history.
    doubts: list[Problem]


def check(paths: Sequence[Path] = (), events: Path | None = None) -> Report:
    """The shipped graph, or else `paths`, whose relations may point into the shipped graph."""
    entries = read_graph_files(paths) if paths else shipped_entries()
    replaced = {path.name for path in paths}
    others = [each for each in shipped_entries() if each.file not in replaced] if paths else []
    known = {name_key(name): entry for entry in [*others, *entries] for name in entry.aliases} | {
        name_key(entry.name): entry for entry in [*others, *entries]
    }
    faults = [*_repeats(entries)]
    for entry in entries:
        faults += _own_faults(entry, known)
    compared = list(_dated(entries, events)) if events else []
    doubts = [
        _problem(entry, "date_differs", ours=period.text, theirs=" ".join(map(str, years)))
        for entry, period, years in compared
        if not any(_agrees(entry, period, year) for year in years)
    ]
    return Report(
        len(entries),
        sum(each.facet != SUMMARY for entry in entries for each in entry.statements),
        sum(len(entry.relations) for entry in entries),
        len(compared),
        len(compared) - len(doubts),
        faults,
        doubts,
    )


def _problem(entry: Entry, key: str, **values: object) -> Problem:
    return Problem(f"{entry.file}:{entry.line} {entry.name}", say(f"graph.{key}", **values))


def _repeats(entries: Sequence[Entry]) -> Iterator[Problem]:
    first: dict[str, Entry] = {}
    for entry in entries:
        for key in dict.fromkeys(map(name_key, [entry.name, *entry.aliases])):
            if (other := first.setdefault(key, entry)) is not entry:
                yield _problem(entry, "name_taken", name=key, other=f"{other.file}:{other.line}")
        for said, count in Counter([*entry.relations, *entry.statements]).items():
            if count > 1:
                yield _problem(entry, "repeated", text=" ".join(said[:2]))


def _own_faults(entry: Entry, known: dict[str, Entry]) -> Iterator[Problem]:
    period = entry.period
    if not entry.kind:
        yield _problem(entry, "no_kind")
    if period and entry.kind == PERSON and _LONGEST_LIFE < period.end - period.start < 5000:
        yield _problem(entry, "long_life", ours=period.text)
    for relation, name in entry.relations:
        target = known.get(name_key(name))
        if target is None or target is entry:
            yield _problem(entry, "dangling", relation=relation, name=name)
        elif period and target.period and not _in_order(entry, period, relation, target.period):
            dates = {"ours": period.text, "theirs": target.period.text}
            yield _problem(entry, "out_of_order", relation=relation, name=name, **dates)


def _in_order(entry: Entry, own: Period, relation: str, target: Period) -> bool:
    """A cause may set in while a long effect is under way. Approximate dates get a margin."""
    margin = 50 if "约" in own.text + target.text else 0
    if relation in ("导致", "影响"):
        return own.start <= target.end + margin
    if relation in ("取代", "继承"):
        return own.start >= target.start - margin
    if relation == "推行":
        return own.end >= target.start - margin
    if relation in DEEDS and entry.kind == PERSON:
        # Works are printed, and doctrines named, after their authors have died.
        return own.gap(target) <= margin + 50 * (relation in ("著有", "提出"))
    return True


def _dated(entries: Sequence[Entry], events: Path) -> Iterator[tuple[Entry, Period, list[int]]]:
    """Each entry that a line of `events` dates, with the years of those lines."""
    by_pair: dict[str, list[tuple[int, str]]] = defaultdict(list)
    for year, text in _events(events):
        for pair in set(pairs(text)):
            by_pair[pair].append((year, text))
    for entry in entries:
        key = name_key(entry.name)
        after = "出生|诞生|逝世|去世|病逝" if entry.kind == PERSON else _HAPPENS
        dates_it = re.compile(
            rf"(?:^|[,:]){re.escape(key)}(?:在\w{{2,8}})?(?:正式)?(?:{after})"
            + rf"|(?:签订|签署|颁布|发动|发表)了?{re.escape(key)}[,。]" * (entry.kind != PERSON)
        )
        years = {year for year, text in by_pair[key[:2]] if key in text and dates_it.search(text)}
        if years and entry.period:
            yield entry, entry.period, sorted(years)


def _agrees(entry: Entry, period: Period, year: int) -> bool:
    if entry.kind == PERSON and period.end != STILL_GOING and "约" not in period.text:
        return year in (period.start, period.end)
    return period.start <= year <= period.end


def _events(path: Path) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if line.strip():
            try:
                record = json.loads(line)
                yield int(record["year"]), name_key(record["text"])
            except (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError):
                raise GaokaoError("graph.bad_event", path=path, line=number) from None
