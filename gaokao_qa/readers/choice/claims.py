"""What a question with options really asks: which statements to judge, and how options follow."""

import re
from dataclasses import dataclass

from gaokao_qa.exam import LOGIC, Question

MAX_OPTIONS = 26
# What a statement is asked under when the stem says nothing about its subject.
PLAIN = "下列哪项正确?"

_POINTING = "下列|下面|以下|哪一?[项个种句些件点位条]|哪[两几]项|[一两二三]项|选项|各项|说法|表述"
_FITTING = "正确|恰当|准确|符合|相符|吻合|合理|合适|适合|贴切|确切|妥当|一致|成立|属实"
_VERBS = "[是能会在需应具做]|可[能以]|[体表出]现|使用"
# Each takes the negation out of a stem, tried in turn on the clause that asks.
_NEGATIONS = [
    (re.compile(pattern), positive)
    for pattern, positive in (
        (rf"不(?:太|够|完全|十分)?({_FITTING})", r"\1"),
        (r"(?:有?错误?|有误|不[对当妥符合]|欠妥|[相有]悖)(?=的|[?？]|$)", "正确"),
        (r"不(符|合)(?=[原文本史])", "符合"),
        (r"不(包括|包含|属于)", r"\1"),
        (rf"((?:{_POINTING}|哪).*?)(?:不|并非|没有?|未|无法)(?={_VERBS})", r"\1"),
        (r"(?:不|没有?|未)(?=(?:是|能|可能|[体表]现).*的(?:[一两]项)?是?\W*$)", ""),
        (r"(?:没有?|未)(提[到及]|涉及|谈到)", r"\1"),
        (r"无关(?=的)", "有关"),
    )
]
_EXAM_WORDS = re.compile(
    f"{_POINTING}|{_FITTING}|根据|依据|关于|有关|相关|对于|[原本上短全]文|文[中本章意]|材料[一二三四]?|这[篇段则]"
    r"|内容|意思|理解|分析|概括|推断|判断|叙述|解说|选出|试题|可以|知道|[请的是对与和及中最项话]|[\W\d分]"
)
# "……不符合规定的原因是" asks about a negative fact, not for a wrong option.
_NEGATIVE_FACT = re.compile(
    r"(?<!属于)(?<!包括)(?![是能]).*?(原因|因为|理由)|.*[,，].*(正确|恰当|符合)"
)
_QUOTED = re.compile("“[^”]*”|《[^》]*》")
_KEY_SLOT = re.compile(r"[(（]\s*(?:\d+\s*分)?\s*[)）]")
_NUMERALS = "①②③④⑤⑥⑦⑧⑨⑩"
_COMBINATION = re.compile(rf"(?:只有|仅)?[{_NUMERALS}\s,，、和与及]+[。.]?")
_SEVERAL = re.compile(r"([两二三四23])\s*项|多选|多项|不定项|哪几项|有几项")
_YES_OR_NO = {"正确": True, "对": True, "√": True, "错误": False, "错": False, "×": False}
_LOGIC = re.compile(
    "如果.{0,8}(为真|是真|属实|正确)|削弱|加强|反驳|质疑|假设|前提|推理|论证(方式|结构|中的)|[定然能]为[真假]"
    "|最能?(支持|有助于|解释)|上述(论证|定义|断定|陈述|论点|观点|结论)|缺陷|逻辑|推出"
)
_COUNTS = {"两": 2, "二": 2, "2": 2, "三": 3, "3": 3, "四": 4}


@dataclass(frozen=True)
class Claims:
    # The stem without its negation, or `PLAIN`.
    query: str
    statements: list[str]
    # The statements that each option names. Without ①② combinations, just its own.
    named: list[frozenset[int]]
    # The stem asks for what is wrong.
    negative: bool
    # How many options to choose; None for any number.
    wanted: int | None

    @property
    def combined(self) -> bool:
        return self.named != [{index} for index in range(len(self.statements))]

    @property
    def rivals(self) -> bool:
        """Exactly one statement is right."""
        return self.wanted == 1 and not (self.negative or self.combined) and len(self.named) > 1


def claims_of(question: Question) -> Claims:
    """A true-or-false question has its stem as the one statement."""
    stem, statements = _KEY_SLOT.sub("", question.stem).strip(), list(question.options)
    if not statements:
        return Claims(PLAIN, [stem], [frozenset({0})], False, None)
    if len(statements) == 2 and {*map(_YES_OR_NO.get, statements)} == {True, False}:
        sides = [frozenset({0} if _YES_OR_NO[each] else ()) for each in statements]
        return Claims(PLAIN, [stem], sides, False, 1)
    named = [frozenset({index}) for index in range(len(statements))]
    if combination := _combination(stem, statements):
        stem, statements, named = combination
    query, negative = _positive(stem)
    several = _SEVERAL.search(_QUOTED.sub("", re.split("[。\n]", stem.rstrip("。"))[-1]))
    wanted: int | None = 1
    if not combination and (question.kind == "multiple" or (several and _asks_several(stem))):
        wanted = _COUNTS.get(several[1]) if several else None
    if not _EXAM_WORDS.sub("", query):
        query = PLAIN
    return Claims(query, statements, named, negative, wanted)


def needs_logic(question: Question) -> bool:
    """It is a logic test's question, which matching with a passage can seldom answer."""
    return LOGIC in question.tags or bool(_LOGIC.search(question.stem))


def is_ordering(question: Question) -> bool:
    """The options put the same numbered parts in different orders."""
    parts = {"".join(sorted(re.findall(rf"[{_NUMERALS}\dA-G]", each))) for each in question.options}
    bare = all(re.fullmatch(rf"[{_NUMERALS}\dA-G\W]+", each) for each in question.options)
    return bare and len(parts) == 1 and len(parts.pop()) > 2


def lacks_statements(question: Question) -> bool:
    """The options are bare numerals, and the stem does not give what they stand for."""
    numerals = all(map(_COMBINATION.fullmatch, question.options))
    return bool(question.options) and numerals and not _combination(question.stem, question.options)


def _asks_several(stem: str) -> bool:
    return bool(
        re.search(
            r"的\s*[两二三23]\s*项|选[出择]?[两二三23]项|哪[两三几]项|多选|多项选|不定项", stem
        )
    )


def _positive(stem: str) -> tuple[str, bool]:
    """Only the last sentence asks; quoted words and questions of why keep their negations."""
    hidden = _QUOTED.sub(lambda quote: "□" * len(quote[0]), stem).rstrip("。 \n")
    start = max(hidden.rfind(mark) for mark in "。\n") + 1
    if re.search("为什么|为何|怎么|如果", hidden[start:]) and not re.search(
        _POINTING, hidden[start:]
    ):
        return stem, False
    for negation, positive in _NEGATIONS:
        for found in reversed(list(negation.finditer(hidden, start))):
            if not _NEGATIVE_FACT.match(hidden, found.end()):
                # A pattern's first group, if it opens the match, may hold hidden quotations.
                kept = found.end(1) if found.groups() and found.start(1) == found.start() else 0
                middle = "" if kept else found.expand(positive)
                return stem[: kept or found.start()] + middle + stem[found.end() :], True
    return stem, False


def _combination(
    stem: str, options: list[str]
) -> tuple[str, list[str], list[frozenset[int]]] | None:
    """The stem without its numbered statements, the statements, and those each option names."""
    if not all(map(_COMBINATION.fullmatch, options)):
        return None
    count = 1 + max((_NUMERALS.find(character) for character in "".join(options)), default=-1)
    count += _NUMERALS[count : count + 1] != "" and _NUMERALS[count] in stem
    starts, before = [], len(stem)
    for numeral in reversed(_NUMERALS[:count]):
        starts.append(before := stem.rfind(numeral, 0, max(before, 0)))
    starts.reverse()
    if not starts or min(starts) < 0:
        return None
    # The asking may follow the list: "④……。其中正确的是".
    last = re.match(r"(?s).+?(?:(?=其中|以上|上述|下列)|$)", stem[starts[-1] :])
    end = starts[-1] + (last.end() if last else 0)
    edges = zip(starts, [*starts[1:], end], strict=True)
    statements = [stem[a + 1 : b].strip(" \n\t\u3000；;、，,") for a, b in edges]
    if not all(statements):
        return None
    named = [frozenset(i for i in range(count) if _NUMERALS[i] in option) for option in options]
    return (stem[: starts[0]].strip() + stem[end:]), statements, named
