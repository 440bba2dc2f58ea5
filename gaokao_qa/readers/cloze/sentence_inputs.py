"""A blank's surroundings and its candidate sentences, as the sentence filler's input."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gaokao_models.batches import Example
from gaokao_models.tokenizer import Tokenizer
from gaokao_qa.readers.cloze.document import hide
from gaokao_qa.readers.cloze.locate import Gaps
from gaokao_qa.readers.selection import match_lengths
from gaokao_qa.text.fold import fold
from gaokao_qa.text.sentences import Span

LONGEST_CANDIDATE = 64
# Positions left free for a candidate: about the usual length of one.
_GAP = 14


@dataclass(frozen=True)
class SentenceSettings:
    """A recipe's `[reading]` table: tokens read on each side of a blank."""

    before: int
    after: int


class Surroundings:
    def __init__(self, gaps: Gaps, tokenizer: Tokenizer, settings: SentenceSettings) -> None:
        self._tokenizer, self._settings = tokenizer, settings
        blanks = gaps.asked + gaps.others
        tokens = tokenizer.encode(fold(hide(gaps.text, blanks)))
        starts = [start for start, _ in tokens.offsets]
        self._ids = tokens.ids
        self._places = {blank: bisect_left(starts, blank[0]) for blank in blanks}
        for place in self._places.values():
            self._ids[place] = tokenizer.mask
        self._filled: dict[int, list[int]] = {}

    def fill(self, blank: Span, sentence: str) -> None:
        """From now on, the other blanks see `sentence` there."""
        self._filled[self._places[blank]] = self._tokenizer.encode(fold(sentence)).ids

    def _tokens(self, start: int, stop: int) -> list[int]:
        places = range(max(0, start), min(stop, len(self._ids)))
        return [token for at in places for token in self._filled.get(at, [self._ids[at]])]

    def example(self, blank: Span, candidates: Sequence[str]) -> tuple[Example, list[int]]:
        """The input, and the position where each candidate's score will be."""
        tokenizer, place = self._tokenizer, self._places[blank]
        before, after = self._settings.before, self._settings.after
        left = self._tokens(place - before, place)[-2 * before :]
        right = self._tokens(place + 1, place + 1 + after)[: 2 * after]
        left, right = [tokenizer.cls, *left], [*right, tokenizer.sep]
        gap = len(left)
        ids = [*left, tokenizer.mask, *right]
        segments = [0] * len(left) + [1] * (1 + len(right))
        positions = [*range(gap), gap + _GAP // 2, *range(gap + _GAP, gap + _GAP + len(right))]
        blocks, matches, heads = [0] * len(ids), [0] * len(ids), []
        for number, candidate in enumerate(candidates, 1):
            own = tokenizer.encode(fold(candidate)).ids[:LONGEST_CANDIDATE]
            heads.append(len(ids))
            ids += [tokenizer.cls, *own]
            segments += [0] + [1] * len(own)
            positions += [0, *range(gap, gap + len(own))]
            blocks += [number] * (1 + len(own))
            recurs = 3 * match_lengths(own, left).clip(max=2) + match_lengths(own, right).clip(
                max=2
            )
            matches += [1, *(2 + recurs)]
        columns = {
            "ids": ids,
            "segments": segments,
            "positions": positions,
            "blocks": blocks,
            "matches": matches,
        }
        return {name: np.array(column, np.int64) for name, column in columns.items()}, heads
