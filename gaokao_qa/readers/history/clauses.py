"""Split a stem into the clauses that each ask one thing, and the source that it quotes."""

import re

from gaokao_qa.knowledge.cues import FACET_NOUN, facet_named
from gaokao_qa.readers.history.colloquial import plainly
from gaokao_qa.text.fold import fold

_LONGEST_PART = 200
_QUOTATION = re.compile(r"“[^”]{8,}”|「[^」]{8,}」|\"[^\"]{8,}\"")
_SENTENCE = re.compile(r"[^。？?！!\n]+[。？?！!]*")
_WH = re.compile("什么|啥|咋|[为如有]何|怎[样么]|哪|谁|多少")
_ASKS = re.compile(
    rf"[?？]|{_WH.pattern}|__|根据|依据|据此|结合|简[述析要]|概[括述]|分析|指出|说明|评[价析述]|比较|列举|谈谈"
)
_ALSO = re.compile(rf"并\w{{2,4}}其?\w{{0,2}}(?:{FACET_NOUN.pattern})")
_LAYOUT = re.compile(r"^\s*(?:[(（]?\d{1,2}[)）、．]|\d{1,2}\.(?!\d))|[(（]\s*\d+\s*分\s*[)）]")
_BLANK = re.compile(r"_{2,}|[(（]\s*[)）]")
_WHEN_AND_MORE = re.compile(
    "(哪一?年|何时|什么时[候间]|时间)[、和与及]?(在?(?:哪[里儿]|何地|什么地[方点])|地点|由谁)"
)
_NOUN = rf"(?:主要|重要|深远|历史|根本|直接|失败|成功|胜利){{0,2}}的?(?:{FACET_NOUN.pattern})"
_COORDINATED = re.compile(rf"{_NOUN}(?:(?:[、和与及]|以及|及其|并分析其){_NOUN})+")


def asks_and_source(stem: str) -> tuple[list[str], str]:
    hidden = _QUOTATION.sub(lambda quote: "□" * len(quote[0]), stem)
    asks, source = [], []
    sentences = list(_SENTENCE.finditer(hidden))
    asking = [each for each in sentences if _ASKS.search(each[0])] or sentences[-1:]
    for sentence in sentences:
        text = stem[slice(*sentence.span())]
        if sentence in asking:
            source += _QUOTATION.findall(text)
            asks += _clauses(
                plainly(_BLANK.sub("什么", _LAYOUT.sub("", _QUOTATION.sub("，", text))).strip())
            )
        else:
            source.append(text)
    asks = [each[-_LONGEST_PART:] for each in asks if re.search(r"\w", each)]
    asks = [each for ask in asks for each in _when_and_more(ask)]
    return [each for ask in asks for each in _by_facet(ask)], "".join(source)


def _when_and_more(text: str) -> list[str]:
    """某是何时在哪里成立的 is two questions."""
    match = _WHEN_AND_MORE.search(text)
    return [text.replace(match[0], own) for own in match.groups()] if match else [text]


def _clauses(text: str) -> list[str]:
    """某在哪里召开，内容是什么 is two questions."""
    clauses = [""]
    for clause in re.split("(?<=[，,；;])", text):
        if (_WH.search(clause) or _ALSO.match(clause)) and _WH.search(clauses[-1]):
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
