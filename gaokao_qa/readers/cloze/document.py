"""A text with blanks, in tokens and words."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from gaokao_models.tokenizer import Tokenizer
from gaokao_qa.readers.selection import Pieces
from gaokao_qa.text.fold import fold
from gaokao_qa.text.lexicon import other_word_spans
from gaokao_qa.text.sentences import Span
from gaokao_qa.text.words import word_spans

# Where a word comes from.
GIVEN, SEGMENTED, POSSIBLE, OPTION = range(4)
# Punctuation, so that it is always a token of its own.
_PLACEHOLDER = "※"


@dataclass(frozen=True)
class Word:
    text: str
    start: int
    end: int
    first: int
    stop: int
    origin: int


class Document:
    """Each blank is one token. `start` and `end` count characters; `first` and `stop`, tokens.

    Without the file's own `word_ends`, words overlap: jieba's choice is not the only possible one.
    """

    def __init__(
        self,
        text: str,
        passage_end: int,
        blanks: Sequence[Span],
        word_ends: Sequence[int],
        tokenizer: Tokenizer,
    ) -> None:
        self.passage_end = passage_end
        self.pieces = Pieces(hide(text, blanks), tokenizer)
        self._starts = [start for start, _ in self.pieces.offsets]
        self.blanks = {blank: self.token_at(blank[0]) for blank in blanks}
        folded = fold(self.pieces.text)
        given = list(pairwise([0, *word_ends]))
        shift = word_ends[-1] if word_ends else 0
        rest = folded[shift:]
        chosen = word_spans(rest) if rest.strip() else []
        origins = dict.fromkeys(other_word_spans(rest, chosen) if not word_ends else (), POSSIBLE)
        origins |= {(start + shift, end + shift): SEGMENTED for start, end in chosen}
        origins |= dict.fromkeys(given, GIVEN)
        ends = [end for _, end in self.pieces.offsets]
        self.words = []
        for (start, end), origin in sorted(origins.items()):
            first, stop, word = self.token_at(start), self.token_at(end), folded[start:end]
            whole = first < stop and (self._starts[first], ends[stop - 1]) == (start, end)
            if whole and _PLACEHOLDER not in word and any(map(str.isalnum, word)):
                self.words.append(Word(word, start, end, first, stop, origin))
        self.counts = Counter(word.text for word in self.words if word.end <= passage_end)

    def token_at(self, character: int) -> int:
        return bisect_left(self._starts, character)

    def window(self, blank: Span, size: int) -> list[int]:
        """The tokens to read for a blank: those around it, and around its likeliest source."""
        passage, total = self.token_at(self.passage_end), len(self._starts)
        centre = self.blanks[blank]
        if centre < passage:
            return list(_around(centre, size, 0, passage))
        query = _around(centre, size // 3, passage, total)
        if passage:
            near = self.pieces.text[max(self.passage_end, blank[0] - 60) : blank[1] + 60]
            scores = self.pieces.relevance(near)
            inside = [i for i, own in enumerate(self.pieces.tokens) if own.start < passage]
            best = self.pieces.tokens[max(inside, key=scores.__getitem__)]
            centre = (best.start + best.stop) // 2
        return [*_around(centre, size - len(query), 0, passage), *query]


def hide(text: str, blanks: Sequence[Span]) -> str:
    """One placeholder for each blank, padded so that offsets hold."""
    parts, done = [], 0
    for start, end in sorted(blanks):
        parts += [text[done:start], _PLACEHOLDER.ljust(end - start)]
        done = end
    return "".join([*parts, text[done:]])


def _around(centre: int, size: int, low: int, high: int) -> range:
    start = max(low, min(centre - size // 2, high - size))
    return range(start, min(high, start + size))
