"""Have the extractive reader pick a short fact out of a source, or out of the best statements."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from gaokao_qa.exam import Answer, Evidence, Passage, Question
from gaokao_qa.knowledge.dates import spoken
from gaokao_qa.knowledge.entries import PERSON, TIES
from gaokao_qa.knowledge.graph import Graph
from gaokao_qa.readers.history.facts import cited
from gaokao_qa.readers.history.parts import Part
from gaokao_qa.readers.history.ranking import Ranked
from gaokao_qa.readers.history.replies import Grounds, Reply

# Loads the extractive reader, on first need.
SpanReader = Callable[[], Any]

_STATEMENTS_READ, _LONGEST_FACT, _LEAST_CONFIDENCE = 5, 30, 0.5
_COVER_MARGIN = 0.3


def from_passage(span: SpanReader, part: Part, passage: Passage) -> Reply | None:
    found = _read(span, part, passage.text)
    if not found:
        return None
    return Reply([found.answer or ""], list(found.evidence), Grounds(0, 1, 1, 1, found.confidence))


def from_statements(
    span: SpanReader, graph: Graph, part: Part, ours: Sequence[Ranked], grounds: Grounds
) -> Reply | None:
    """The fact, then the statement that holds it."""
    lines: dict[str, Evidence] = {}
    best = [each.candidate for each in ours if each.candidate.statement.facet != TIES]
    # The reader would gladly name whoever did something else.
    least = max((each.signals.cover for each in best[:3]), default=0) - _COVER_MARGIN
    best = [each for each in best if each.signals.cover >= least]
    for candidate in best[: 3 * _STATEMENTS_READ]:
        entry = graph.entry(candidate.owner)
        dated = part.wants == "when" and entry.period and entry.kind != PERSON
        detail = spoken(entry.period) if dated and entry.period else ""
        detail = entry.place if part.wants == "where" else detail
        lead = f"{entry.name}（{detail}）" if detail else entry.name
        line = f"{lead}：{candidate.statement.text}"
        if len(lines) < _STATEMENTS_READ and (part.wants != "when" or re.search(r"\d", line)):
            lines[line] = cited(graph, candidate.number)
    text = "\n".join(lines)
    if not (found := _read(span, part, text)):
        return None
    line = list(lines)[text.count("\n", 0, found.evidence[0].start)]
    said = lines[line].text if line.partition("：")[0] in lines[line].text else line
    opens = said.startswith(found.answer or "")
    return Reply([said if opens else f"{found.answer}。{said}"], [lines[line]], grounds)


def _read(span: SpanReader, part: Part, text: str) -> Answer | None:
    (found,) = span().answer([Question("", part.text, passage=Passage(0, text))])
    fact = found.answer or ""
    is_new = 0 < len(fact) <= _LONGEST_FACT and fact not in part.text
    return found if found.answerable and found.confidence >= _LEAST_CONFIDENCE and is_new else None
