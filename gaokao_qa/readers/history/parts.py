"""Take an open question apart: its quoted source, its sub-questions, and what each one wants."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Literal

from gaokao_qa.exam import Question
from gaokao_qa.knowledge.bm25 import best
from gaokao_qa.knowledge.cues import FACET_NOUN
from gaokao_qa.knowledge.entries import PERSON, STATE, TEXT_KINDS
from gaokao_qa.knowledge.graph import Graph
from gaokao_qa.knowledge.linking import tokens
from gaokao_qa.knowledge.names import name_key
from gaokao_qa.knowledge.query import ERAS, Query, Term, masked, query_of
from gaokao_qa.readers.history.clauses import asks_and_source

Wants = Literal["order", "when", "who", "where", "compare", "overview", "points", "fact"]

MOST_PARTS = 8
_LONGEST_STEM, _SOURCE_READ = 3000, 600
# A quotation this short may stand in the graph word for word, or be reworded with its characters.
_SAYING = 40
_WORLDS = ("西欧", "欧洲", "西方")
_NUMBERED = re.compile(r"[(（]([1-9])[)）]")
_THIS = re.compile("[这该此其它]|上述|材料[中所]")
# Tried in turn on a question whose entities have become 某.
_WANTS: dict[Wants, str] = {
    "order": "先后|[谁个件]更?[先早晚]|[更较][早晚]|[早晚]于"
    "|排[序列]|顺序|(?:怎么|如何)排|在前|最[早晚先]的|之[前后]还是",
    "compare": "比较|对比|相比|异同|区别|分歧|差[异别]|(?<!求)[不相共]同"
    "|相似|一成一败|某[和与、]某.{0,5}(?:分别|各自?)",
    "when": "哪一?[年天]|几年|何[时年]|什么时[候间]|(?<!段)时间(?:是|为|\\W*$)|日期|多少年|生卒",
    "who": "(?<!方是)谁|哪[一几两]?位|哪些人(?!口|类)|何人"
    "|(?:作者|领导[人者]|[创发建][始立明][人者]|人物|领袖)(?:[是有]|\\W*$)",
    "where": "哪[里儿]|何[地处]|什么地[方点]|地点|"
    "在哪(?![一个些种位年天次场部项条本几两])|哪[个座]城市",
    "points": f"{FACET_NOUN.pattern}|(?<![称名成作])为什么|为何|如何|怎[样么]|哪些|哪几"
    "|简[述析]|概[括述]|分析|评[析述]|说明|谈谈|变化|做了什么|职[能责]|思想(?:是|有)",
}
_ONE_ANSWER = re.compile("标志|导火[线索]|口号|性质|哪一?[个次场部项条种份]|叫什么")


@dataclass(frozen=True)
class Part:
    text: str
    # With 某 for each entity: what the labeller reads.
    wording: str
    wants: Wants
    query: Query
    # For a comparison: the query for each thing compared.
    sides: list[Query] = field(default_factory=list)
    # It names nothing itself, and is about what its source is about.
    from_source: bool = False
    # It is about whatever the part before asks for, so has no answer unless that one has.
    follows: bool = False
    # The sub-question that it is in, as printed.
    number: str = ""

    @property
    def is_list(self) -> bool:
        return self.wants in ("points", "compare", "overview")


@dataclass(frozen=True)
class Asked:
    parts: list[Part]
    # The passage, or else the stem's quoted or descriptive sentences.
    source: str


def take_apart(graph: Graph, question: Question) -> Asked:
    lead, *numbered = _NUMBERED.split(question.stem[-_LONGEST_STEM:])
    passage = question.passage.text if question.passage else ""
    if len(numbered) < 4:
        items = [("", *asks_and_source(question.stem[-_LONGEST_STEM:]))]
        lead = items[0][2]
    else:
        items = [
            (n, *asks_and_source(text))
            for n, text in zip(numbered[::2], numbered[1::2], strict=True)
        ]
        lead = asks_and_source(f"{lead}。？")[1]
    parts: list[Part] = []
    for number, asks, own in items:
        for at, text in enumerate(asks[: MOST_PARTS - len(parts)]):
            before = parts[-1].query if parts and (at or not own) else None
            part = _with_context(graph, text, before, (own or passage or lead)[:_SOURCE_READ])
            parts.append(replace(part, number=number))
    return Asked(parts, passage or lead)


def _with_context(graph: Graph, text: str, before: Query | None, source: str) -> Part:
    """A question that names nothing is about what the one before is about, or else its source."""
    query = query_of(graph, text)
    follows = False
    if before and not _names_something(graph, query):
        follows = not before.entries
        query = query.with_terms(
            _described(graph, source) if follows and source else _inherited(before)
        )
    part = replace(part_of(graph, text, query), follows=follows)
    if not source:
        return part
    if _names_something(graph, query):
        return replace(part, query=query.with_terms(_source_terms(graph, source, query, False)))
    if part.wants == "points" and _THIS.search(part.wording):
        query = query.with_terms(_described(graph, source))
    elif "出自" in part.wording:
        query = query.with_terms(
            term
            for term in _described(graph, source)
            if term.entry is not None and graph.entry(term.entry).kind in TEXT_KINDS
        )
    leading = not _names_something(graph, query)
    query = query.with_terms(_source_terms(graph, source, query, leading))
    return replace(part_of(graph, text, query), from_source=True, follows=follows)


def part_of(graph: Graph, text: str, query: Query | None = None) -> Part:
    query = query or query_of(graph, text)
    wording, compared = masked(tokens(graph, text)), _compared(text, query)
    wants = _wants(graph, wording, query, len(compared))
    shared = [term for term in query.terms if term not in compared]
    sides = [Query(text, [term, *shared], query.aspects) for term in compared[:3]]
    return Part(text, wording, wants, query, sides if wants == "compare" else [])


def _wants(graph: Graph, wording: str, query: Query, compared: int) -> Wants:
    subjects = [term for term in query.terms if not (term.text in ERAS or term.text in _WORLDS)]
    is_bare = len(query.entries) == 1 == len(subjects)
    others = [term for term in query.terms if term.entry is None]
    if re.search("吗|是否|是不是", wording) and any(term.text[0].isdigit() for term in others):
        return "when"
    if re.search("(?<![称名成作])为什么", wording) and not re.search(_WANTS["compare"], wording):
        return "points"
    for wants, cue in _WANTS.items():
        if re.search(cue, wording) and (compared > 1 or wants not in ("order", "compare")):
            if wants == "who" and is_bare and graph.entry(query.entries[0]).kind == PERSON:
                return "overview"
            is_single = _ONE_ANSWER.search(wording)
            return "fact" if wants == "points" and is_single else wants
    return "overview" if is_bare else "fact"


def _compared(text: str, query: Query) -> list[Term]:
    """The entities that a question could be comparing, or else two words joined by 和."""
    named = [term for term in query.terms if term.entry is not None and term.weight > 4.5]
    if len(named) > 2:
        return [term for term in named if not term.period] or named
    folded = name_key(text)
    beside = [
        term
        for term in query.terms
        if any(term.text + word in folded or word + term.text in folded for word in "和与")
    ]
    return beside if len(named) < len(beside) == 2 else named


def _inherited(before: Query) -> list[Term]:
    """What 它 stands for in a later question."""
    return [term for term in before.terms if term.entry is not None] or before.terms


def _names_something(graph: Graph, query: Query) -> bool:
    named = any(graph.entry(each).kind != STATE for each in query.entries)
    return named or sum(term.weight for term in query.terms) > 12


def _described(graph: Graph, source: str) -> list[Term]:
    """The entity that 这一政策 means: the one whose statements are most like the source."""
    scores = graph.by_text.scores([name_key(source)]) * ~graph.ties
    totals: Counter[str] = Counter()
    for number in best(scores, 8).tolist():
        totals[graph.owner(number).name] += scores[number] ** 3
    return [term for name, _ in totals.most_common(1) for term in query_of(graph, name).terms]


def _source_terms(graph: Graph, source: str, query: Query, leading: bool) -> list[Term]:
    """The source's rarest words that the graph has, weighing less if the question has a subject."""
    known = [
        term
        for term in query_of(graph, source).terms
        if term.period or (len(term.text) > 1 and graph.says(term.text))
    ]
    if len(source) <= _SAYING:
        for clause in re.findall(r"\w{3,}", name_key(source)):
            pieces = [clause] if graph.says(clause) else sorted(set(clause) - set("之为而者也的"))
            known += [Term(each, 1.5 * len(each), (each,)) for each in pieces]
    known = sorted(known, key=lambda term: -term.weight)[:14]
    total = sum(term.weight for term in query.terms)
    scale = 0.7 if leading else min(0.4, 0.3 * total / (sum(each.weight for each in known) + 1e-9))
    return [
        term._replace(weight=term.weight * scale, entry=term.entry if leading else None)
        for term in known
    ]
