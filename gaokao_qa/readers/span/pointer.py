"""From the network's span scores to one answer in the passage."""

import unicodedata
from dataclasses import dataclass

import numpy as np

from gaokao_qa.readers.selection import Pieces
from gaokao_qa.readers.span.inputs import Window
from gaokao_qa.text.sentences import Span

_CANDIDATES = 24


@dataclass(frozen=True)
class Pointed:
    place: Span
    # Both suppose that the window holds an answer.
    probability: float
    expected_overlap: float
    # Log-odds of all spans against "no answer".
    odds: float


def point(scores: np.ndarray, window: Window, pieces: Pieces) -> Pointed:
    """The candidate with the best expected exact match plus overlap, not just the likeliest."""
    size = len(window.tokens)
    spans = scores[1:size, 1:size].ravel()
    top = np.argsort(-spans[(allowed := np.flatnonzero(spans > -5e3))])[:_CANDIDATES]
    top = allowed[top]
    total = spans[top[0]] + np.log(np.exp(spans[allowed] - spans[top[0]]).sum())
    probabilities = np.exp(spans[top] - total)
    first, last = (index + 1 for index in np.divmod(top, size - 1))
    places = [
        (pieces.offsets[window.tokens[i]][0], pieces.offsets[window.tokens[j]][1])
        for i, j in zip(first, last, strict=True)
    ]
    texts = np.array([pieces.text[start:end] for start, end in places], object)
    same = texts[:, None] == texts
    shared = (np.minimum.outer(last, last) - np.maximum.outer(first, first) + 1).clip(0)
    overlap = np.maximum(same, 2 * shared / np.add.outer(last - first + 1, last - first + 1))
    exact, expected = same @ probabilities, overlap @ probabilities
    best = int(np.argmax(exact + 2 * expected))
    place = _whole_characters(pieces.text, places[best])
    return Pointed(place, float(exact[best]), float(expected[best]), float(total - scores[0, 0]))


def _whole_characters(text: str, place: Span) -> Span:
    """The tokenizer drops combining accents and emoji selectors; they belong to the answer."""
    start, end = place
    while end < len(text) and unicodedata.category(text[end]) in ("Mn", "Me"):
        end += 1
    return start, end
