"""Find a name that the graph does not know, so that no real thing is answered in its place."""

import re
from collections.abc import Iterator

from gaokao_qa.knowledge.bm25 import best
from gaokao_qa.knowledge.cues import NAME_ENDING
from gaokao_qa.knowledge.entries import PERSON, STATE
from gaokao_qa.knowledge.graph import Graph
from gaokao_qa.knowledge.linking import Token, tokens
from gaokao_qa.knowledge.names import name_key
from gaokao_qa.knowledge.query import ERAS, content_tokens
from gaokao_qa.text.fold import fold

_ENDING = re.compile(rf"(?:{NAME_ENDING})$|^[制法令党军派教朝]$")
# These also end plain descriptions, such as 选官制度 and 农民起义.
_COMMON_ENDINGS = re.compile(
    "(?:制度|改革|革命|运动|战争|起义|会议|文明|主义|事件|计划|同盟|皇帝|王朝)$"
)
_REGION = re.compile(
    "[中英法美德俄]国|日本|苏[联俄]|印度|埃及|希腊|罗马|雅典|意大利|荷兰|西班牙|葡萄牙|朝鲜|土耳其|墨西哥"
    "|[欧亚非美]洲|[东西][欧亚方]|拉美|世界|[中英法美德俄日苏]{1,2}|[秦汉隋唐宋元明清][初末]?"
)
_SURNAMES = set(
    "赵钱孙李吴郑王冯陈褚卫蒋沈韩杨朱尤许吕施张孔曹严华魏陶姜戚谢邹柏窦章苏潘葛范彭郎鲁韦马苗袁柳鲍史薛雷贺倪汤"
    "滕殷罗毕郝邬傅皮卞康伍余卜顾孟黄穆萧尹姚邵汪祁毛狄米贝臧戴庞熊纪舒屈项祝董梁杜阮蓝闵贾娄江童颜郭梅林钟徐邱"
    "骆夏蔡田樊胡凌霍虞柯卢莫丁邓洪崔龚程邢裴陆翁荀甄段焦侯刘詹叶黎乔谭廖欧周唐宋秦高金何曾方石白"
)
_PLAIN_TAGS = ("a", "ad", "an", "b", "d", "f", "q", "v")
_COUNT = re.compile(r"第?[\d一二两三四五六七八九十几多系列]+[个次场大种项年]?")
_PROPER_TAGS = ("nr", "ns", "nt", "nz")


def unknown_name(graph: Graph, text: str) -> str | None:
    """The first treaty, event, title or person in `text` that the graph never speaks of."""
    cut = tokens(graph, text)
    content = set(content_tokens(cut, fold(text)))
    runs: list[list[Token]] = [[]]
    for token in cut:
        if token in content:
            runs[-1].append(token)
        elif runs[-1]:
            runs.append([])
    suspects = [
        *(title for title in re.findall("《([^《》]+)》", text) if not _is_linked(graph, title)),
        *_ordinals(cut),
        *_of_small_words(cut, content),
        *(name for run in runs for name in (*_compounds(graph, run), *_people(graph, run))),
    ]
    return next((name for name in suspects if not graph.says(name_key(name))), None)


def _is_linked(graph: Graph, title: str) -> bool:
    *before, last = tokens(graph, title) or [Token("", 0, 0)]
    parties = "".join(token.text for token in before)
    return last.entry is not None and (not parties or bool(_REGION.fullmatch(parties)))


def _ordinals(cut: list[Token]) -> Iterator[str]:
    """第三次鸦片战争 holds a real name, and is none."""
    text = "".join(token.text if token.entry is None else "某" for token in cut)
    names = [token.text for token in cut if token.entry is not None]
    for match in re.finditer(r"第[二三四五六七八九十\d]+次(某)", text):
        yield match[0][:-1] + "".join(names[text.count("某", 0, match.start(1)) :][:1])
    for match in re.finditer(rf"第[二三四五六七八九十\d]+次\w{{0,4}}?(?:大战|{NAME_ENDING})", text):
        if "某" not in match[0]:
            yield match[0]


def _of_small_words(cut: list[Token], content: set[Token]) -> Iterator[str]:
    """至和改革, whose first characters would pass for function words."""
    for first, second, ending in zip(cut, cut[1:], cut[2:], strict=False):
        pair = first.text + second.text
        is_name = re.fullmatch(
            r"[^\W\d的了是有在与及为对些么何哪一二两三四五六几大次场个这那该其各]{2}", pair
        )
        if is_name and not {first, second} & content and re.fullmatch(NAME_ENDING, ending.text):
            yield pair + ending.text


def _compounds(graph: Graph, run: list[Token]) -> Iterator[str]:
    """Names made of some words and an ending such as 条约."""
    for at, token in enumerate(run):
        ending = _ENDING.search(token.text)
        if not ending:
            continue
        before = run[max(0, at - 3) : at]
        if token.entry is not None:
            # 南京和平条约, where the graph has only the last words.
            last = before[-1] if before and before[-1].end == token.start else None
            if last and (_is_place_or_name(last) or last.text in tuple("新旧续伪")):
                yield before[-1].text + token.text
        elif ending.start():
            if not _COMMON_ENDINGS.search(token.text) or token.tag[:2] in ("nt", "nz"):
                yield token.text
        elif (own := _modifiers(before)) and not _is_description(graph, own, token.text):
            if len(own) > 1 and own[0].entry is not None:
                own = own[1:]
            yield "".join(each.text for each in (*own, token))


def _modifiers(before: list[Token]) -> list[Token]:
    """The words that belong to the name: those after the last verb, adjective or time."""
    own: list[Token] = []
    for token in reversed(before):
        is_plain = token.tag in _PLAIN_TAGS or bool(_COUNT.fullmatch(token.text))
        is_stray = len(token.text) == 1 and all(len(each.text) == 1 for each in own)
        if token.text in ERAS or (is_plain and not is_stray):
            break
        own.insert(0, token)
    return own


def _is_description(graph: Graph, modifiers: list[Token], ending: str) -> bool:
    """As 罗斯福改革 and 日本改革 are, where the graph tells of a 改革 of theirs."""
    last = modifiers[-1]
    kind = graph.entry(last.entry).kind if last.entry is not None else ""
    is_common = bool(_COMMON_ENDINGS.search(ending))
    is_plain = last.tag in _PLAIN_TAGS and len(modifiers) == 1
    if _COUNT.fullmatch(last.text) or (is_common and (is_plain or kind not in ("", PERSON, STATE))):
        return True
    if _is_place_or_name(last) or not (is_common or kind or _REGION.fullmatch(last.text)):
        return False
    if is_common and kind != PERSON and len(last.text) > 1:
        return graph.says(last.text)
    if last.entry is not None:
        others = [graph.entry(link.other) for link in graph.links(last.entry)]
        if any(ending in name for each in others for name in (each.name, *each.aliases)):
            return True
        if kind == PERSON:
            return any(ending in each.text for each in graph.entry(last.entry).statements)
    likely = best(graph.by_text.scores([last.text, ending]), 30).tolist()
    said = (name_key(graph.owner(each).name + graph.statement(each).text) for each in likely)
    stem = last.text[0] if kind == STATE and len(last.text) == 2 else last.text
    return any(stem in text and ending in text for text in said)


def _is_place_or_name(token: Token) -> bool:
    return token.tag[:2] in ("nr", "ns") and not _REGION.fullmatch(token.text)


def _people(graph: Graph, run: list[Token]) -> Iterator[str]:
    """Proper nouns, and the stray characters that the dictionary leaves of a name it lacks."""
    for at, token in enumerate(run):
        after = run[at + 1] if at + 1 < len(run) else None
        is_proper = token.tag[:2] in _PROPER_TAGS and not _COMMON_ENDINGS.search(token.text)
        if is_proper and len(token.text) > 1 and token.text not in ERAS:
            yield token.text
        if after is None:
            continue
        joined = token.text + after.text
        is_person = [_is_person(graph, each) for each in (token, after)]
        third = run[at + 2].text if at + 2 < len(run) else ""
        is_surname = token.text in _SURNAMES and not _REGION.fullmatch(token.text)
        if is_surname and after.entry is None and len(joined) <= 3:
            yield joined + third * (len(joined) == 2 and len(third) == 1)
        elif (is_person[0] and after.entry is None and (_is_stray(after) or is_person[1])) or (
            is_person[1] and token.entry is None and (_is_stray(token) or is_person[0])
        ):
            yield joined
        elif len(joined + third) == 3 and third:
            is_said = graph.says(joined) or graph.says(after.text + third)
            yield from [joined + third] * (not is_said)


def _is_person(graph: Graph, token: Token) -> bool:
    if token.entry is not None:
        return graph.entry(token.entry).kind == PERSON
    return token.tag[:2] == "nr" and len(token.text) > 1 and not _ENDING.search(token.text)


def _is_stray(token: Token) -> bool:
    return (
        len(token.text) == 1
        and token.tag[:1] not in tuple("vdfmqt")
        and token.text.isalpha()
        and not _REGION.fullmatch(token.text)
    )
