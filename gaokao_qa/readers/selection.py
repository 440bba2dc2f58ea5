"""Rank a passage's sentences against a question, and pack them into windows, likeliest first."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np

from gaokao_models.tokenizer import Tokenizer
from gaokao_qa.text.fold import fold
from gaokao_qa.text.grams import grams
from gaokao_qa.text.sentences import Span, sentence_spans, split_long

LONGEST_PIECE = 110
_ASKING = re.compile(
    "为什么|什么时候|什么样|什么|多少|哪里|哪些|哪一|哪个|如何|怎么样|怎么|怎样|[哪谁几吗呢?的是了有]"
)
_ASKS_NUMBER = re.compile("多少|几|哪一?[年天月]|何时|时候|时间|多[大长高久远宽重深]")
# How far down the ranking to look for a piece that still fits a window.
_LOOKAHEAD = 16


class Pieces:
    """A tokenised passage in pieces: sentences, or parts of those too long to read whole."""

    def __init__(self, text: str, tokenizer: Tokenizer) -> None:
        self.text = text
        folded = fold(text)
        tokens = tokenizer.encode(folded)
        self.ids, self.offsets = tokens.ids, tokens.offsets
        self.sentences = sentence_spans(text)
        starts = [start for start, _ in self.offsets]
        self.tokens: list[range] = []
        self._holders: dict[str, list[int]] = defaultdict(list)
        continues, numeric = [], []
        for sentence in self.sentences:
            for start, end in split_long(text, sentence, LONGEST_PIECE):
                if own := range(bisect_left(starts, start), bisect_left(starts, end)):
                    for gram in grams(folded[start:end]):
                        self._holders[gram].append(len(self.tokens))
                    self.tokens.append(own)
                    continues.append(start != sentence[0])
                    numeric.append(any(map(str.isdigit, folded[start:end])))
        self._continues, self._numeric = np.array(continues), np.array(numeric)

    def __len__(self) -> int:
        return len(self.tokens)

    def relevance(self, question: str) -> np.ndarray:
        """A score for each piece, roughly the log-odds that it holds the answer.

        The weights were fitted on CMRC 2018 training questions.
        """
        question = fold(question)
        overlap, late = np.zeros(len(self)), np.zeros(len(self))
        for gram in sorted(_asked_grams(question)):
            if holders := self._holders.get(gram):
                rarity = np.log1p(len(self) / len(holders))
                overlap[holders] += rarity
                # A question opens with the passage's subject; what it asks about comes later.
                late[holders] += rarity * question.rfind(gram) / len(question)
        best = overlap.max(initial=1e-9)
        overlap, late = overlap / best, late / best
        scores = 2.5 * overlap + 9.5 * late
        scores[1:] += overlap[:-1] * (0.5 + 0.8 * self._continues[1:])
        scores[:-1] += overlap[1:] * 0.4
        scores[:1] += 0.5
        return scores + 1.9 * self._numeric * bool(_ASKS_NUMBER.search(question))

    def covering(self, question: str, statements: Sequence[str], room: int) -> list[int]:
        """Pieces of `room` tokens in all that hold most of the given wording, in passage order.

        Wording counts for less once a chosen piece has it, so a statement that merges distant
        sentences gets them all.
        """
        if len(self.ids) <= room:
            return list(range(len(self)))
        weights = dict.fromkeys((g for each in statements for g in grams(fold(each))), 1.0)
        for gram in _asked_grams(fold(question)):
            weights[gram] = weights.get(gram, 0) + (1.5 if len(statements) > 1 else 0.3)
        shared = sorted(gram for gram in weights if gram.isalnum() and gram in self._holders)
        holds = np.zeros((len(self), len(shared)), np.float32)
        for column, gram in enumerate(shared):
            holds[self._holders[gram], column] = 1
        worth = np.log1p(len(self) / holds.sum(0)) ** 2 * [weights[gram] for gram in shared]
        sizes = np.array([len(own) for own in self.tokens])
        nearby, free = np.zeros(len(self) + 1), np.ones(len(self), bool)
        while (fits := free & (sizes <= room)).any():
            gains = holds @ worth / np.sqrt(sizes + 20)
            piece = int(np.where(fits, gains + nearby[:-1], -1).argmax())
            free[piece], room = False, room - sizes[piece]
            worth = worth * (1 - 0.6 * holds[piece])
            # What a sentence raises, the next one often answers.
            nearby[[piece - 1, piece + 1]] += gains[piece] * np.array([0.15, 0.3])
        return np.flatnonzero(~free).tolist()

    def place(self, piece: int) -> Span:
        """In characters."""
        own = self.tokens[piece]
        return self.offsets[own.start][0], self.offsets[own.stop - 1][1]

    def windows(
        self, scores: np.ndarray, order: Iterable[int], least: int, most: int, margin: float
    ) -> Iterator[list[int]]:
        """Each piece of `order` once, in windows of up to `most` tokens, each in passage order.

        Past `least` tokens, the first window takes only pieces within `margin` of its best.
        """
        waiting = iter(order)
        ahead = list(islice(waiting, _LOOKAHEAD))
        while ahead:
            window, size = [ahead[0]], len(self.tokens[ahead[0]])
            for piece in ahead[1:]:
                room = most if scores[piece] > scores[window[0]] - margin else least
                if size + len(self.tokens[piece]) <= room:
                    window.append(piece)
                    size += len(self.tokens[piece])
            yield sorted(window)
            ahead = [piece for piece in ahead if piece not in window]
            ahead += islice(waiting, _LOOKAHEAD - len(ahead))
            margin = np.inf


def best_first(scores: np.ndarray) -> list[int]:
    return np.argsort(-scores, kind="stable").tolist()


def match_lengths(ids: Sequence[int], other: Sequence[int]) -> np.ndarray:
    """For each token, the longest n-gram around it, up to 3, that `other` has too."""
    lengths = np.zeros(len(ids), np.int64)
    own, theirs = np.array(ids, np.int64), np.array(other, np.int64)
    for size in (1, 2, 3):
        for start in np.flatnonzero(np.isin(own, theirs)):
            lengths[start : start + size] = size
        own, theirs = (each[:-1] << 20 | each[1:] & 0xFFFFF for each in (own, theirs))
    return lengths


def claim_marks(ids: Sequence[int], text: Sequence[int]) -> np.ndarray:
    """`match_lengths` for what is judged against `text`, in values from 4 to 11."""
    lengths = match_lengths(ids, text)
    return 4 + lengths + 4 * (lengths >= 2)


def _asked_grams(question: str) -> set[str]:
    return {gram for part in _ASKING.split(question) for gram in grams(part)}
