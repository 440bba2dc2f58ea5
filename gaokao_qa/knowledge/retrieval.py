"""Candidate statements for a query, by BM25 and by walking the graph, with signals to rank by."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from gaokao_qa.knowledge.bm25 import best
from gaokao_qa.knowledge.cues import ASPECTS, aspects_named
from gaokao_qa.knowledge.entries import STILL_GOING, Entry, Period, Statement
from gaokao_qa.knowledge.graph import Graph
from gaokao_qa.knowledge.linking import tokens
from gaokao_qa.knowledge.names import name_key
from gaokao_qa.knowledge.note_signals import facet_shares, note_signals
from gaokao_qa.knowledge.query import Query, Term, content_tokens
from gaokao_qa.text import grams
from gaokao_qa.text.fold import fold

# How much of a term a statement is credited with when its entry is tied to it in these ways.
_WALK = {"属于": 0.7, "推行": 0.7, "提出": 0.7, "著有": 0.7, "建立": 0.6, "领导": 0.6, "发明": 0.6}
_OTHER_LINK, _IN_ITS_TIME = 0.4, 0.75
# Aspects that make a statement no answer unless they are asked for.
_OUTCOMES = {"失败", "胜利", "衰落"}
_BY_TEXT, _BY_NAME, _OF_AN_ENTRY = 60, 8, 40


class Signals(NamedTuple):
    """Each runs from 0 to about 1."""

    # BM25, over the best candidate's.
    text: float
    # The share of the query that the statement, its entry or that entry's ties account for.
    cover: float
    # The same, by its own words and its entry's name alone.
    worded: float
    # The query names its entry, and little else.
    named: float
    # It has no tie to any entity that the query names, other than a state.
    astray: float
    # It is about such an entity, and has this share of the query's other words.
    detail: float
    # Its aspect is asked for; it has another aspect; it tells of an outcome that is not asked for.
    aspect: float
    other_aspect: float
    other_outcome: float
    # How far down its entry it stands.
    late: float
    # In notes: how like the question its prompt is, and how much of the prompt is not asked.
    prompt: float
    unasked: float
    # How near its opening the query's words stand.
    opening: float
    # Its entry is of another time than one that the query names.
    untimely: float
    # The rest are for notes; see `note_signals`.
    wording: float = 0.0
    strength: float = 0.0
    related: float = 0.0
    kin: float = 0.0
    other_time: float = 0.0


@dataclass(frozen=True)
class Candidate:
    number: int
    owner: int
    entry: Entry
    statement: Statement
    signals: Signals
    # How well it accounts for each of the query's terms.
    matches: list[float]
    # Its share in each of `FACETS`.
    facets: np.ndarray


def candidates(graph: Graph, query: Query, notes_only: bool = False) -> list[Candidate]:
    wording = [*query.phrases, *(form for term in query.terms for form in term.forms)]
    weights = [0.6] * len(query.phrases)
    for term in query.terms:
        weights += [min(1.0, term.weight / 4)] + [0.5] * (len(term.forms) - 1)
    text = graph.by_text.scores(wording, weights)
    ties = [_ties(graph, term) for term in query.terms]
    named = [*query.entries, *best(graph.by_name.scores(wording, weights), _BY_NAME).tolist()]
    walked = np.zeros(len(graph))
    for own in ties:
        walked[list(own)] += list(own.values())
    near = walked[graph.owners] * (0.2 + text / text.max(initial=1e-9))
    found = [
        *(each for entry in named for each in _leading(graph.statements_of(entry), text)),
        *best(text, _BY_TEXT).tolist(),
        *best(near, _BY_TEXT).tolist(),
    ]
    of_notes: dict[str, np.ndarray] = {}
    if graph.noted.any():
        of_notes = note_signals(graph, query, text)
        prompted = graph.by_prompt.scores([name_key(query.text)])
        for scores in (text, prompted, *(of_notes[name] for name in ("wording", "related", "kin"))):
            found += best(scores * graph.noted, _BY_TEXT // 2).tolist()
        found += best(text * ~graph.noted, _BY_TEXT // 2).tolist()
    numbers = [each for each in dict.fromkeys(found) if graph.noted[each] or not notes_only]
    columns = of_notes | {"text": text / text[numbers].max(initial=1e-9)}
    matcher = _Matcher(graph, query, ties)
    return [
        matcher.candidate(each, {name: float(column[each]) for name, column in columns.items()})
        for each in numbers
    ]


def _leading(own: range, scores: np.ndarray) -> list[int]:
    order = np.argsort(-scores[own.start : own.stop], kind="stable")[:_OF_AN_ENTRY]
    return sorted((order + own.start).tolist())


def _ties(graph: Graph, term: Term) -> dict[int, float]:
    if term.entry is None:
        return {}
    ties = {link.other: _WALK.get(link.type, _OTHER_LINK) for link in graph.links(term.entry)}
    return ties | {term.entry: 1.0}


class _Matcher:
    def __init__(self, graph: Graph, query: Query, ties: list[dict[int, float]]) -> None:
        self.graph, self.query, self.ties = graph, query, ties
        self.weights = np.array([term.weight for term in query.terms])
        self.weights /= self.weights.sum() + 1e-9
        self.is_subject = np.array(
            [t.entry is not None and not t.period for t in query.terms], bool
        )
        details = np.array(
            [term.weight * (term.entry is None and not term.period) for term in query.terms]
        )
        self.details = details / max(5, details.sum())
        self.asked = name_key(query.text)
        self.pairs = _pairs([self.asked, *(form for term in query.terms for form in term.forms)])
        self.cues = "|".join(ASPECTS[each] for each in query.aspects)
        self.times = [
            term.period or (None if term.entry is None else graph.entry(term.entry).period)
            for term in query.terms
        ]
        self.of_entry = lru_cache(maxsize=None)(self._of_entry)

    def candidate(self, number: int, known: dict[str, float]) -> Candidate:
        graph, terms = self.graph, self.query.terms
        owner, statement = int(graph.owners[number]), graph.statement(number)
        in_name, tied, named, names = self.of_entry(owner)
        body, prompt = name_key(statement.text), name_key(statement.prompt)
        said = f"{statement.aspect} {prompt} {body}"
        worded = np.maximum(in_name, [_match(term, said) for term in terms])
        matches = np.maximum(worded, tied)
        on_subject = float(matches[self.is_subject].max(initial=0))
        aspects = set(aspects_named(statement.aspect)) if statement.aspect else set()
        wanted = bool(aspects & {*self.query.aspects})
        hinted = bool(self.cues and re.search(self.cues, f"{prompt} {body}"))
        own = graph.statements_of(owner)
        signals = Signals(
            cover=float(matches @ self.weights),
            worded=float(worded @ self.weights),
            named=named,
            astray=float(self.is_subject.any() and on_subject < 0.35),
            detail=on_subject * float(worded @ self.details),
            aspect=1.0 if wanted else 0.6 * hinted,
            other_aspect=float(bool(statement.aspect) and not wanted),
            other_outcome=float(bool(aspects & _OUTCOMES) and not wanted),
            late=0.0 if statement.notes else (number - own.start) / len(own),
            prompt=_likeness(prompt, self.asked),
            unasked=self._unasked(statement.prompt, names),
            opening=float([_match(term, body[:24]) for term in terms] @ self.weights),
            untimely=float(any(own < 1 for own in worded[self._untimely(owner)])),
            **known,
        )
        return Candidate(
            number,
            owner,
            graph.entry(owner),
            statement,
            signals,
            matches.tolist(),
            facet_shares(graph, number),
        )

    def _of_entry(self, owner: int) -> tuple[np.ndarray, list[float], float, str]:
        """Each term's match with the entry's names and through its ties, and `Signals.named`."""
        entry, terms = self.graph.entry(owner), self.query.terms
        names = [name_key(name) for name in (entry.name, *entry.aliases)]
        joined = " ".join(names)
        in_name = np.array([float(term.entry == owner) or _match(term, joined) for term in terms])
        tied = [
            max(own.get(owner, 0.0), _IN_ITS_TIME * _during(entry.period, term.period))
            for term, own in zip(terms, self.ties, strict=True)
        ]
        spelt = max(_spelt(name.replace("的", ""), self.pairs) for name in names)
        whole = 1.0 if owner in self.query.entries else 0.9 * spelt**2
        return in_name, tied, whole * float(in_name @ self.weights), joined

    def _untimely(self, owner: int) -> list[int]:
        """The terms whose time is far from the entry's."""
        entry = self.graph.entry(owner)
        if own := entry.period:
            # An institution may be dated by its founding alone.
            own = own._replace(end=max(own.end, own.start + 300 * (entry.kind == "制度")))
        return [at for at, time in enumerate(self.times) if own and time and own.gap(time) > 30]

    def _unasked(self, prompt: str, names: str) -> float:
        if not prompt:
            return 0.0
        words = _prompt_words(self.graph, prompt)
        missing = sum(word not in self.asked and word not in names for word in words)
        return missing / (missing + 1.5)


@lru_cache(maxsize=512)
def _prompt_words(graph: Graph, prompt: str) -> list[str]:
    return [each.text for each in content_tokens(tokens(graph, prompt[:60]), fold(prompt[:60]))]


def _match(term: Term, text: str) -> float:
    if any(form in text for form in term.forms):
        return 1.0
    if term.period or len(term.text) < 2:
        return 0.0
    singles = sum(character in text for character in term.text) / len(term.text)
    if len(term.text) == 2:
        return 0.5 * singles**2 * (term.entry is None)
    pairs = _pairs([term.text])
    share = sum(pair in text for pair in pairs) / len(pairs)
    return (0.5 * share + 0.3 * singles**2) * (1 if term.entry is None else 0.6)


def _during(own: Period | None, named: Period | None) -> float:
    """1 for an entry that lies within the time named, less for one that only spans it."""
    if not (own and named) or own.gap(named):
        return 0.0
    end = own.start if own.end == STILL_GOING else own.end
    inside = min(end, named.end) - max(own.start, named.start) + 1
    return 0.5 + 0.5 * max(0, inside) / (end - own.start + 1)


def _pairs(texts: Iterable[str]) -> set[str]:
    return {pair for text in texts for pair in grams.pairs(text)}


def _spelt(name: str, pairs: set[str]) -> float:
    """The share of a name's characters that stand in one of `pairs`."""
    held = {at + step for at in range(len(name)) if name[at : at + 2] in pairs for step in (0, 1)}
    return len(held) / max(1, len(name))


def _likeness(prompt: str, asked: str) -> float:
    if not prompt:
        return 0.0
    own, theirs = (
        _pairs([f" {re.sub(r'[^0-9a-z一-鿿]|[的是有]', '', text)}"]) for text in (prompt, asked)
    )
    return 2 * len(own & theirs) / max(1, len(own) + len(theirs))
