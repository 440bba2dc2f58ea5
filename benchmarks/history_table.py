"""Rank a table's answers for its reserved questions, and label their facets.

python benchmarks/history_table.py DATA/history/oneshot-qa.csv [--weights DIR]

The pool is every answer of the table, as notes with neither question nor facet. A question with
several rows counts as answered by any of them.
"""

import argparse
import random
from pathlib import Path

import numpy as np

from gaokao_qa import Readers
from gaokao_qa.knowledge.bm25 import best
from gaokao_qa.knowledge.entries import FACETS
from gaokao_qa.knowledge.names import name_key
from gaokao_qa.metrics import percent
from gaokao_qa.readers.history.memory import Memory
from gaokao_qa.training.history.calibration import labelled_keys, ranked_answers
from gaokao_qa.training.history.cases import answers_graph, table_cases

RESERVED = 0.2
DRAWS = 20


def rank(ranker, cases, reserved) -> None:
    graph = answers_graph(cases)
    orders = {"character-bigram BM25": [], "the signals alone": [], "with the gated network": []}
    for case in reserved:
        ranked = ranked_answers(ranker, graph, case)
        by_bm25 = best(graph.by_note.scores([name_key(case.question)], singles=0), 5)
        found = (
            map(graph.statement, by_bm25.tolist()),
            (each.candidate.statement for each in sorted(ranked, key=lambda each: -each.prior)),
            (each.candidate.statement for each in ranked),
        )
        for own, statements in zip(orders.values(), found, strict=True):
            own.append([each.text in case.answers for each in statements])
    print(f"{len(reserved)} questions, {graph.noted.sum()} answers")
    for name, own in orders.items():
        first, five = (percent([any(each[:count]) for each in own]) for count in (1, 5))
        print(f"{name:26} first {first:5.1f}   in the first five {five:5.1f}")


def label(ranker, training, reserved) -> None:
    written, asked = labelled_keys(ranker, training), labelled_keys(ranker, reserved)
    draw, width = random.Random(0), len(written[0][0])

    def accuracy(memory: Memory) -> float:
        return percent([FACETS[memory.read(key).argmax()] == facet for key, facet in asked])

    commonest = max(percent([facet == each for _, facet in asked]) for each in FACETS)
    print(f"{len(asked)} rows; the commonest facet has {commonest:.1f}")
    by_facet = [[pair for pair in written if pair[1] == facet] for facet in FACETS]
    for shots in (1, 5):
        drawn = (
            [pair for own in by_facet for pair in draw.sample(own, shots)] for _ in range(DRAWS)
        )
        mean = np.mean([accuracy(Memory.of(examples, width)) for examples in drawn])
        print(f"labeller, {shots} a facet in memory (mean of {DRAWS} draws) {mean:5.1f}")
    print(f"labeller, all {len(written)} in memory {accuracy(Memory.of(written, width)):5.1f}")
    print(f"labeller, the shipped memory {accuracy(ranker.memory):5.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("--weights", type=Path)
    args = parser.parse_args()
    cases = table_cases(args.table)
    count = int(len(cases) * RESERVED)
    ranker = Readers(args.weights).reader("history").ranker
    rank(ranker, cases, cases[:count])
    label(ranker, cases[count:], cases[:count])


if __name__ == "__main__":
    main()
