"""The open questions that the history reader learns from and is calibrated on."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from gaokao_qa.errors import GaokaoError
from gaokao_qa.files import read_text
from gaokao_qa.formats.workbook import read_rows
from gaokao_qa.knowledge.cues import aspects_named
from gaokao_qa.knowledge.entries import FACETS, PERSON, STATE, SUMMARY, Entry, Statement
from gaokao_qa.knowledge.graph import Graph
from gaokao_qa.knowledge.linking import tokens
from gaokao_qa.knowledge.note_table import table_rows
from gaokao_qa.knowledge.opening import shipped_entries, shipped_graph
from gaokao_qa.training.sources import passage_digest

_ASKS_FOR = {
    PERSON: "谁",
    "著作": "哪部著作",
    "条约": "哪个条约",
    "制度": "什么制度",
    "事件": "什么事件",
}


@dataclass(frozen=True)
class Case:
    """A question and the texts that answer it, in a table or else in the shipped graph."""

    question: str
    # For each answer.
    facets: tuple[str, ...]
    answers: tuple[str, ...]
    in_table: bool = False
    # What it was generated from, with 某 for the entity.
    wording: str = ""


@dataclass(frozen=True)
class Keyed:
    """A right answer matches every pattern. Without patterns, the question is to be declined."""

    question: str
    patterns: tuple[str, ...]

    def is_met(self, answer: str) -> bool:
        return all(re.search(each, answer) for each in self.patterns) and bool(answer) == bool(
            self.patterns
        )


def table_cases(path: Path) -> list[Case]:
    """In the order of their questions' digests, so that a share of them is always the same one."""
    tables = [table for _, rows in read_rows(path) if (table := table_rows(rows)) is not None]
    if not tables:
        raise GaokaoError("graph.no_header", path=path)
    answers: dict[str, dict[str, str]] = {}
    for question, facet, answer in (row for table in tables for row in table if row.question):
        answers.setdefault(question, {})[answer] = facet or "内容"
    return [
        Case(question, (*answers[question].values(),), (*answers[question],), in_table=True)
        for question in sorted(answers, key=passage_digest)
    ]


def answers_graph(cases: Sequence[Case]) -> Graph:
    """The shipped graph, and the answers as notes with neither their questions nor their facets."""
    texts = sorted({answer for case in cases for answer in case.answers})
    notes = [Entry("", statements=[Statement(text, notes="table") for text in texts])]
    return Graph.of(shipped_entries(), notes)


def own_rows(path: Path) -> list[list[str]]:
    lines = read_text(path).splitlines()
    return [line.split("\t") for line in lines if line.strip() and not line.startswith("#")]


def keyed_cases(path: Path) -> list[Keyed]:
    return [Keyed(question, (*" ".join(rest).split(),)) for question, *rest in own_rows(path)]


def generated_cases(wordings: Path) -> Iterator[Case]:
    """For each entry: a question on each facet and aspect, and one on a fact."""
    ways: dict[tuple[str, str], list[str]] = {}
    for facet, aspect, wording in own_rows(wordings):
        ways.setdefault((facet, aspect), []).append(wording)
    draw = random.Random(0)
    for entry in shipped_entries():
        for (facet, aspect), own in ways.items():
            said = [each for each in entry.statements if each.facet == facet]
            asked = [each for each in said if aspect in (aspects_named(each.aspect) or [""])]
            if asked and len(entry.statements) > 3:
                wording = draw.choice(own)
                question = wording.replace("某", draw.choice([entry.name, *entry.aliases]))
                answers = [each.text for each in (asked if aspect else said)]
                yield Case(question, (facet,) * len(answers), (*answers,), wording=wording)
        if entry.statements:
            yield from _fact(entry, draw.choice(entry.statements), draw)


def _fact(entry: Entry, said: Statement, draw: random.Random) -> Iterator[Case]:
    """One clause, with the entry or another entity in it asked for."""
    graph = shipped_graph()
    clause = draw.choice(re.findall("[^，。；]{8,}", said.text) or [said.text])
    named = [token for token in tokens(graph, clause) if token.entry is not None]
    named = [token for token in named if graph.entry(token.entry).kind != STATE]
    if named:
        token = draw.choice(named)
        kind = graph.entry(token.entry).kind
        question = clause[: token.start] + _ASKS_FOR.get(kind, "什么") + clause[token.end :]
    elif said.facet in (SUMMARY, "意义"):
        question = f"{clause.lstrip('他它')}的是{_ASKS_FOR.get(entry.kind, '什么')}"
    else:
        return
    yield Case(question, (said.facet if said.facet in FACETS else "内容",), (said.text,))
