"""Where words may stand in unsegmented text, and their parts of speech, by jieba's dictionary."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from gaokao_qa.text.sentences import Span
from gaokao_qa.text.words import segmenter

_LONGEST_GUESS = 4
# The least frequency in the dictionary of a word that a student would know.
_EVERYDAY = 40


@cache
def dictionary() -> dict[str, tuple[int, str]]:
    """Each word's frequency and part of speech (jieba's tags: n, v, a, d, i and so on)."""
    with segmenter().get_dict_file() as file:
        rows = map(str.split, file.read().decode("utf-8").splitlines())
    return {word: (int(frequency), tag) for word, frequency, tag in rows}


def part_of_speech(word: str) -> str:
    """Empty for a word that the dictionary lacks, as it does most names."""
    return dictionary().get(word, (0, ""))[1]


def word_spans(text: str) -> list[Span]:
    return [(start, end) for _, start, end in segmenter().tokenize(text)]


def other_word_spans(text: str, chosen: list[Span]) -> Iterator[Span]:
    """What another segmenter might have taken for a word, where `word_spans` gave `chosen`."""
    frequencies = segmenter().FREQ
    stretches: Counter[str] = Counter()
    for start in range(len(text)):
        for end in range(start + 2, min(start + _LONGEST_GUESS, len(text)) + 1):
            stretches[text[start:end]] += 1
            if frequencies.get(text[start:end]):
                yield start, end
    for start, end in chosen:
        if end - start > 1:
            yield from ((start, end - 1), (start + 1, end), (start, start + 1), (end - 1, end))
    for (start, middle), (_, end) in pairwise(chosen):
        joined = text[start:end]
        named = text[start:middle] in "小老大阿" or stretches[joined] > 1
        if len(joined) <= _LONGEST_GUESS and joined.isalpha() and named:
            yield start, end


def same_kind(word: str) -> list[str]:
    """Everyday words of the same length and part of speech, commonest first; `word` may be one."""
    return _kinds().get((part_of_speech(word), len(word)), [])


@cache
def _kinds() -> dict[tuple[str, int], list[str]]:
    kinds: dict[tuple[str, int], list[str]] = {}
    common = [
        (-count, word, tag) for word, (count, tag) in dictionary().items() if count >= _EVERYDAY
    ]
    for _, word, tag in sorted(common):
        kinds.setdefault((tag, len(word)), []).append(word)
    return kinds
