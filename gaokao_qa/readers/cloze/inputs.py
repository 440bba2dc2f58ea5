"""A window of a document, its words and its blanks, as the fused reader's input."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from typing import Any

import numpy as np

from gaokao_models.batches import Example
from gaokao_models.tokenizer import Tokenizer
from gaokao_qa.readers.cloze.document import OPTION, POSSIBLE, Document, Word
from gaokao_qa.text.fold import fold
from gaokao_qa.text.sentences import Span
from gaokao_qa.text.subwords import split_word

SLOTS = 4
_QUERY_WORDS = 12
_LONGEST_OPTION = 8
_COUNT_STEPS = [1, 2, 3, 4, 6, 9, 14, 24]
_DISTANCE_STEPS = [-128, -48, -16, -6, -2, 0, 3, 7, 17, 49, 129]


@dataclass(frozen=True)
class Asked:
    blank: Span
    options: tuple[str, ...] = ()


class Vocabulary:
    """The short list of words with embeddings, and how words divide into units."""

    def __init__(self, config: Mapping[str, Any]) -> None:
        self.units = config["network"]["units"]
        self.words = {w: i for i, w in enumerate(config["vocabulary"]["words"].split(), 1)}
        self.subwords = {w: i for i, w in enumerate(config["vocabulary"]["subwords"].split(), 1)}

    def units_of(self, word: Word) -> list[tuple[int, int, int]]:
        """First token, last token and subword id. A long word keeps its start and its end."""
        if self.units == "words" or word.stop - word.first != len(word.text):
            return [(word.first, word.stop - 1, 0)]
        parts = split_word(word.text, self.subwords)
        edges = pairwise(accumulate(map(len, parts), initial=word.first))
        units = [
            (a, b - 1, self.subwords.get(part, 0))
            for part, (a, b) in zip(parts, edges, strict=True)
        ]
        return units if len(units) <= SLOTS else [*units[: SLOTS - 1], units[-1]]


class Sheet:
    """[CLS] the window [SEP], then options and the commonest words from outside the window.

    `words` lists what the network scores, with `first` and `stop` as positions in this input.
    """

    def __init__(
        self,
        document: Document,
        window: Sequence[int],
        asked: Sequence[Asked],
        tokenizer: Tokenizer,
        outside: int,
    ) -> None:
        self._document, self._asked, self._tokenizer = document, asked, tokenizer
        # A word of unknown length gets two masks, for its first and last characters.
        masks = dict.fromkeys(document.blanks.values(), 2)
        for each in asked:
            if each.options:
                masks[document.blanks[each.blank]] = min(SLOTS, max(map(len, each.options)))
        self.ids, position = [tokenizer.cls], {}
        for token in window:
            position[token] = len(self.ids)
            self.ids += [tokenizer.mask] * masks.get(token, 0) or [document.pieces.ids[token]]
        self.ids.append(tokenizer.sep)
        self._window_end = len(self.ids)

        tokens = [document.blanks[each.blank] for each in asked]
        self.words = [Word("", 0, 0, position[t], position[t] + masks[t], OPTION) for t in tokens]
        unread: dict[str, Word] = {}
        for word in document.words:
            if word.first in position and word.stop - 1 in position:
                first = position[word.first]
                self.words.append(replace(word, first=first, stop=first + word.stop - word.first))
            elif word.origin != POSSIBLE and word.end <= document.passage_end:
                unread.setdefault(word.text, word)
        self._in_window = len(self.words)
        if not all(each.options for each in asked):
            self._append_unread(unread, outside)
        # For each blank with options, their places among `words`.
        self.options = [range(len(self.words), self._append_options(each)) for each in asked]

    def _append_unread(self, unread: dict[str, Word], room: int) -> None:
        counts, read = self._document.counts, {word.text for word in self.words}
        for word in sorted(unread.values(), key=lambda w: -counts[w.text] * min(len(w.text), 2)):
            ids = self._document.pieces.ids[word.first : word.stop]
            if word.text not in read and len(self.ids) + len(ids) < self._window_end + room:
                self._append(word, ids)

    def _append_options(self, asked: Asked) -> int:
        for option in map(fold, asked.options):
            ids = self._tokenizer.encode(option).ids[:_LONGEST_OPTION] or [self._tokenizer.unk]
            self._append(Word(option, 0, 0, 0, 0, OPTION), ids)
        return len(self.words)

    def _append(self, word: Word, ids: list[int]) -> None:
        self.words.append(replace(word, first=len(self.ids), stop=len(self.ids) + len(ids)))
        self.ids += [*ids, self._tokenizer.sep]

    def example(self, vocabulary: Vocabulary) -> Example:
        numbers: dict[tuple[int, int, int], int] = {}
        words, word_units, characters = [], [], []
        for word in self.words:
            own = [numbers.setdefault(unit, len(numbers)) for unit in vocabulary.units_of(word)]
            words.append([vocabulary.words.get(word.text, 0), len(own)])
            word_units.append(_filled(own, own[-1]))
            ids = self.ids[word.first : word.stop]
            characters.append(_filled(ids if word.origin == OPTION else [ids[0], ids[-1]], 0))
        blanks = self.words[: len(self._asked)]
        columns = {
            "ids": self.ids,
            "segments": [0] * self._window_end + [1] * (len(self.ids) - self._window_end),
            "units": list(numbers),
            "words": words,
            "word_units": word_units,
            "characters": characters,
            "slots": [_filled([*range(b.first, b.stop)], b.stop - 1) for b in blanks],
            "query": [self._query(index) for index in range(len(blanks))],
        }
        example = {name: np.array(column, np.int64) for name, column in columns.items()}
        return example | {"clues": self._clues()}

    def _query(self, blank: int) -> list[int]:
        place = self.words[blank].first
        near = [
            i for i in range(len(self._asked), self._in_window) if self.words[i].origin != POSSIBLE
        ]
        near.sort(key=lambda index: abs(self.words[index].first - place))
        return [blank, *near, *[blank] * _QUERY_WORDS][:_QUERY_WORDS]

    def _clues(self) -> np.ndarray:
        """[blanks, words, clues]. Each clue has its own range of the network's 96 values."""
        document, count = self._document, len(self._asked)
        first, stop, end, origin = np.array(
            [(w.first, w.stop, w.end, w.origin) for w in self.words]
        ).T
        inside = np.arange(len(first)) < self._in_window
        allowed = np.tile((origin != OPTION) & (end <= document.passage_end), (count, 1))
        for row, places in zip(allowed, self.options, strict=True):
            if places:
                row[:] = np.isin(np.arange(len(row)), places)
        # How many tokens beside a word are the same as those beside the blank.
        ids = np.array([*self.ids, 0, 0, 0])
        steps = np.arange(3)
        left, right = (
            (near[:count, None] == near).cumprod(axis=2).sum(axis=2) * inside
            for near in (ids[first[:, None] - 1 - steps], ids[stop[:, None] + steps])
        )
        distance = np.digitize(first - first[:count, None], _DISTANCE_STEPS)
        close = np.abs(first - first[:count, None]) < 12
        texts = np.array([word.text for word in self.words], object)
        repeated = [np.isin(texts, texts[row & inside].tolist()) for row in close]
        in_stem = [each.blank[0] > document.passage_end for each in self._asked]
        counted = np.digitize([document.counts[text] for text in texts], _COUNT_STEPS)
        clues = [
            allowed * (1 + origin * 5 + np.minimum(stop - first, 5) - 1),
            21 + left * 4 + right + 16 * np.array(in_stem)[:, None],
            53 + np.where(inside, distance, 12),
            66 + counted + 9 * (origin == POSSIBLE),
            84 + np.array(repeated),
        ]
        return np.stack(np.broadcast_arrays(*clues), axis=2).astype(np.int8)


def _filled(values: list[int], filler: int) -> list[int]:
    return [*values, *[filler] * SLOTS][:SLOTS]
