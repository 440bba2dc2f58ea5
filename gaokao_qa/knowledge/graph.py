"""The graph in memory: entries, and the indexes that find them. Entries are numbered."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from gaokao_qa.knowledge.bm25 import Bm25, best, build_index
from gaokao_qa.knowledge.entries import (
    DEEDS,
    FACETS,
    PERSON,
    RELATIONS,
    STATE,
    TIES,
    Entry,
    Statement,
)
from gaokao_qa.knowledge.names import name_key, variants
from gaokao_qa.knowledge.sounds import sound_of
from gaokao_qa.stored_arrays import Arrays, packed, unpacked
from gaokao_qa.text.fold import fold

_MOST_TIED, _KIN = 10, 8
_PLACES = {facet: at for at, facet in enumerate(FACETS)}


class Link(NamedTuple):
    """`outgoing`: this entry `type` the other; else the other `type` this."""

    type: str
    other: int
    outgoing: bool


class Graph:
    """Statements are numbered too, each entry's in a run. An entry is decoded when it is needed."""

    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays
        # From each name's key to its entry.
        self.names: dict[str, int] = unpacked(arrays["names"])
        # For each statement: its entry, and whether it is a teacher's.
        self.owners, self.noted = arrays["owners"], arrays["noted"]
        # For each entry: its first and last year, or NaN.
        self.years = arrays["years"]
        # For a note that lacks an entity or a facet: the shipped statements most like it.
        self.kin, self.kinship = arrays["kin"], arrays["kinship"]
        # For each statement: its place in `FACETS`, or -1, and whether it spells out relations.
        self.facets, self.ties = arrays["facets"], arrays["ties"]
        # Over all statements with their entries' names, and over those names alone.
        self.by_text, self.by_name = Bm25("text", arrays), Bm25("name", arrays)
        # Over the notes' own words, and over their prompts.
        self.by_note, self.by_prompt = Bm25("note", arrays), Bm25("prompt", arrays)
        self.entry = lru_cache(maxsize=4096)(self._entry)

    @classmethod
    def of(cls, shipped: Sequence[Entry], notes: Sequence[Entry] = ()) -> "Graph":
        return cls(graph_arrays(shipped, notes))

    def __len__(self) -> int:
        return len(self.years)

    def find(self, name: str) -> int | None:
        return self.names.get(name_key(name))

    def statements_of(self, entry: int) -> range:
        return range(*self._arrays["firsts"][entry : entry + 2].tolist())

    def statement(self, number: int) -> Statement:
        owner = int(self.owners[number])
        return self.entry(owner).statements[number - self.statements_of(owner).start]

    def owner(self, number: int) -> Entry:
        return self.entry(int(self.owners[number]))

    def links(self, entry: int) -> list[Link]:
        edges = self._arrays["edges"]
        return [
            Link(RELATIONS[relation], target if source == entry else source, source == entry)
            for source, relation, target in edges[
                (edges[:, 0] == entry) | (edges[:, 2] == entry)
            ].tolist()
        ]

    def says(self, folded: str) -> bool:
        """Whether these very characters stand anywhere in the graph."""
        return bool(self.by_text.holders(folded)) and folded in self._all_text

    @cached_property
    def sounds(self) -> dict[str, str]:
        """From how a name is read to its key."""
        return unpacked(self._arrays["sounds"])

    @cached_property
    def topics(self) -> dict[str, list[int]]:
        return unpacked(self._arrays["topics"])

    @cached_property
    def _all_text(self) -> str:
        return unpacked(self._arrays["all_text"])

    def _entry(self, number: int) -> Entry:
        start, end = self._arrays["record_starts"][number : number + 2]
        return Entry.from_record(unpacked(self._arrays["records"][start:end]))


def graph_arrays(shipped: Sequence[Entry], notes: Sequence[Entry]) -> Arrays:
    entries, names = _merged(shipped, notes)
    edges = dict.fromkeys(
        (number, RELATIONS.index(relation), target)
        for number, entry in enumerate(entries)
        for relation, name in entry.relations
        if (target := names.get(name_key(name), number)) != number
    )
    entries = _with_ties(entries, edges)
    records = [packed(vars(entry)) for entry in entries]
    counts = [len(entry.statements) for entry in entries]
    called = [" ".join(map(name_key, [entry.name, *entry.aliases])) for entry in entries]
    pairs = [(entry, each) for entry in entries for each in entry.statements]
    texts = [name_key(f"{e.name}|{each.aspect}|{each.prompt}|{each.text}") for e, each in pairs]
    topics: dict[str, list[int]] = {}
    for number, entry in enumerate(entries):
        if entry.name:
            topics.setdefault(entry.topic, []).append(number)
    years = [entry.period[:2] if entry.period else (np.nan, np.nan) for entry in entries]
    places = (fold(entry.place) for entry in entries)
    arrays = {
        "records": np.concatenate([np.empty(0, np.uint8), *records]),
        "record_starts": np.cumsum([0, *map(len, records)]),
        "firsts": np.cumsum([0, *counts]),
        "owners": np.repeat(np.arange(len(entries), dtype=np.int32), counts),
        "noted": np.array([bool(each.notes) for _, each in pairs], bool),
        "facets": np.array([_PLACES.get(each.facet, -1) for _, each in pairs], np.int8),
        "ties": np.array([each.facet == TIES for _, each in pairs], bool),
        "years": np.array(years, np.float32).reshape(-1, 2),
        "edges": np.array(list(edges), np.int32).reshape(-1, 3),
        "names": packed(names),
        "sounds": packed({sound_of(key): key for key in reversed(names)}),
        "topics": packed(topics),
        "all_text": packed("\n".join([*texts, *called, *places])),
        **build_index("text", texts),
        **build_index("name", called),
        **build_index("note", [name_key(each.text) if each.notes else "" for _, each in pairs]),
        **build_index("prompt", [name_key(each.prompt) for _, each in pairs]),
    }
    return arrays | _kin(pairs, Bm25("text", arrays), ~arrays["noted"])


def _kin(pairs: list[tuple[Entry, Statement]], index: Bm25, shipped: np.ndarray) -> Arrays:
    kin, kinship = np.zeros((len(pairs), _KIN), np.int32), np.zeros((len(pairs), _KIN), np.float32)
    for number, (entry, each) in enumerate(pairs):
        if each.notes and not (entry.name and each.facet):
            scores = index.scores([name_key(each.text[:300])], singles=0) * shipped
            found = best(scores, _KIN)
            kin[number, : len(found)] = found
            kinship[number, : len(found)] = scores[found] / scores.max(initial=1e-9)
    return {"kin": kin, "kinship": kinship}


def _merged(shipped: Sequence[Entry], notes: Sequence[Entry]) -> tuple[list[Entry], dict[str, int]]:
    """Notes join the entry of the same name, ahead of what it says, or else make a new one."""
    entries = list(shipped)
    names: dict[str, int] = {}
    _enter(names, ((entry.name, at) for at, entry in enumerate(entries)))
    _enter(names, ((alias, at) for at, entry in enumerate(entries) for alias in entry.aliases))
    _enter(names, ((key, at) for at, entry in enumerate(entries) for key in variants(entry)))
    for note in notes:
        at = names.get(name_key(note.name), len(entries))
        if at == len(entries):
            entries.append(note)
        else:
            entries[at] = _overlaid(entries[at], note)
        _enter(names, ((name, at) for name in (note.name, *note.aliases, *variants(note))))
    return entries, names


def _with_ties(entries: list[Entry], edges: Iterable[tuple[int, int, int]]) -> list[Entry]:
    """Each entry with sentences for its deeds, effects, people, parts and whole."""
    tied: dict[tuple[int, str], list[str]] = {}
    for source, relation, target in edges:
        verb = RELATIONS[relation]
        if verb in (*DEEDS, "导致", "属于"):
            tied.setdefault((source, verb), []).append(entries[target].name)
        if verb in DEEDS and entries[source].kind == PERSON:
            tied.setdefault((target, "的代表人物有"), []).append(entries[source].name)
        if verb == "属于" and entries[target].kind != STATE:
            tied.setdefault((target, "包括"), []).append(entries[source].name)
    entries = list(entries)
    for (number, verb), others in tied.items():
        if verb not in RELATIONS and len(others) < 2:
            continue
        entry = entries[number]
        text = f"{entry.name}{verb}{'、'.join(others[:_MOST_TIED])}。"
        said = Statement(text, TIES, notes=entry.noted.get("name", ""))
        entries[number] = replace(entry, statements=[*entry.statements, said])
    return entries


def _enter(names: dict[str, int], pairs: Iterable[tuple[str, int]]) -> None:
    for name, number in pairs:
        if key := name_key(name):
            names.setdefault(key, number)


def _overlaid(entry: Entry, note: Entry) -> Entry:
    return replace(
        entry,
        kind=note.kind or entry.kind,
        aliases=list(dict.fromkeys(entry.aliases + note.aliases)),
        period=note.period or entry.period,
        place=note.place or entry.place,
        relations=note.relations + entry.relations,
        statements=note.statements + entry.statements,
        noted=entry.noted | {part: file for part, file in note.noted.items() if part != "name"},
    )
