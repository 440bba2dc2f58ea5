"""A question as what retrieval needs: its content words, entities, dates and aspects."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import NamedTuple

from gaokao_qa.knowledge.cues import ASPECTS, FACET_NOUN, aspects_named
from gaokao_qa.knowledge.dates import periods_in
from gaokao_qa.knowledge.entries import STATE, Period
from gaokao_qa.knowledge.graph import Graph
from gaokao_qa.knowledge.linking import Token, tokens
from gaokao_qa.knowledge.names import name_key
from gaokao_qa.text.fold import fold

# Words that put a question, and say nothing of what it is about.
_ASKING = re.compile(
    f"(?:标志|历史|决定|代表|重要|必[要然])性|{FACET_NOUN.pattern}|{'|'.join(ASPECTS.values())}"
    r"|为什么说?|什么时候|什么样?|怎么样?|怎样|如何|为何|为啥|何时|何地|何处|有何|多少|哪[一几两三]?[个些种位年天次场部项条里儿国份]?"
    r"|根据|依据|结合|联系|所学|知识|材料[一二三四]?|上述|以上|下列|这段话|这句话|据此|史实|举例|请问|告诉我|一下|我想知道"
    r"|简[述要答析评]|概[括述]|[试论阐叙评]述|分析|说[明说出]|谈谈|指出|列举|归纳|总结|介绍|解释|写出|回答|看待|理解|认识"
    r"|比较|对比|异同|相同|不同|区别|相比|共同|相似|差[异别]|之处|分别|各自"
    r"|历史上?|主要|重[要大]|基本|具体|深远|积极|核心|著名|方面|时[期候间]|期间|当时|事件|人物|地点|朝代|大事|名称|叫做?|情况|问题的?是|重点|要点|关键|[前中后初末晚早]期|最能|成为|指的?是|怎么回事|出自|之际|存在|做了?|局面|[两三四五]大"
    r"|采取|产生|带来|造成|起[到了]|具有|包[括含]|体现|反映|表明|出现|发生|爆发|进行|得[以到]|能够?|可以|[做作]出|称为|属于"
    r"|在位|[这那]么|干什么|哪两方|有名|伟大|一般|随后|办法|现象|表达|[搞就弄靠闹让使很座]"
    r"|[是有的了在和与及或对于中上呢吗啊吧请试说会要被把为从都谁啥其这那它他她之以等又既也而所过着地个点到]"
)
_WHICH = re.compile("(?:(?<!为)什么样?的?|哪[一几两三四]?[个些种位次场部项条本大份]?)$")
_AS_TIME = re.compile("[之以]?后(?![果期])|初期|期间|以来")
_FUNCTION_TAGS = ("u", "p", "c", "r", "y", "e", "o")
_DYNASTY = re.compile("([秦汉隋唐宋元明清])[初末]?")
_DYNASTIES = {"汉初": "西汉", "汉末": "东汉", "宋初": "北宋"}
ERAS = {
    "古代": Period(-3000, 1839),
    "近代": Period(1500, 1949),
    **dict.fromkeys(("夏商", "商周", "夏商周"), Period(-2070, -771)),
    "先秦": Period(-2070, -222),
    "春秋战国": Period(-770, -221),
    "秦汉": Period(-221, 220),
    "魏晋": Period(220, 420),
    "隋唐": Period(581, 907),
    "唐宋": Period(618, 1279),
    "宋元": Period(960, 1368),
    "明清": Period(1368, 1840),
    "晚清": Period(1840, 1912),
    "清末": Period(1894, 1912),
    "民国": Period(1912, 1949),
    "中世纪": Period(476, 1500),
    "战后": Period(1945, 1991),
}
_SYNONYMS = (
    "德国 德意志|俄国 沙俄|中国 我国|近代化 现代化|融合 交融|管理 管辖 治理|实行 推行 实施"
    "|创立 建立 创建 设立 设置|加强 强化|巩固 维护|开始 开端|结束 终结|繁荣 兴盛 发达|选官 选拔"
    "|赋税 赋役|百姓 人民 民众|对外 中外|首都 都城|最早 率先 首先 第一个 第一家|代表作 著有"
)
_SAME_AS = {word: group.split() for group in _SYNONYMS.split("|") for word in group.split()}
_QUALIFYING = {("属于", False), ("提出", True), ("著有", True), ("推行", True)}
_MOST_TERMS = 40


class Term(NamedTuple):
    text: str
    weight: float
    # The ways in which the graph may write it.
    forms: tuple[str, ...]
    entry: int | None = None
    # Set where it names a time: a date, an era, or a state.
    period: Period | None = None
    # jieba's part of speech.
    tag: str = ""


@dataclass(frozen=True)
class Query:
    text: str
    terms: list[Term]
    aspects: list[str] = field(default_factory=list)
    # Runs of adjacent terms, whose character pairs cross the borders of words.
    phrases: list[str] = field(default_factory=list)
    # The sort of thing asked for: 条约 in 哪个条约.
    wanted: str = ""

    @property
    def entries(self) -> list[int]:
        return [term.entry for term in self.terms if term.entry is not None]

    def with_terms(self, more: Iterable[Term]) -> "Query":
        own = {term.text for term in self.terms}
        added = [term for term in more if term.text not in own]
        return replace(self, terms=self.terms + added)


def query_of(graph: Graph, text: str) -> Query:
    folded, cut = fold(text), tokens(graph, text)
    periods = periods_in(folded)
    undated = folded
    for period in periods:
        undated = undated.replace(period.text, "的" * len(period.text))
    terms = {each.text: _term(graph, each.text, None, each) for each in periods}
    phrases, end, wanted = [""], 0, ""
    words = _joined(graph, content_tokens(cut, undated))
    for token, after in zip_longest(words, words[1:]):
        term = _term(graph, token.text, token.entry, None, token.tag)
        if token.entry is None and _WHICH.search(folded, 0, token.start):
            term = term._replace(weight=0.3 * term.weight)
            wanted = wanted or token.text
        if token.entry is not None and _AS_TIME.match(folded, token.end):
            term = _as_time(graph, term)
        elif after and not term.period and _qualifies(graph, token, after, folded):
            term = term._replace(weight=2.0, entry=None)
        terms.setdefault(token.text, term)
        phrases[-1:] = (
            [phrases[-1] + token.text] if token.start == end else [phrases[-1], token.text]
        )
        end = token.end
    kept = sorted(terms.values(), key=lambda term: not graph.by_text.holders(term.text))[
        :_MOST_TERMS
    ]
    return Query(text, kept, aspects_named(masked(cut)), phrases, wanted)


def _qualifies(graph: Graph, first: Token, second: Token, folded: str) -> bool:
    """In 解放战争的三大战役 and 孙中山的三民主义, only the second is the subject."""
    if first.entry is None or folded[first.end : second.start].strip('的“"'):
        return False
    return any(
        link.other == second.entry and (link.type, link.outgoing) in _QUALIFYING
        for link in graph.links(first.entry)
    )


def _as_time(graph: Graph, term: Term) -> Term:
    """In 新中国成立初期, the event dates the question and is not its subject."""
    period = None if term.entry is None else graph.entry(term.entry).period
    if term.period or not period or period.end - period.start > 30:
        return term
    return term._replace(weight=4.5, period=Period(period.start, period.end + 10))


def content_tokens(cut: list[Token], folded: str) -> list[Token]:
    rest = _ASKING.sub(lambda match: " " * len(match[0]), folded)
    return [
        token
        for token in cut
        if token.entry is not None
        or (re.search(r"[^\W_]", rest[token.start : token.end]) and _has_content(token))
    ]


def _joined(graph: Graph, content: list[Token]) -> list[Token]:
    """The words as the graph has them: 三省 for 三 and 省, and 思想 for 核心思想."""
    words: list[Token] = []
    for token in content:
        last = words[-1] if words else token
        if len(token.text) == len(last.text) == 1 and last.end == token.start:
            if graph.says(last.text + token.text):
                token = Token(words.pop().text + token.text, last.start, token.end)
        elif token.entry is None and len(token.text) > 3:
            halves = (token.text[:2], token.text[2:])
            if len(kept := [each for each in halves if not _ASKING.fullmatch(each)]) == 1:
                token = token._replace(text=kept[0])
        words.append(token)
    return words


def masked(cut: list[Token]) -> str:
    """The text with 某 for each entity, so that only the way of asking is left."""
    return "".join(token.text if token.entry is None else "某" for token in cut)


def _has_content(token: Token) -> bool:
    return token.tag[:1] not in _FUNCTION_TAGS or len(token.text) > 2


def _term(
    graph: Graph, text: str, number: int | None, period: Period | None, tag: str = ""
) -> Term:
    forms = [text, *_SAME_AS.get(text, ())]
    named = number
    if number is None and (dynasty := _DYNASTY.fullmatch(text)):
        named = graph.find(_DYNASTIES.get(dynasty[0]) or f"{dynasty[1]}朝")
    if named is not None:
        entry = graph.entry(named)
        # A two-character alias turns up inside other words, as 一战 does in 统一战线.
        aliases = [each for each in entry.aliases if len(each) > 2 or entry.kind == STATE]
        forms += map(name_key, [entry.name, *aliases])
        period = entry.period if entry.kind == STATE else None
    period = period or ERAS.get(text)
    holders = sum(map(graph.by_text.holders, set(forms)))
    weight = min(7.0, float(graph.by_text.rarity(holders)))
    if number is not None:
        weight = weight + 1 if period else max(weight, 5.0) + 2
    elif period and text not in ERAS:
        weight = 4.0
    elif len(text) == 1:
        weight *= 0.5
    elif not holders:
        weight = 4.0
    if tag[:1] in ("v", "d", "m", "q", "f"):
        weight *= 0.7
    return Term(text, weight, tuple(dict.fromkeys(forms)), number, period, tag)
