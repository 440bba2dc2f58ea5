"""How alike two utterances are worded."""

import re

from gaokao_qa.text.fold import fold
from gaokao_qa.text.grams import grams

# Asking, greeting and grammar, which say nothing of the subject.
_EMPTY_WORDS = re.compile(
    r"老师|同学|[你您]好|请问|谢谢|[什啥]么?时候|为什么|什么|怎么[办样]?|如何|多少|哪[里儿些个天]?|可以"
    r"|一下|[这那][个次些]?|[我你您他她它]们?|[的了吗呢啊呀吧嘛哦是在有要想能就都也还和啥几去到不没]|[\W_]"
)


def bare(text: str) -> str:
    """Folded, without spaces and punctuation."""
    return "".join(filter(str.isalnum, fold(text)))


def likeness(one: str, other: str) -> float:
    """From 0 to 1: Dice's coefficient over characters and pairs of them."""
    first, second = grams(bare(one)), grams(bare(other))
    return 2 * len(first & second) / (len(first) + len(second)) if first or second else 1.0


def subject(text: str) -> set[str]:
    """The characters and pairs of characters that say what `text` is about."""
    return {gram for part in _EMPTY_WORDS.split(fold(text)) for gram in grams(part)}
