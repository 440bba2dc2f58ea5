"""The words that two texts share, and whether they lean the same way. All text is folded."""

import re
from functools import lru_cache

from gaokao_qa.text.grams import pairs

_HAN = re.compile("[\u3400-\u9fff]")
_FUNCTION = re.compile(
    "是不是|有没有|是否|请问|已经|目前|现在|具有|具备|属于|持有"
    "|[你您我的了吗呢啊呀是有在过也都还就和或及且并者不没未无]"
)
_STOP = re.compile(
    "an?|the|and|or|of|to|in|on|at|for|by|with|as|is|are|was|were|be|been|am|do|does|did|have|has"
    "|had|your?|i|my|me|we|our|they|their|its?|this|that|these|those|if|will|would|can|could|may"
    "|might|must|not?|s|t|re|ve|ll|m|don|doesn|any|from|there|who"
)
# What any question about any rule may say.
_ASKING = re.compile(
    "能不能|可不可以|符不符合|可以|能够|能否|申请|申报|符合|满足|条件|资格"
    "|要求|这个|这项|这种|这样|这笔|情况|享受|获得|参加|办理"
    "|报名|需要|得到|拿到|领取|政策|规定|孩子|老师|你好|想问|一下"
    "|知道|自己|够不?够?格?|行不行|是不是|看看|帮忙?|机会|希望|合格"
    "|通过|达标|[能会要想该此它领拿办报被给像去那这]"
)
_ASKING_WORDS = frozenset(
    ("eligi", "quali", "get", "apply", "able", "need", "progr", "benef", "entit", "claim", "recei")
)
_NOT_DENIALS = re.compile(
    "是不是|有没有|是否|能否|(.)不\\1|不过(?!敏)|不[错久少仅但管]|不同(?!意)"
    "|不[低少高多大小晚早]于|不得?超过|不得[低少高]于|非常|无论|未来"
    "|未成年|不良|不及格|不合格|无[偿线故]|不[便幸]"
)
_DENIAL = re.compile(
    r"[不没未无非]|n't\b|\b(?:not|no|never|cannot|without|unable|none|neither|dont)\b"
)
_FAULT = re.compile(
    "违[纪法规反章约]|处分|处罚|犯罪|案底|前科|判刑|作弊|挂了?.{0,2}科|不及格"
    "|不合格|补考|重修|欠|逾期|不良|失信|记过|警告|通报批评|旷[课工]"
    "|病|色[盲弱]|抄袭|造假|作假|不端|事故|过期|失效|丢了|落选|[很较太]差"
)


def is_chinese(text: str) -> bool:
    return 4 * len(_HAN.findall(text)) > len(re.findall("[A-Za-z]", text))


@lru_cache(maxsize=4096)
def terms(text: str) -> tuple[str, ...]:
    """Characters and their pairs, or the stems of words, without function words."""
    found: list[str] = []
    for run in re.findall(r"[a-z]+|\d+|[\u3400-\u9fff]+", _FUNCTION.sub(" ", text)):
        if not run.isascii():
            found += [*run, *pairs(run)]
        elif not _STOP.fullmatch(run):
            found.append(re.sub("(?<=...)(?:ing|ed|es|e|s)$", "", run)[:5])
    return tuple(dict.fromkeys(found))


def topic_terms(question: str) -> set[str]:
    """What a question is about. 我能申请吗 has none."""
    own = set(terms(_ASKING.sub(" ", question))) - _ASKING_WORDS
    return {term for term in own if len(term) > 1}


def denies(text: str) -> bool:
    return len(_DENIAL.findall(_NOT_DENIALS.sub("", text))) % 2 == 1


def unfavourable(text: str) -> bool:
    """挂过科 is, and 没挂过科 is not, so that either can be set against 各科合格."""
    return denies(text) != bool(_FAULT.search(text))
