"""Cut Chinese into words, with jieba."""

import warnings
from functools import cache
from typing import Any

from gaokao_qa.slim_imports import without
from gaokao_qa.text.dictionary import listings_in, total_frequency
from gaokao_qa.text.sentences import Span


def words(text: str) -> list[str]:
    """The words of `text`, without spaces and punctuation."""
    own = (text[start:end] for start, end in word_spans(text, guess=False))
    return [word for word in own if any(map(str.isalnum, word))]


def word_spans(text: str, guess: bool = True) -> list[Span]:
    """`guess` also finds words that the dictionary lacks."""
    # Left to itself, jieba would load a marshal cache from the shared temporary folder.
    segmenter = _jieba().Tokenizer()
    segmenter.FREQ = {word: own.frequency for word, own in listings_in(text).items()}
    segmenter.total, segmenter.initialized = total_frequency(), True
    return [(start, end) for _, start, end in segmenter.tokenize(text, HMM=guess)]


@cache
def _jieba() -> Any:
    with warnings.catch_warnings(), without("pkg_resources"):
        # jieba uses deprecated escapes.
        warnings.simplefilter("ignore")
        import jieba
    return jieba
