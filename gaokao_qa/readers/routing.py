"""Decide which kind of reader suits a question, so that none is made to guess."""

import re
from functools import lru_cache
from statistics import median
from string import ascii_uppercase

from gaokao_qa.exam import Question
from gaokao_qa.readers.cloze.locate import Gaps, locate, option_parts

KINDS = ("span", "word", "sentence")
MAX_PASSAGE_CHARACTERS = 1_000_000
MAX_BLANKS = 50
_SHORTEST_SENTENCE = 7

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
# Options that order or combine numbered statements.
_NUMBERED = re.compile(r"[①-⑳\d\s,，、()（）A-G]+")


def route(question: Question, known_extractive: bool = False) -> str:
    """One of `KINDS`, or else the key in readers.toml that says why no reader suits."""
    passage = question.passage.text if question.passage else ""
    if len(passage) + len(question.stem) > MAX_PASSAGE_CHARACTERS:
        return "too_long"
    if question.pictures:
        return "picture"
    gaps = (
        None
        if known_extractive or question.kind in ("multiple", "true_false")
        else locate(question)
    )
    if gaps and len(gaps.asked) > MAX_BLANKS:
        return "too_many_blanks"
    if question.options or question.kind in ("choice", "multiple", "true_false"):
        return _route_options(question, gaps) if gaps and question.options else "no_choice_reader"
    if not known_extractive and _COMPOSED.search(question.stem):
        return "composed"
    if question.passage is None:
        return "no_passage"
    if _is_foreign(passage):
        return "not_chinese"
    if gaps:
        return "word"
    return "no_blank" if question.kind == "cloze" else "span"


def shared_options(question: Question) -> object:
    """Equal for neighbouring questions that draw on one set of options for one passage."""
    return (question.passage.text, question.options) if question.passage else object()


def _route_options(question: Question, gaps: Gaps) -> str:
    options = question.options
    if _is_foreign(gaps.text):
        return "not_chinese"
    if not 2 <= len(options) <= MAX_BLANKS or all(map(_NUMBERED.fullmatch, options)):
        return "no_choice_reader"
    if question.kind == "cloze" and len(options) >= len(gaps.asked) > 1:
        return "sentence"
    lettered = len(options) <= len(ascii_uppercase)
    if lettered and (parts := option_parts(options, len(gaps.asked))):
        if median(len(part) for own in parts for part in own) < _SHORTEST_SENTENCE:
            return "word"
        if len(gaps.asked) == 1:
            return "sentence"
    sentences = median(map(len, options)) >= _SHORTEST_SENTENCE
    unlettered = question.kind != "choice" or not question.number
    if sentences and unlettered and len(options) >= len(gaps.asked):
        return "sentence"
    return "no_choice_reader"


@lru_cache(maxsize=4)
def _is_foreign(text: str) -> bool:
    """An English passage in an exam paper has a few Chinese glosses."""
    words = [word for word in _FOREIGN_WORD.findall(text) if word != "BLANK"]
    return len(words) > 2 + 4 * len(_HAN.findall(text))
