"""Where words may stand in unsegmented text, and their parts of speech, by jieba's dictionary."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from gaokao_qa.text.dictionary import all_words, listing, listings_in
from gaokao_qa.text.sentences import Span

_LONGEST_GUESS = 4
# The least frequency in the dictionary of a word that a student would know.
_EVERYDAY = 40


def part_of_speech(word: str) -> str:
    return listing(word).tag


def other_word_spans(text: str, chosen: list[Span]) -> Iterator[Span]:
    """What another segmenter might have taken for a word, where `word_spans` gave `chosen`."""
    listed = {word for word, own in listings_in(text).items() if own.frequency}
    stretches: Counter[str] = Counter()
    for start in range(len(text)):
        for end in range(start + 2, min(start + _LONGEST_GUESS, len(text)) + 1):
            stretches[text[start:end]] += 1
            if text[start:end] in listed:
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
    common = [(-count, word, tag) for word, (count, tag) in all_words() if count >= _EVERYDAY]
    for _, word, tag in sorted(common):
        kinds.setdefault((tag, len(word)), []).append(word)
    return kinds
