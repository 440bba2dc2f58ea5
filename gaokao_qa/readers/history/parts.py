"""Take an open question apart: its quoted source, its sub-questions, and what each one wants."""

import re
from dataclasses import dataclass, field, replace
from typing import Literal

from gaokao_qa.exam import Question
from gaokao_qa.knowledge.cues import FACET_NOUN, facet_named
from gaokao_qa.knowledge.entries import STATE
from gaokao_qa.knowledge.graph import Graph
from gaokao_qa.knowledge.linking import tokens
from gaokao_qa.knowledge.names import name_key
from gaokao_qa.knowledge.query import Query, Term, masked, query_of
from gaokao_qa.text.fold import fold

Wants = Literal["order", "when", "who", "where", "compare", "overview", "points", "fact"]

MOST_PARTS = 6
_LONGEST_PART, _LONGEST_STEM, _SOURCE_READ = 200, 3000, 600
# A quotation this short may stand in the graph word for word, or be reworded with its characters.
_SAYING = 40
_QUOTATION = re.compile(r"“[^”]{8,}”|「[^」]{8,}」|\"[^\"]{8,}\"")
_SENTENCE = re.compile(r"[^。？?！!\n]+[。？?！!]*")
_WH = re.compile("什么|[为如有]何|怎[样么]|哪|谁|多少")
_ASKS = re.compile(
    rf"[?？]|{_WH.pattern}|__|根据|依据|据此|结合|简[述析要]|概[括述]|分析|指出|说明|评[价析述]|比较|列举|谈谈"
)
_LAYOUT = re.compile(r"^\s*(?:[(（]?\d{1,2}[)）、．]|\d{1,2}\.(?!\d))|[(（]\s*\d+\s*分\s*[)）]")
_BLANK = re.compile(r"_{2,}|[(（]\s*[)）]")
_NOUN = rf"(?:主要|历史|根本|直接|失败|成功|胜利)?的?(?:{FACET_NOUN.pattern})"
_COORDINATED = re.compile(rf"{_NOUN}(?:(?:[、和与及]|以及|及其|并分析其){_NOUN})+")
# Tried in turn on a question whose entities have become 某.
_WANTS: dict[Wants, str] = {
    "order": "先后|[谁个件]更?[先早晚]|[更较][早晚]|[早晚]于"
    "|排[序列]|在前|最[早晚先]的|之[前后]还是",
    "compare": "比较|对比|相比|异同|区别|差[异别]|(?<!求)[不相共]同"
    "|相似|一成一败|某[和与、]某.{0,5}(?:分别|各自?)",
    "when": "哪一?[年天]|几年|何[时年]|什么时[候间]|(?<!段)时间(?:是|为|\\W*$)|日期|多少年|生卒",
    "who": "谁|哪[一几两]?位|哪些人(?!口|类)|何人"
    "|(?:作者|领导[人者]|[创发建][始立明][人者]|人物|领袖)(?:[是有]|\\W*$)",
    "where": "哪[里儿]|何[地处]|什么地[方点]|地点|在哪\\W*$|哪[个座]城市",
    "points": f"{FACET_NOUN.pattern}|为什么|为[何啥]|如何|怎[样么]|哪些|哪几"
    "|简[述析]|概[括述]|分析|评[析述]|说明|谈谈|变化|做了什么|职[能责]|思想(?:是|有)",
}
_ONE_ANSWER = re.compile("标志|导火[线索]|口号|性质|哪一?[个次场部项条种]")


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

    @property
    def is_list(self) -> bool:
        return self.wants in ("points", "compare", "overview")


@dataclass(frozen=True)
class Asked:
    parts: list[Part]
    # The passage, or else the stem's quoted or descriptive sentences.
    source: str


def take_apart(graph: Graph, question: Question) -> Asked:
    asks, quoted = _asks_and_source(question.stem[-_LONGEST_STEM:])
    source = question.passage.text if question.passage and question.passage.text else quoted
    parts: list[Part] = []
    for text in [each for ask in asks for each in _by_facet(ask)][:MOST_PARTS]:
        query = query_of(graph, text)
        if parts and not _names_something(graph, query):
            query = query.with_terms(_inherited(parts[-1].query))
        from_source = bool(source) and not _names_something(graph, query)
        if source:
            query = query.with_terms(_source_terms(graph, quoted or source, query, from_source))
        parts.append(replace(part_of(graph, text, query), from_source=from_source))
    return Asked(parts, source)


def part_of(graph: Graph, text: str, query: Query | None = None) -> Part:
    query = query or query_of(graph, text)
    wording = masked(tokens(graph, text))
    compared = [term for term in query.terms if term.entry is not None and term.weight > 4.5]
    if len(compared) > 2:
        compared = [each for each in compared if not each.period] or compared
    if len(compared) < 2:
        # 维新派和革命派 are compared, though neither is an entity.
        joined = "|".join(re.findall(r"\w{1,6}[和与]\w{1,6}", fold(text)))
        beside = [
            t
            for t in query.terms
            if re.search(f"{re.escape(t.text)}[和与]|[和与]{re.escape(t.text)}", joined)
        ]
        compared = (
            beside if len(beside) == 2 and re.search(_WANTS["compare"], wording) else compared
        )
    for wants, cue in _WANTS.items():
        if re.search(cue, wording) and (len(compared) > 1 or wants not in ("order", "compare")):
            break
    else:
        wants = "overview" if len(query.terms) == len(query.entries) == 1 else "fact"
    if wants == "points" and _ONE_ANSWER.search(wording) and "为什么" not in wording:
        wants = "fact"
    shared = [term for term in query.terms if term not in compared]
    sides = [Query(text, [term, *shared], query.aspects) for term in compared[:3]]
    return Part(text, wording, wants, query, sides if wants == "compare" else [])


def _asks_and_source(stem: str) -> tuple[list[str], str]:
    hidden = _QUOTATION.sub(lambda quote: "□" * len(quote[0]), stem)
    asks, source = [], []
    sentences = list(_SENTENCE.finditer(hidden))
    asking = [each for each in sentences if _ASKS.search(each[0])] or sentences[-1:]
    for sentence in sentences:
        text = stem[slice(*sentence.span())]
        if sentence in asking:
            source += _QUOTATION.findall(text)
            asks += _clauses(
                _BLANK.sub("什么", _LAYOUT.sub("", _QUOTATION.sub("，", text))).strip()
            )
        else:
            source.append(text)
    return [each[-_LONGEST_PART:] for each in asks if re.search(r"\w", each)], "".join(source)


def _clauses(text: str) -> list[str]:
    """某在哪里召开，内容是什么 is two questions."""
    clauses = [""]
    for clause in re.split("(?<=[，,；;])", text):
        if _WH.search(clause) and _WH.search(clauses[-1]):
            clauses.append("")
        clauses[-1] += clause
    return clauses


def _by_facet(text: str) -> list[str]:
    """某的背景和意义 is two questions."""
    match = _COORDINATED.search(fold(text))
    if not match:
        return [text]
    nouns = {
        facet_named(noun) + noun[-2:] * (facet_named(noun) == "内容"): noun
        for noun in re.findall(_NOUN, match[0])
    }
    if len(nouns) == 1:
        return [text]
    return [text[: match.start()] + noun + text[match.end() :] for noun in nouns.values()]


def _inherited(before: Query) -> list[Term]:
    """What 它 stands for in a later question."""
    return [term for term in before.terms if term.entry is not None] or before.terms


def _names_something(graph: Graph, query: Query) -> bool:
    named = any(graph.entry(each).kind != STATE for each in query.entries)
    return named or sum(term.weight for term in query.terms) > 16


def _source_terms(graph: Graph, source: str, query: Query, leading: bool) -> list[Term]:
    """The source's rarest words that the graph has, weighing less if the question has a subject."""
    known = [
        term
        for term in query_of(graph, source[:_SOURCE_READ]).terms
        if term.period or (len(term.text) > 1 and graph.says(term.text))
    ]
    if len(source) <= _SAYING:
        for clause in re.findall(r"\w{3,}", name_key(source)):
            pieces = [clause] if graph.says(clause) else sorted(set(clause) - set("之为而者也的"))
            known += [Term(each, 1.5 * len(each), (each,)) for each in pieces]
    known = sorted(known, key=lambda term: -term.weight)[:14]
    total = sum(term.weight for term in query.terms)
    scale = 0.7 if leading else min(0.4, 0.3 * total / (sum(each.weight for each in known) + 1e-9))
    return [term._replace(weight=term.weight * scale) for term in known]
