"""Decide what each line of notes is about, and which facet it belongs to."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from gaokao_qa.formats.lines import CELL_BORDER
from gaokao_qa.knowledge.cues import aspects_named, facet_named, without_facets
from gaokao_qa.knowledge.dates import parse_period
from gaokao_qa.knowledge.entries import STATE, Entry, Statement
from gaokao_qa.knowledge.graph import Graph
from gaokao_qa.knowledge.linking import tokens
from gaokao_qa.knowledge.names import name_key
from gaokao_qa.knowledge.note_table import TableRow, table_rows
from gaokao_qa.knowledge.outline import Item, Row, outline
from gaokao_qa.knowledge.unknown import unknown_name
from gaokao_qa.text.fold import fold
from gaokao_qa.text.sentences import sentence_spans, split_long

_NO_ENTITY = re.compile(
    "年级|[上下]册|必修|纲要|笔记|提纲|复习|目录|..历史$|总结|小结|知识|专题|声明|讲义"
)
_LONGEST_LEAD = 40
_FIELDS = ("时间", "地点")
_ASIDE = re.compile(r"[(（][^()（）]*[)）]")
_LONGEST_ASPECT, _LONGEST_HEADING, _LONGEST_LABEL, _LONGEST_POINT = 4, 12, 200, 160


class Subject(NamedTuple):
    name: str
    # The label was this name and facet words, and nothing else.
    is_all: bool


class NoteEntries:
    """Collects a file's statements by entity, using the names that `graph` has for them."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._entries: dict[str, Entry] = {}
        self._subject = lru_cache(maxsize=256)(self._find_subject)

    @property
    def entries(self) -> list[Entry]:
        return list(self._entries.values())

    def add_table(self, rows: Sequence[TableRow]) -> None:
        for question, facet, answer in rows:
            subject = self._subject(question, False)
            self._add(subject.name if subject else "", answer, facet, question)

    def add_rows(self, rows: Sequence[Row]) -> None:
        cells = [re.split(rf"{re.escape(CELL_BORDER)}|\t", row.text) for row in rows]
        tabular = 2 * sum(len(row) > 1 for row in cells) > sum(bool(row.text) for row in rows)
        if tabular and (table := table_rows(cells)):
            self.add_table(table)
            return
        for item in outline(rows, self._is_name):
            is_sentence = item.text.endswith(("。", "；")) or len(item.text) > _LONGEST_LEAD
            if item.body or is_sentence or not (item.has_children or item.is_heading or item.label):
                self._add_item(item)

    def _add_item(self, item: Item) -> None:
        """Climb from the line until something names an entity; what is passed is its prompt."""
        labels = [item.label] if item.label else []
        subject = self._subject(item.label, False) if item.label else None
        leads = list(item.ancestors())
        under_facet = bool(leads) and bool(facet_named(fold(leads[0].label or leads[0].text)))
        if not (subject or item.label or under_facet):
            subject = self._opening(item.text)
        for lead in leads:
            if subject:
                break
            label = (lead.label or lead.text)[:_LONGEST_LABEL]
            subject = self._subject(label, lead.is_heading)
            faceted = facet_named(fold(label))
            is_topic = lead.is_heading and len(without_facets(fold(label))) > _LONGEST_ASPECT
            # A lesson's title is a wider matter than what stands under it.
            if not (lead.is_heading and subject and not faceted) and not _NO_ENTITY.search(label):
                labels.append(label if not lead.body or not subject else subject.name)
            if is_topic:
                break
        facet = next(filter(None, (facet_named(fold(label)) for label in labels[:2])), "")
        facet = "" if item.label.endswith(_FIELDS) else facet
        name, prompt = subject.name if subject else "", " ".join(reversed(labels[:3]))
        text = self._without_head(item, name)
        for span in _points(text):
            self._add(name, text[slice(*span)], facet, prompt)
        if subject and subject.is_all and not without_facets(fold(prompt.replace(name, ""))):
            self._add_field(self._entries[name_key(name)], item)

    def _without_head(self, item: Item, name: str) -> str:
        """The line, less the part of its label that only repeats its entity and its facet."""
        if not item.body:
            return item.text
        if item.label[-1] in "？?":
            return item.body
        heads = item.label.split() if item.style == "cell" else [item.label]
        kept = [
            head
            for head in heads
            if not (facet_named(fold(head)) or item.style == "cell" or head[-2:] in _FIELDS)
            or (
                not name.endswith(without_facets(fold(head)))
                and self._subject(head, False) != (name, True)
            )
        ]
        if kept == heads:
            return item.text
        return f"{' '.join(kept)}：{item.body}" if kept else item.body

    def _add(self, name: str, text: str, facet: str, prompt: str) -> None:
        entry = self._entries.setdefault(name_key(name), Entry(name))
        aspect = next(iter(aspects_named(fold(prompt).replace(fold(name), " "))), "")
        entry.statements.append(Statement(text, facet, aspect * bool(facet), prompt))

    @staticmethod
    def _add_field(entry: Entry, item: Item) -> None:
        value = item.body.rstrip("。；;")
        if item.label.endswith("时间"):
            entry.period = parse_period(value) or entry.period
        elif item.label.endswith("地点"):
            entry.place = value

    def _is_name(self, text: str) -> bool:
        subject = self._subject(text, False)
        return bool(subject and subject.is_all)

    def _opening(self, text: str) -> Subject | None:
        """The entity that a sentence begins with."""
        first = next(iter(tokens(self._graph, text[:30])), None)
        if first is None or first.entry is None or self._graph.entry(first.entry).kind == STATE:
            return None
        return Subject(self._graph.entry(first.entry).name, False)

    def _is_new_name(self, core: str, is_title: bool) -> bool:
        """A title, or what looks like a name, that the graph never uses in any sense."""
        key = name_key(core)
        if not re.fullmatch(rf"\w{{2,{_LONGEST_HEADING}}}", key) or self._graph.says(key):
            return False
        return (
            is_title
            or key in self._entries
            or name_key(unknown_name(self._graph, core) or "") == key
        )

    def _find_subject(self, label: str, is_heading: bool) -> Subject | None:
        label = _ASIDE.sub("", label[:_LONGEST_LABEL]).strip(' :：“”"')
        core = label[: len(without_facets(fold(label)))]
        for name in (label, core):
            if (number := self._graph.find(name)) is not None:
                return Subject(self._graph.entry(number).name, True)
        named = [
            self._graph.entry(each.entry)
            for each in tokens(self._graph, label)
            if each.entry is not None
        ]
        specific = [each for each in named if each.kind != STATE]
        if not _NO_ENTITY.search(label) and self._is_new_name(core, is_heading and not named):
            return Subject(core.strip("《》"), True)
        for size in range(_LONGEST_HEADING, 2, -1):
            if (own := self._entries.get(name_key(label)[:size])) and own.name:
                return Subject(own.name, False)
        return Subject((specific or named)[0].name, False) if named else None


def _points(text: str) -> list[tuple[int, int]]:
    """A long paragraph is a point a sentence."""
    if len(text) <= _LONGEST_POINT:
        return [(0, len(text))]
    return [
        part for span in sentence_spans(text) for part in split_long(text, span, _LONGEST_POINT)
    ]
