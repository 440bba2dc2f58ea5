"""The words with which history notes and questions name a facet, an aspect or a kind of thing."""

import re

# As they stand in a heading. The first facet that matches is taken.
FACET_NOUNS = {
    "原因": "原因|目的|动因|成因|根源|缘由|起因|因素|导火[线索]|动机|意图|理由",
    "意义": "意义|影响|作用|评价|地位|贡献|功绩|功过|局限性?|教训|启示|危害|后果|价值"
    "|弊端|利弊|进步性",
    "背景": "背景|条件|前提",
    "主张": "主张|观点|纲领|宗旨|口号|理念",
    "内容": "内容|措施|举措|经过|过程|历程|概况|表现|特点|特征|特色|性质|实质|本质|标志"
    "|结果|结局|成就|成果|规定|条款|含义|内涵|事迹",
}
FACET_NOUN = re.compile("|".join(FACET_NOUNS.values()))
# For each aspect that the graph gives its statements, how it is asked for.
ASPECTS = {
    "失败": "失败|失利|战败|破产|夭折|[没未]有?能?成功|惨败",
    "胜利": "胜利|成功|取胜|获胜|打赢",
    "衰落": "衰[落亡败退弱]|灭亡|而亡|[速覆]亡|瓦解|崩溃|解体|没落|覆灭|垮台|短命",
    "根本": "根本|根源",
    "直接": "直接|导火[线索]|借口",
    "目的": "目的|意图|动机|为了|目标",
    "特点": "特点|特征|特色",
    "性质": "性质|实质|本质",
    "标志": "标志",
    "结果": "结果|结局",
    "过程": "过程|经过|历程|阶段|演变|进程",
    "局限": "局限|不足|缺陷|弊[端病]|缺点|消极|负面|不彻底",
    "消极": "消极|危害|负面|弊[端病]|局限|恶果|灾难|破坏",
    "教训": "教训|启示|经验|借鉴",
}
# How the name of a treaty, a war, a state and so on ends.
NAME_ENDING = (
    "条约|和约|协定|公约|盟约|密约|之盟|和议|宪章|宣言|法案|法典|约法|敕令|战争|战役|之战|之役|会战|海战|大捷"
    "|起义|暴动|兵变|政变|事变|之变|之乱|惨案|事件|变法|改革|改制|新政|维新|革命|运动|会议|之治|盛世|中兴"
    "|王朝|帝国|王国|汗国|学派|主义|计划|同盟|制度|遗址|文明|大帝|皇帝"
)
_QUALIFIERS = re.compile(
    rf"{FACET_NOUN.pattern}|{'|'.join(ASPECTS.values())}|历史|主要|重要|基本|积极|时间|地点|方面"
    r"|[为是有]?什么|有?哪些|[为如有]何|怎样|[的及与和、?\s]"
)
_TRAILING = re.compile(rf"(?:{_QUALIFIERS.pattern})$")


def facet_named(label: str) -> str:
    """The facet that a heading names last, or ""."""
    nouns = FACET_NOUN.findall(label)
    if not nouns:
        return "原因" if re.search("为什么|为何", label) else ""
    return next(facet for facet, own in FACET_NOUNS.items() if re.fullmatch(own, nouns[-1]))


def aspects_named(text: str) -> list[str]:
    return [aspect for aspect, cue in ASPECTS.items() if re.search(cue, text)]


def without_facets(label: str) -> str:
    """戊戌变法 from 戊戌变法失败的原因."""
    while match := _TRAILING.search(label, max(0, len(label) - 4)):
        label = label[: match.start()]
    return label
