"""Fill the labeller's memory, weigh the network against the signals, and fit the confidence."""

import random
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from gaokao_models.calibration import fit_logistic, softmax
from gaokao_qa.exam import Question
from gaokao_qa.knowledge.entries import FACETS
from gaokao_qa.knowledge.graph import Graph
from gaokao_qa.knowledge.opening import shipped_graph
from gaokao_qa.knowledge.retrieval import candidates
from gaokao_qa.metrics import percent
from gaokao_qa.readers.history.memory import Memory
from gaokao_qa.readers.history.parts import part_of
from gaokao_qa.readers.history.ranking import Ranked, Ranker, by_signals
from gaokao_qa.readers.history.reader import HistoryReader
from gaokao_qa.training.history.cases import Case, Keyed, answers_graph
from gaokao_qa.training.task import Figures

# Our wordings are labelled with care, and a table's labels are loose, so ours count for more.
_WORDING_WRITES = 4
_TRUSTS = (0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0)
_LOOSE_CASES = 30


def labelled_keys(ranker: Ranker, table: Sequence[Case]) -> list[tuple[np.ndarray, str]]:
    """A key and a facet for each row of a table."""
    graph = shipped_graph()
    keys = ranker.keys([part_of(graph, case.question).wording for case in table])
    return [(key, facet) for key, case in zip(keys, table, strict=True) for facet in case.facets]


def ranked_answers(ranker: Ranker, graph: Graph, case: Case) -> list[Ranked]:
    """The notes of `graph`, best first."""
    part = part_of(graph, case.question)
    (facets,) = ranker.label([part])
    found = by_signals(part, facets, candidates(graph, part.query, notes_only=True))
    return ranker.rank(graph, [(part, facets, found, ranker.settings.shortlist)])[0]


def calibrate(
    reader: HistoryReader,
    table: Sequence[Case],
    wordings: Mapping[str, Sequence[str]],
    held_out: Sequence[Case | Keyed],
) -> tuple[dict[str, Any], Figures]:
    ranker = reader.ranker
    ours = [(key, facet) for facet in FACETS for key in ranker.keys(wordings[facet])]
    examples = labelled_keys(ranker, table) + ours * _WORDING_WRITES
    random.Random(0).shuffle(examples)
    ranker.memory = Memory.from_record(Memory.of(examples, len(ours[0][0])).record())

    rows = [item for item in held_out if isinstance(item, Case) and item.in_table]
    figures: Figures = {}
    outcomes = []
    if rows:
        graph = answers_graph([*table, *rows])
        lists = [(case, ranked_answers(ranker, graph, case)) for case in rows]
        ranker.trust = ranker.trust | {"notes": max(_TRUSTS, key=lambda trust: _fit(lists, trust))}
        places = [_place(case, own, ranker.trust["notes"]) for case, own in lists]
        figures["Table questions"] = len(rows)
        figures["Right answer first, among the table's answers"] = percent(
            [at < 1 for at in places]
        )
        figures["Right answer in the first five"] = percent([at < 5 for at in places])
        for case in rows[:_LOOSE_CASES]:
            for _, reply in reader.replies(graph, Question("", case.question))[:1]:
                if reply and reply.grounds.loose:
                    outcomes.append(
                        (reply.grounds, any(e.text in case.answers for e in reply.evidence))
                    )

    met: dict[bool, list[float]] = {True: [], False: []}
    for item in held_out:
        if isinstance(item, Keyed):
            question = Question("", item.question)
            replies = reader.replies(shipped_graph(), question)
            is_met = item.is_met(reader.conclude(question, replies).answer or "")
            met[bool(item.patterns)].append(is_met)
            outcomes += [(reply.grounds, is_met) for _, reply in replies if reply]
    figures["Model-written syllabus questions whose key words were given"] = percent(met[True])
    figures["Invented and out-of-graph questions declined"] = percent(met[False])
    confidence = fit_logistic(
        [grounds for grounds, _ in outcomes], [right for _, right in outcomes], reader.confidence
    )
    return {
        "trust": ranker.trust,
        "confidence": confidence,
        "memory": ranker.memory.record(),
    }, figures


def _scores(case: Case, ranked: Sequence[Ranked], trust: float) -> tuple[np.ndarray, np.ndarray]:
    scores = np.array([each.prior + trust * each.network for each in ranked])
    return scores, np.array(
        [each.candidate.statement.text in case.answers for each in ranked], bool
    )


def _fit(lists: Sequence[tuple[Case, Sequence[Ranked]]], trust: float) -> float:
    """The log-likelihood of the right answers, at the best temperature."""
    scored = [_scores(case, own, trust) for case, own in lists]
    return max(
        sum(np.log(softmax(heat * scores)[right].sum()) for scores, right in scored if right.any())
        for heat in np.arange(0.2, 1.3, 0.1)
    )


def _place(case: Case, ranked: Sequence[Ranked], trust: float) -> float:
    scores, right = _scores(case, ranked, trust)
    return float((scores > scores[right].max()).sum()) if right.any() else np.inf
