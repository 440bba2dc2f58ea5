"""Decide whether a reader suits a question, so that none is made to guess."""

import re
from functools import lru_cache

from gaokao_qa.exam import Question
from gaokao_qa.messages import say

MAX_PASSAGE_CHARACTERS = 1_000_000

_HAN = re.compile(r"[\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]")
_FOREIGN_WORD = re.compile(r"[A-Za-z\u00c0-\u052f]{2,}")
# Exam tasks whose answer the candidate composes, and which is therefore no span of the passage.
_COMPOSED = re.compile(
    r"赏析|品析|鉴赏|默写|补写|仿写|续写|改写|扩写|断句|注音|病句|语病|作文|写一[篇段则封副个]|拟[写一]"
    r"|不少于\s*\d+\s*个?字|不超过\s*\d+\s*个?字|现代汉语|翻译(下|文中|句)|解释(下|文中|句|加点)|加点"
    r"|你(的|有何|有什么|有哪些)(看法|理解|观点|感[悟受想]|启[示发]|建议)|你(认为|觉得|会|如何|怎[么样])|谈[一]?谈"
    r"|(请|试|简要|加以|具体|简)(分析|概括|阐[述释]|评[价析]|析)|概括|梳理|(结合|联系)(全文|上下文|材料|文本|实际|生活|所学)"
    r"|(表达|修辞|描写|论证|说明|表现|写作)(效果|手法|方法|思路)|思想感情|怎样的(情感|感情|心[情理境])"
)


def unsuited_reason(question: Question, known_extractive: bool = False) -> str | None:
    """Why no reader suits `question`, or None if the extractive reader does."""
    if question.options or question.kind in ("choice", "multiple", "true_false"):
        return say("readers.no_choice_reader")
    if question.kind == "cloze":
        return say("readers.no_cloze_reader")
    if question.pictures:
        return say("readers.picture")
    if not known_extractive and _COMPOSED.search(question.stem):
        return say("readers.composed")
    if question.passage is None:
        return say("readers.no_passage")
    if len(question.passage.text) > MAX_PASSAGE_CHARACTERS:
        return say("readers.too_long", limit=MAX_PASSAGE_CHARACTERS)
    if _is_foreign(question.passage.text):
        return say("readers.not_chinese")
    return None


@lru_cache(maxsize=4)
def _is_foreign(text: str) -> bool:
    """An English passage in an exam paper has a few Chinese glosses."""
    return len(_FOREIGN_WORD.findall(text)) > 2 + 4 * len(_HAN.findall(text))
