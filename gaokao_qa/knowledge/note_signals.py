"""Signals for notes that may never name their subject, drawn from the shipped graph.

A note on 墨家 will share 兼爱 with what the graph says of 墨家.
"""

import numpy as np

from gaokao_qa.knowledge.bm25 import best
from gaokao_qa.knowledge.entries import FACETS
from gaokao_qa.knowledge.graph import Graph
from gaokao_qa.knowledge.names import name_key
from gaokao_qa.knowledge.query import Query

_SOURCES = 16
_AFTER_HISTORY = 2100


def note_signals(graph: Graph, query: Query, text: np.ndarray) -> dict[str, np.ndarray]:
    """For every statement, given `text`, their BM25 scores. The shipped ones get 0."""
    ours = _relative(text * ~graph.noted)
    for entry in query.entries:
        tied = {
            link.other: 0.2 for link in graph.links(entry) if link.type in ("建立", "提出", "著有")
        }
        for other, weight in (tied | {entry: 0.4}).items():
            own = graph.statements_of(other)
            ours[own.start : own.stop] += weight * ~graph.noted[own.start : own.stop]
    ours = _relative(ours)
    sources = best(ours, _SOURCES)
    said = [name_key(graph.statement(each).text) for each in sources.tolist()]
    related = graph.by_note.scores(said, (ours[sources] ** 2).tolist(), singles=0)
    wording = graph.by_note.scores([name_key(query.text)], singles=1)

    placed = np.flatnonzero(graph.kinship[:, 0])
    kin, other_time = np.zeros(len(text)), np.zeros(len(text))
    kin[placed] = (graph.kinship[placed] * ours[graph.kin[placed]]).max(axis=1, initial=0)
    if len(sources):
        # On a log scale, since a century matters less the longer ago it was.
        ages = np.log(np.maximum(_AFTER_HISTORY - graph.years[:, 0], 1))[graph.owners]
        apart = np.abs(ages[graph.kin[placed, :3], np.newaxis] - ages[sources[:3]])
        other_time[placed] = np.nan_to_num(np.minimum(apart, 1), nan=0.3).mean(axis=(1, 2))
    return {
        "wording": _relative(wording),
        "strength": wording / np.sqrt(wording.max(initial=1e-9)) / 6,
        "related": _relative(related / np.sqrt(graph.by_note.lengths + 20)),
        "kin": kin,
        "other_time": other_time,
    }


def facet_shares(graph: Graph, number: int) -> np.ndarray:
    """A note without a facet takes those of its kin. A summary counts in part as 内容."""
    table = np.vstack([np.eye(len(FACETS)), 0.5 * (np.array(FACETS) == "内容")])
    if graph.facets[number] >= 0 or not graph.kinship[number, 0]:
        return table[graph.facets[number]]
    weights = graph.kinship[number] ** 4
    return weights @ table[graph.facets[graph.kin[number]]] / weights.sum()


def _relative(scores: np.ndarray) -> np.ndarray:
    return scores / scores.max(initial=1e-9)
