"""Find a name that the graph does not know, so that no real thing is answered in its place."""

import re
from collections.abc import Iterator
from itertools import pairwise

from gaokao_qa.knowledge.bm25 import best
from gaokao_qa.knowledge.cues import FACET_NOUN, NAME_ENDING
from gaokao_qa.knowledge.entries import PERSON, STATE
from gaokao_qa.knowledge.graph import Graph
from gaokao_qa.knowledge.linking import Token, tokens
from gaokao_qa.knowledge.names import name_key
from gaokao_qa.knowledge.query import ERAS, content_tokens, masked
from gaokao_qa.text.fold import fold

_ENDING = re.compile(rf"(?:{NAME_ENDING})$|^[制法令党军派教朝]$")
# These also end descriptions: the first after any word (选官制度), the second after a field
# (教育改革) or after a name (元朝行省制度).
_OPEN_ENDING = re.compile("(?:制度|文明|主义|事件|计划|皇帝|遗址)$")
_FIELD_ENDING = re.compile("(?:改革|革命|运动|战争|起义|会议|同盟|王朝|帝国)$")
_FIELDS = re.compile(
    "政治|经济|文化|教育|军事|社会|思想|科技|技术|科学|[农工商]业|产业|金融|财政|赋税|税制|币制|货币|土地|农村|城市"
    "|农民|工人|学生|群众|人民|民[族主权]|爱国|解放|独立|统一|侵[略华]|殖民|对外|反[帝清封]建?|武装|封建|国[际内企]"
    "|.*(?:阶级|主义|制度?|体制|[化性])|法[律制]|行政|司法|宗教|文[学艺]|改良|变法|革命|救[亡国]|争霸|兼并|交通"
)
# Words that may stand before any ending without making a name.
_DESCRIBING = re.compile(
    r"第?[\d一二两三四五六七八九十几多]+[个次场大种项年]?|一系列|重[要大]|著名|主要|不平等|关键|代表|最[早后大]|首[个次]"
    "|[签订召开发动推实施行进参加领导颁布建立组织成取得结束反对支持镇压学习通过]{1,2}|[前后新大各]|相关|有关|一些|[年月]|国际|多边|双边|实现|开创|开启|达成"
)
_REGION = re.compile(
    "[中英法美德俄]国|日本|苏[联俄]|印度|埃及|希腊|雅典|意大利|荷兰|西班牙|葡萄牙|朝鲜|土耳其|墨西哥"
    "|[欧亚非美]洲|[东西][欧亚方]|拉美|世界|[中英法美德俄日苏]{1,2}|[秦汉隋唐宋元明清][初末]?"
)
_SURNAMES = set(
    "赵钱孙李吴郑王冯陈褚卫蒋沈韩杨朱尤许吕施张孔曹严华魏陶姜戚谢邹柏窦章苏潘葛范彭郎鲁韦马苗袁柳鲍史薛雷贺倪汤"
    "滕殷罗毕郝邬傅皮卞康伍余卜顾孟黄穆萧尹姚邵汪祁毛狄米贝臧戴庞熊纪舒屈项祝董梁杜阮蓝闵贾娄江童颜郭梅林钟徐邱"
    "骆夏蔡田樊胡凌霍虞柯卢莫丁邓洪崔龚程邢裴陆翁荀甄段焦侯刘詹叶黎乔谭廖欧"
)
# Surnames that are as often a dynasty or an everyday word.
_DOUBTFUL_SURNAMES = set("周唐宋秦高金何曾方石白")
_PERSON_SLOT = re.compile(
    r"([^\W某的]{2,4})(?:是(?:谁|什么人|何人)|[在和与]某|(?:的|有什么|有哪些)(?:历史|主要)?(?:贡献|主张))"
)
_NO_TOKEN = Token("", 0, 0)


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
    return next((name for name in suspects if not _is_said(graph, name)), None)


def _is_said(graph: Graph, name: str) -> bool:
    """嫡长子继承制 names what the graph calls 嫡长子继承."""
    return graph.says(name_key(name.removesuffix("制") if len(name) > 4 else name))


def _is_linked(graph: Graph, title: str) -> bool:
    *before, last = tokens(graph, title) or [_NO_TOKEN]
    parties = "".join(token.text for token in before)
    return not last.text or (last.entry is not None and bool(_REGION.fullmatch(parties or "中")))


def _ordinals(cut: list[Token]) -> Iterator[str]:
    """第三次鸦片战争 holds a real name, and is none."""
    text = "".join(token.text for token in cut)
    in_name = [token.entry is not None for token in cut for _ in token.text]
    counted = rf"第[二三四五六七八九十\d]+次\w{{0,4}}?(?:大战|{NAME_ENDING})"
    for match in re.finditer(counted, text):
        if not in_name[match.start()]:
            yield match[0]


def _of_small_words(cut: list[Token], content: set[Token]) -> Iterator[str]:
    """至和改革 and 许和安, some of whose characters would pass for function words."""
    for first, second, ending in zip(cut, cut[1:], cut[2:], strict=False):
        pair = first.text + second.text
        is_name = re.fullmatch(
            r"[^\W\d的了是有在与及为对些么何哪一二两三四五六几大次场个这那该其各]{2}", pair
        )
        if is_name and not {first, second} & content and re.fullmatch(NAME_ENDING, ending.text):
            yield pair + ending.text
    wording = masked(cut)
    slot = _PERSON_SLOT.match(wording)
    if slot and (wording[0] in _SURNAMES | _DOUBTFUL_SURNAMES or cut[0].tag[:2] == "nr"):
        yield slot[1]
    yield from re.findall("[一二三四五六七八九]?十[一二三四五六七八九]?世(?!纪|界)", wording)


def _compounds(graph: Graph, run: list[Token]) -> Iterator[str]:
    """Names made of some words and an ending such as 条约."""
    for at, token in enumerate(run):
        if not (ending := _ENDING.search(token.text)):
            continue
        last = run[at - 1] if at else _NO_TOKEN
        if token.entry is not None:
            # 新南京条约, where the graph has only the last words.
            if _is_proper(last) or last.text in tuple("新旧续伪"):
                yield last.text + token.text
        elif ending.start():
            stem = token.text[: ending.start()]
            if not _is_description(graph, Token(stem, 0, 0), ending[0]) and len(stem) > 1:
                yield token.text
        elif at and not _is_description(graph, last, token.text):
            own = [last]
            for before in reversed(run[max(0, at - 3) : at - 1]):
                if (
                    before.entry is not None
                    or before.text in ERAS
                    or _DESCRIBING.fullmatch(before.text)
                ):
                    break
                own.insert(0, before)
            yield "".join(each.text for each in (*own, token))


def _is_description(graph: Graph, last: Token, ending: str) -> bool:
    """Whether `last` and `ending` describe a thing, as 罗斯福改革 does, and do not name one."""
    kind = graph.entry(last.entry).kind if last.entry is not None else ""
    if last.text in ERAS or _DESCRIBING.fullmatch(last.text):
        return True
    if _OPEN_ENDING.search(ending) and kind != PERSON and not _is_proper(last):
        return graph.says(last.text.lstrip("大")) or bool(kind)
    if last.tag == "d" and ending in ("变法", "改革", "革命", "起义") and graph.says(last.text):
        return True
    if _FIELD_ENDING.search(ending) and (
        kind not in ("", PERSON, STATE) or _FIELDS.fullmatch(last.text)
    ):
        return True
    if last.entry is not None:
        others = [graph.entry(link.other) for link in graph.links(last.entry)]
        if any(ending in name for each in others for name in (each.name, *each.aliases)):
            return True
        if kind == PERSON:
            return any(ending in each.text for each in graph.entry(last.entry).statements)
    elif not _REGION.fullmatch(last.text):
        return False
    likely = best(graph.by_text.scores([last.text, ending]), 30).tolist()
    said = (name_key(graph.owner(each).name + graph.statement(each).text) for each in likely)
    stem = last.text.removesuffix("朝").removesuffix("代")
    return any(stem in text and ending in text for text in said)


def _is_proper(token: Token) -> bool:
    """jieba tags many two-character everyday words as people."""
    is_common = token.text in ERAS or _REGION.match(token.text) or FACET_NOUN.search(token.text)
    if is_common or len(token.text) < 2:
        return False
    if token.tag == "nr" and len(token.text) == 2:
        return token.text[0] in _SURNAMES | _DOUBTFUL_SURNAMES
    return token.tag[:2] in ("nr", "ns") or (token.tag in ("nt", "nz") and len(token.text) > 2)


def _people(graph: Graph, run: list[Token]) -> Iterator[str]:
    """Proper nouns, and the stray characters that the dictionary leaves of a name it lacks."""
    yield from (
        each.text for each in run if _is_proper(each) and not _OPEN_ENDING.search(each.text)
    )
    for at, (token, after) in enumerate(pairwise(run)):
        joined, third = token.text + after.text, run[at + 2].text if at + 2 < len(run) else ""
        is_pieces = len(joined + third) == 3 and bool(third)
        if after.entry is None and token.entry is None and len(joined) <= 3:
            is_surname = token.text in _SURNAMES and not _REGION.fullmatch(token.text)
            is_doubtful = token.text in _DOUBTFUL_SURNAMES and (
                not graph.says(after.text) or (is_pieces and run[at + 2].tag == "nr")
            )
            is_broken = (
                token.text[0] in _SURNAMES
                and len(token.text) == 2
                and (token.tag == "nr" or not graph.says(token.text))
            )
            if is_surname or is_doubtful or (is_broken and after.tag != "v"):
                yield joined + third * is_pieces
        if after.entry is not None and (modifier := _odd_noun(graph, run[max(0, at - 1) : at + 1])):
            yield modifier + after.text
        if _extends(graph, token, after) or _extends(graph, after, token):
            yield joined
        if is_pieces and not (graph.says(joined) or graph.says(after.text + third)):
            yield joined + third


def _odd_noun(graph: Graph, before: list[Token]) -> str:
    """The 青禾 of 青禾书院: a noun or two stray characters that the graph never uses."""
    last = before[-1]
    is_pair = len(before) == 2 and all(
        len(each.text) == 1 and each.tag[:1] != "v" for each in before
    )
    text = before[0].text + last.text if is_pair else last.text
    is_noun = is_pair or (len(text) > 1 and last.tag[:1] == "n")
    return text if is_noun and text.isalpha() and text not in ERAS and not graph.says(text) else ""


def _extends(graph: Graph, person: Token, other: Token) -> bool:
    """`other` makes a longer name of a person's, as 云 would of 李白."""
    is_known = person.entry is not None and graph.entry(person.entry).kind == PERSON
    if other.entry is not None or not (is_known or (_is_proper(person) and person.tag[:2] == "nr")):
        return False
    if len(other.text) > 1:
        return _is_proper(other) and other.tag[:2] == "nr" and not _ENDING.search(other.text)
    is_dynasty = other.start < person.start and _REGION.fullmatch(other.text)
    is_word = (
        other.tag[:1] in tuple("vdfq") or is_dynasty or other.text in "时年一两二三四五六七八九十多"
    )
    return other.text.isalpha() and not (is_word and graph.says(other.text))
