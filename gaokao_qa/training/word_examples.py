"""Word cloze made from stories the way the task was: blank a noun that recurs in its document."""

import random
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from gaokao_models.batches import Example
from gaokao_qa.exam import Passage, Question
from gaokao_qa.readers.cloze.inputs import Asked, Sheet, Vocabulary
from gaokao_qa.text.fold import fold
from gaokao_qa.text.lexicon import part_of_speech, same_kind
from gaokao_qa.text.sentences import Span, evidence_span, sentence_spans
from gaokao_qa.text.words import word_spans

_OPTION_TAGS = {"n", "v", "vn", "a", "ad", "an", "d", "c", "i", "l", "z"}
# Blanks stay this many characters apart, so that each keeps its context.
_APART = 8
# At 0 every occurrence of a noun is as likely to be blanked as any other; at 1, every noun.
FLATTEN = 0.3


def story_words(story: Passage) -> list[Span]:
    return (
        list(pairwise([0, *story.word_ends])) if story.word_ends else word_spans(fold(story.text))
    )


def recurring_nouns(
    text: str,
    words: list[Span],
    within: range,
    count: int,
    draw: random.Random,
    flatten: float = FLATTEN,
) -> list[Span]:
    """Up to `count` places to blank. Each word stays visible somewhere else."""
    left = Counter(text[start:end] for start, end in words)
    nouns = [w for w in words if _inside(w, within) and _is_noun(text[slice(*w)])]
    nouns.sort(key=lambda w: draw.expovariate(left[text[slice(*w)]] ** -flatten))
    chosen: list[Span] = []
    for noun in nouns:
        if len(chosen) < count and left[text[slice(*noun)]] > 1 and _clear_of(noun, chosen):
            chosen.append(noun)
            left[text[slice(*noun)]] -= 1
    return chosen


def content_words(text: str, words: list[Span], within: range, taken: list[Span]) -> list[Span]:
    return [
        word
        for word in words
        if _inside(word, within)
        and word[1] - word[0] in (2, 4)
        and part_of_speech(text[slice(*word)]) in _OPTION_TAGS
        and _clear_of(word, taken)
    ]


def options_for(word: str, draw: random.Random) -> tuple[str, ...]:
    """Of the same part of speech; often sharing a character with it, as an exam's options do."""
    kind = same_kind(word)[:3000]
    alike = [other for other in kind if set(other) & set(word)][:30]
    wrong = draw.sample(alike, min(len(alike), draw.choice([0, 2, 3])))
    wrong += [kind[int(len(kind) * draw.random() ** 3)] for _ in range(4)] if kind else []
    options = list(dict.fromkeys([word, *wrong]))[:4]
    return tuple(draw.sample(options, len(options)))


def held_out_questions(story: Passage, count: int, draw: random.Random) -> Iterator[Question]:
    """Questions in the data sets' own form, with one blank each."""
    text, words = story.text, story_words(story)
    for start, end in recurring_nouns(fold(text), words, range(len(text)), count, draw):
        ends = [at if at <= start else at + 5 - (end - start) for at in story.word_ends]
        passage = Passage(0, f"{text[:start]}XXXXX{text[end:]}", word_ends=ends)
        first, last = evidence_span((start, start + 5), sentence_spans(passage.text))
        yield Question(
            "", passage.text[first:last], "cloze", passage=passage, answer=text[start:end]
        )


def labelled(sheet: Sheet, vocabulary: Vocabulary, answers: list[str]) -> Iterator[Example]:
    """Nothing, if no answer is among the words that the network may choose."""
    example = sheet.example(vocabulary)
    right = np.array([[word.text == fold(answer) for word in sheet.words] for answer in answers])
    gold = right & (example["clues"][:, :, 0] > 0)
    if gold.any():
        yield example | {"gold": gold.astype(np.int8)}


def with_quoted_sentence(text: str, word: Span, draw: random.Random) -> tuple[str, Asked]:
    """The story, then one of its sentences again with `word` blanked, as teachers ask."""
    start, end = evidence_span(word, sentence_spans(text))
    start, end = max(start, word[0] - draw.randint(3, 20)), min(end, word[1] + draw.randint(1, 15))
    shift = len(text) + 1 - start
    return f"{text}\n{text[start:end]}", Asked((word[0] + shift, word[1] + shift))


def _is_noun(word: str) -> bool:
    tag = part_of_speech(word)
    # What the dictionary lacks is mostly a name.
    return word.isalpha() and not word.isascii() and (tag[:1] == "n" or (not tag and len(word) > 1))


def _inside(word: Span, within: range) -> bool:
    return word[0] in within and word[1] - 1 in within


def _clear_of(word: Span, taken: list[Span]) -> bool:
    return all(word[0] - end >= _APART or start - word[1] >= _APART for start, end in taken)
