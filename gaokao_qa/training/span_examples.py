"""Training windows for the extractive reader, made the way it will read."""

import random
import re
from collections.abc import Iterator

import numpy as np

from gaokao_models.batches import Example
from gaokao_models.tokenizer import Tokenizer
from gaokao_qa.exam import Question
from gaokao_qa.readers.selection import Pieces, best_first
from gaokao_qa.readers.span.inputs import Query, Window
from gaokao_qa.text.sentences import Span

_MOST_TOKENS_AROUND_ANSWER = 256


def answer_places(question: Question) -> list[Span]:
    """Every place where a reference stands in the passage."""
    assert question.passage is not None
    return [
        match.span()
        for reference in dict.fromkeys(map(str.strip, question.gold() or ()))
        if reference
        for match in re.finditer(re.escape(reference), question.passage.text)
    ]


def span_examples(
    question: Question,
    pieces: Pieces,
    tokenizer: Tokenizer,
    draw: random.Random,
    style: int,
    negatives: float,
    window: int,
) -> Iterator[Example]:
    """A window with the answer and, for the share `negatives` of questions, one without."""
    if not pieces:
        return
    scores = pieces.relevance(question.stem)
    # Noise gives each pass other distractors.
    scores += np.array([draw.gauss(0, 0.5) for _ in scores])
    order = best_first(scores)

    def first_of(order: list[int]) -> list[int]:
        return next(pieces.windows(scores, order, window // 2, window, draw.uniform(2.5, 5)))

    def example(passage: list[int], chosen: list[int], spans: list[Span]) -> Example:
        query = Query(question.stem, tokenizer, passage)
        return _labelled(query.window(pieces, chosen, style), spans)

    if not question.gold():
        yield example(pieces.ids, first_of(order), [])
        return
    spans = [span for place in answer_places(question) if (span := _tokens_of(pieces, place))]
    if not spans:
        return
    holders = [_pieces_of(pieces, span) for span in spans]
    # The file's offset picks among repeats, unless it is wrong.
    stated = [pieces.offsets[span[0]][0] == question.reference_start for span in spans]
    home = max(zip(stated, holders, strict=True), key=lambda h: (h[0], scores[h[1]].max()))[1]
    if sum(len(pieces.tokens[piece]) for piece in home) <= _MOST_TOKENS_AROUND_ANSWER:
        chosen = first_of(order)
        if not set(home) <= set(chosen):
            others = [piece for piece in order if piece not in home]
            chosen = next(pieces.windows(scores, home + others, window, window, np.inf))
        yield example(pieces.ids, sorted({*chosen, *home}), spans)

    rest = [piece for piece in order if not any(piece in holder for holder in holders)]
    if rest and draw.random() < negatives:
        # Either the passage has no answer, or selection missed it.
        without = [pieces.ids[token] for piece in sorted(rest) for token in pieces.tokens[piece]]
        yield example(draw.choice([without, without, pieces.ids]), first_of(rest), [])


def _tokens_of(pieces: Pieces, place: Span) -> Span | None:
    inside = [
        i for i, (start, end) in enumerate(pieces.offsets) if start < place[1] and end > place[0]
    ]
    # The metrics ignore closing punctuation, and readers should not learn to give it.
    while len(inside) > 1 and pieces.text[pieces.offsets[inside[-1]][0]] in "。，；、,;":
        inside.pop()
    return (inside[0], inside[-1]) if inside else None


def _pieces_of(pieces: Pieces, span: Span) -> list[int]:
    return [i for i, own in enumerate(pieces.tokens) if own.start <= span[1] and own.stop > span[0]]


def _labelled(window: Window, spans: list[Span]) -> Example:
    position = {token: index for index, token in enumerate(window.tokens)}
    gold = [
        (position[first], position[last])
        for first, last in spans
        if first in position and position.get(last) == position[first] + last - first
    ]
    return {**window.example, "gold": np.array(sorted(set(gold)) or [(0, 0)], np.int64)}
