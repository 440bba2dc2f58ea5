"""Decide which kind of reader suits a question, so that none is made to guess."""

import re
from collections.abc import Sequence
from functools import lru_cache
from statistics import median
from string import ascii_uppercase

from gaokao_qa.exam import Question
from gaokao_qa.knowledge.subject import is_history
from gaokao_qa.readers.choice.claims import MAX_OPTIONS, is_ordering, lacks_statements
from gaokao_qa.readers.cloze.locate import (
    ASKS,
    FILLING,
    MAX_BLANKS,
    SHORTEST_SENTENCE,
    Gaps,
    are_sentences,
    locate,
    option_parts,
)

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
_INSTRUCTION = re.compile(
    "请|试[写分述]|写出|说明|说说|分析|理由|作用|修改|翻译|拼音|推[想测]|计算|求出|结合|启示|好处|妙处"
    "|填写.{0,4}内容|选择|含义|理解"
)
_ASKS_FOR_MISFIT = re.compile(
    "(不太?(恰当|正确|合适|符合|能填|可以)|有误|错误)[^，。]{0,8}(一项|一组|一句|的是)"
)
_KNOWLEDGE = re.compile(
    "断句|加点|读音|注音|字音|字形|错别字|书写|标点|语病|病句|语法|句式|词性|短语|修改|排序|语序|成语|修辞"
    "|文化常识|文学常识|名著|意[义思]和用法|词语的?(相关内容的)?解[释说]|翻译|朗读|节奏|停顿|书法|字体|汉字|词典|对联|[上下]联"
    "|填入|横线|示意图|图解|如图|[引冒顿分逗括]号|破折号|省略号"
)
_SCIENCE = re.compile(
    "化学式|方程式|质量(比|分数|为|是)|多少克|溶[液质解]|[分原离]子|反应物|实验[装操]"
)
_FEWEST_IN_PAPER, _SUBJECT_SAMPLE = 8, 40
_ASKS_FOR_ONE = re.compile(r"是\W*$|一[项组]|哪")
# Options that order or combine numbered statements.
_NUMBERED = re.compile(r"[①-⑳\d\s,，、()（）A-G]+")


def route(question: Question, known_extractive: bool = False, history: bool | None = None) -> str:
    """A kind of reader, or else the key in readers.toml that says why no reader suits.

    `history` is what `paper_is_history` says of its paper.
    """
    passage = question.passage.text if question.passage else ""
    if len(passage) + len(question.stem) > MAX_PASSAGE_CHARACTERS:
        return "too_long"
    if question.pictures:
        return "picture"
    if question.scenario is not None:
        return "rules_en" if _is_foreign(passage) else "rules"
    if question.turns:
        return "not_chinese" if _is_foreign(" ".join(question.options)) else "dialogue"
    closed = bool(question.options) or question.kind in ("choice", "multiple", "true_false")
    if closed and (reason := _unfit_options(question)):
        return reason
    if history is None:
        history = not question.passage and is_history(question)
    if history and not known_extractive:
        return "history_choice" if closed else "history"
    gaps = (
        None
        if known_extractive or question.kind in ("multiple", "true_false")
        else locate(question)
    )
    if gaps and len(gaps.asked) > MAX_BLANKS:
        return "too_many_blanks"
    if closed:
        return (gaps and question.options and _filler(question, gaps)) or _chooser(question)
    if not known_extractive and _must_be_composed(question, gaps):
        return "composed"
    if question.passage is None:
        return "no_passage"
    if question.number and _SCIENCE.search(question.stem):
        return "knowledge"
    if _is_foreign(passage) or (gaps and _is_foreign(question.stem)):
        return "not_chinese"
    if gaps:
        return "word"
    return "no_blank" if question.kind == "cloze" else "span"


def paper_is_history(questions: Sequence[Question]) -> bool | None:
    """One question may hide or mimic its subject; a paper does not. None leaves it to each."""
    alone = [question for question in questions if not (question.passage or question.turns)]
    if not alone or len(questions) < _FEWEST_IN_PAPER:
        return None
    sample = alone[:: 1 + len(alone) // _SUBJECT_SAMPLE]
    share = sum(map(is_history, sample)) / len(sample)
    if share >= 0.6 and 2 * len(alone) >= len(questions):
        return True
    printed = all(question.number for question in questions)
    return False if printed and share * len(alone) < 0.2 * len(questions) else None


def shared_options(question: Question) -> object:
    """Equal for neighbouring questions that draw on one set of options for one passage."""
    return (question.passage.text, question.options) if question.passage else object()


def _must_be_composed(question: Question, gaps: Gaps | None) -> bool:
    """A numbered question is from a printed paper, where few open ones ask for a quotation."""
    stem = question.stem
    if not question.number:
        return not gaps and bool(_COMPOSED.search(stem))
    if _COMPOSED.search(stem) or _INSTRUCTION.search(stem):
        return True
    if question.kind == "cloze":
        # Blanks in a stem that speaks about the passage ask for a summary.
        in_stem = gaps and len(gaps.asked) > 1 and gaps.asked[0][0] > gaps.passage_end
        return bool(in_stem and re.search("文章|[本选全]文|作者|情节|线索", stem))
    if (question.points or 0) > 3 or re.search("为何说|为什么说|(文章|作者)为[何什]", stem):
        return True
    return bool(gaps) or not ASKS.search(stem) or len(re.findall("[?？]", stem)) > 1


def _unfit_options(question: Question) -> str:
    if question.kind == "cloze":
        return ""
    if len(question.options) > MAX_OPTIONS:
        return "too_many_options"
    few = len(question.options) < 2 and question.kind != "true_false"
    return "no_options" if few or not all(map(str.strip, question.options)) else ""


def _chooser(question: Question) -> str:
    passage, stem = question.passage.text if question.passage else "", question.stem
    if _is_foreign(passage) or _is_foreign(" ".join([stem, *question.options])):
        return "not_chinese"
    if not passage.strip():
        return "no_passage"
    if question.kind == "cloze" or lacks_statements(question):
        return "unread_options"
    # A printed paper sets such questions under a passage that does not hold their answer.
    if question.number and (
        _KNOWLEDGE.search(stem) or _SCIENCE.search(stem) or is_ordering(question)
    ):
        return "knowledge"
    return "choice"


def _filler(question: Question, gaps: Gaps) -> str:
    """The cloze reader that can put the options in the blanks, if any."""
    options = question.options
    if _is_foreign(gaps.text) or _is_foreign(" ".join(options)):
        return "not_chinese"
    # A printed blank with neither a passage nor an instruction tests knowledge, not wording.
    about_wording = question.passage or not question.number or FILLING.search(question.stem)
    if not about_wording or _ASKS_FOR_MISFIT.search(question.stem):
        return ""
    # Statements that complete the stem are judged against the passage, not fitted to the stem.
    if 0 < gaps.passage_end < gaps.asked[0][0] and are_sentences(options):
        return ""
    if not 2 <= len(options) <= MAX_BLANKS or all(map(_NUMBERED.fullmatch, options)):
        return ""
    if question.kind == "cloze" and len(options) >= len(gaps.asked) > 1:
        return "sentence"
    lettered = len(options) <= len(ascii_uppercase)
    if lettered and (parts := option_parts(options, len(gaps.asked))):
        if median(len(part) for own in parts for part in own) < SHORTEST_SENTENCE:
            return "word"
        if len(gaps.asked) == 1 and are_sentences(options):
            return "sentence"
    # A stem that asks for one option wants a letter, however many blanks there are.
    if len(gaps.asked) > 1 and _ASKS_FOR_ONE.search(question.stem):
        return ""
    if are_sentences(options) and not question.number and len(options) >= len(gaps.asked):
        return "sentence"
    return ""


@lru_cache(maxsize=4)
def _is_foreign(text: str) -> bool:
    """An English passage in an exam paper has a few Chinese glosses."""
    words = [word for word in _FOREIGN_WORD.findall(text) if word != "BLANK"]
    return len(words) > 2 + 1.5 * len(_HAN.findall(text))
