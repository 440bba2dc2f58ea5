"""Weigh each option of a history question against retrieved statements and the stem's dates."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path

import numpy as np

from gaokao_models.batches import Example
from gaokao_models.runtime import Runtime
from gaokao_models.tokenizer import Tokenizer
from gaokao_models.trained import Trained
from gaokao_qa.exam import Answer, Evidence, Question
from gaokao_qa.knowledge.graph import Graph
from gaokao_qa.knowledge.opening import open_graph
from gaokao_qa.knowledge.unknown import unknown_name
from gaokao_qa.readers.choice.claims import PLAIN, Claims, claims_of, is_ordering, lacks_statements
from gaokao_qa.readers.choice.inputs import choice_example
from gaokao_qa.readers.choice.reader import by_option
from gaokao_qa.readers.choice.verdicts import verdict
from gaokao_qa.readers.history.facts import cited, date_evidence
from gaokao_qa.readers.history.inputs import shown
from gaokao_qa.readers.history.support import OptionSignals, Support, support
from gaokao_qa.text.fold import fold

# `options` and `alone` weigh the network's score, then the signals; `alone` ends in an intercept.
UNCALIBRATED = {
    "options": [0.5] + [0.0] * len(OptionSignals._fields),
    "alone": [0.5] + [0.0] * (len(OptionSignals._fields) + 1),
}
_MATERIAL = 300
# A stem this short only names its subject, so an unknown name leaves nothing to reason from.
_BARE_STEM = 40
_IN_ORDER = 2.5


@dataclass(frozen=True)
class HistoryChoiceSettings:
    """A recipe's `[reading]` table: tokens of the graph in one input, and from one statement."""

    evidence: int
    statement: int


@dataclass(frozen=True)
class Weighed:
    claims: Claims
    found: Support
    # A row for each statement: the network's score, then its signals.
    features: np.ndarray


def supported(graph: Graph, question: Question) -> tuple[Claims, Support]:
    claims = claims_of(question)
    if question.passage and question.passage.text:
        claims = replace(claims, query=question.passage.text[-_MATERIAL:] + claims.query)
    # A lone statement is its own stem: its dates and names are what its other words must fit.
    stem = claims.statements[0] if len(claims.statements) == 1 else claims.query
    return claims, support(graph, "" if stem == PLAIN else stem, claims.statements)


def example_for(
    graph: Graph,
    tokenizer: Tokenizer,
    settings: HistoryChoiceSettings,
    claims: Claims,
    found: Support,
) -> Example:
    """The stem's best statement, then each option's, then the second best, while there is room."""
    lists = [found.for_stem, *found.for_options]
    numbers = dict.fromkeys(own[turn] for turn in range(2) for own in lists if turn < len(own))
    sentences, room = [], settings.evidence
    for number in numbers:
        text = shown(graph.owner(number).name, graph.statement(number))
        ids = tokenizer.encode(fold(text[: 2 * settings.statement])).ids[: settings.statement]
        if 0 < len(ids) <= room:
            sentences.append(ids)
            room -= len(ids)
    return choice_example(tokenizer, claims.query, sentences, claims.statements, claims.rivals)


def log_odds(weighed: Weighed, calibration: dict[str, list[float]]) -> np.ndarray:
    """Signals tell options apart but give no level, so only the network says how many hold."""
    if len(weighed.features) == 1:
        *weights, intercept = calibration["alone"]
        return weighed.features @ weights + intercept
    features = weighed.features.copy()
    features[:, 1:] -= features[:, 1:].mean(axis=0)
    return features @ calibration["options"]


class HistoryChoiceReader:
    def __init__(self, trained: Trained, runtime: Runtime, db: Path | None = None) -> None:
        self.runtime, self.weights, self._db = runtime, trained.name, db
        self.settings = HistoryChoiceSettings(**trained.config["reading"])
        self.calibration = UNCALIBRATED | trained.config["calibration"]

    def answer(self, questions: Sequence[Question]) -> list[Answer]:
        graph = open_graph(self._db)
        return [
            self.conclude(graph, question, weighed)
            for question, weighed in zip(questions, self.weigh(graph, questions), strict=True)
        ]

    def weigh(self, graph: Graph, questions: Sequence[Question]) -> list[Weighed]:
        plans = [supported(graph, question) for question in questions]
        tokenizer = self.runtime.tokenizer
        outputs = self.runtime.run(
            [example_for(graph, tokenizer, self.settings, *p) for p in plans]
        )
        return [
            Weighed(claims, found, np.column_stack([scores[: len(found.signals)], found.signals]))
            for (claims, found), (scores, _) in zip(plans, outputs, strict=True)
        ]

    def conclude(self, graph: Graph, question: Question, weighed: Weighed) -> Answer:
        """Where the graph cannot speak to the question, the best guess is marked unanswerable."""
        claims, found = weighed.claims, weighed.found
        scores = log_odds(weighed, self.calibration)
        evidence = [
            [
                *(cited(graph, number) for number in own[:1]),
                *(date_evidence(graph.entry(each)) for each in dated[:1] if found.when),
            ]
            for own, dated in zip(found.for_options, found.dated, strict=True)
        ]
        if is_ordering(question) and claims.combined:
            claims, scores, evidence = _ordered(graph, question, weighed)
        decided = verdict(question, claims, scores)
        lettered = by_option(claims, evidence, decided.answer)
        said = {each.text for each in lettered}
        on_stem = [each for n in found.for_stem[:1] if (each := cited(graph, n)).text not in said]
        is_bare = len(question.stem) <= _BARE_STEM and not question.passage and question.options
        is_unknown = (
            lacks_statements(question)
            or not lettered
            or (is_bare and unknown_name(graph, question.stem))
        )
        chance = 1 / max(2, len(question.options))
        return Answer(
            question.id,
            decided.answer,
            round(min(chance, decided.probability) if is_unknown else decided.probability, 4),
            answerable=not is_unknown,
            evidence=(*lettered, *on_stem),
            weights=self.weights,
            scores=tuple(decided.options.round(4).tolist()),
        )


def _ordered(
    graph: Graph, question: Question, weighed: Weighed
) -> tuple[Claims, np.ndarray, list[list[Evidence]]]:
    """Options that order ①②③④ lose for each pair that they put against the graph's dates."""
    entries = {}
    for at, (own, dated) in enumerate(
        zip(weighed.found.for_options, weighed.found.dated, strict=True)
    ):
        named = sorted(
            map(graph.entry, dated), key=lambda e: e.period.end - e.period.start if e.period else 0
        )
        if known := [each for each in (*named, *map(graph.owner, own)) if each.period]:
            entries[chr(ord("①") + at)] = known[0]
    scores = []
    for option in question.options:
        periods = [entries[mark].period for mark in re.findall("[①-⑩]", option) if mark in entries]
        wrong = sum(a[:3:2] > b[:3:2] for a, b in combinations(periods, 2) if a and b)
        scores.append(-_IN_ORDER * wrong)
    own_options = [frozenset({at}) for at in range(len(question.options))]
    claims = replace(weighed.claims, statements=question.options, named=own_options, negative=False)
    best = int(np.argmax(scores))
    dates = [date_evidence(each) for each in entries.values()]
    return claims, np.array(scores), [dates * (at == best) for at in range(len(scores))]
