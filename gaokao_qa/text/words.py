"""Cut Chinese into words, with jieba. The first call takes about a second."""

import warnings
from functools import cache
from typing import Any


def words(text: str) -> list[str]:
    """The words of `text`, without spaces and punctuation."""
    return [word for word in segmenter().cut(text, HMM=False) if any(map(str.isalnum, word))]


@cache
def segmenter() -> Any:
    with warnings.catch_warnings():
        # jieba uses deprecated escapes and pkg_resources.
        warnings.simplefilter("ignore")
        import jieba

    # Left to itself, jieba would load a marshal cache from the shared temporary folder.
    tokenizer = jieba.Tokenizer()
    tokenizer.FREQ, tokenizer.total = tokenizer.gen_pfdict(tokenizer.get_dict_file())
    tokenizer.initialized = True
    return tokenizer
