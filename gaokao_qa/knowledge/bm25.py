"""BM25 over characters and character pairs, in arrays that can be cached."""

import re
from collections.abc import Sequence

import numpy as np

from gaokao_qa.stored_arrays import Arrays

_K1, _B = 1.2, 0.6
_CODE_BITS, _DOCUMENT_BITS = 18, 27
_NOT_WORD = re.compile(r"[\W_]")


def _grams(texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """Each character and each pair within a run of letters, and the text that it is in."""
    joined = _NOT_WORD.sub("\0", "\0".join(texts))
    codes = np.frombuffer(joined.encode("utf-32-le"), np.uint32).astype(np.int64)
    owners = np.repeat(np.arange(len(texts)), [len(text) + 1 for text in texts])[: len(codes)]
    real = codes > 0
    paired = real[:-1] & real[1:]
    pairs = (codes[:-1] << _CODE_BITS | codes[1:])[paired]
    return np.append(codes[real], pairs), np.append(owners[real], owners[:-1][paired])


def build_index(field: str, texts: Sequence[str]) -> Arrays:
    grams, owners = _grams(texts)
    postings, counts = np.unique(grams << _DOCUMENT_BITS | owners, return_counts=True)
    keys, starts = np.unique(postings >> _DOCUMENT_BITS, return_index=True)
    documents = postings & (1 << _DOCUMENT_BITS) - 1
    lengths = np.bincount(owners, minlength=len(texts))
    relative = lengths[documents] / max(1, len(owners)) * np.count_nonzero(lengths)
    weights = counts * (_K1 + 1) / (counts + _K1 * (1 - _B + _B * relative))
    return {
        f"{field}.keys": np.append(keys, np.iinfo(np.int64).max),
        f"{field}.starts": np.append(starts, [len(postings)] * 2),
        f"{field}.documents": documents.astype(np.int32),
        f"{field}.weights": weights.astype(np.float32),
        f"{field}.lengths": lengths.astype(np.int32),
    }


class Bm25:
    """Texts and queries must be folded."""

    def __init__(self, field: str, arrays: Arrays) -> None:
        self._keys, self._starts, self._documents, self._weights, self.lengths = (
            arrays[f"{field}.{name}"]
            for name in ("keys", "starts", "documents", "weights", "lengths")
        )
        self._count = np.count_nonzero(self.lengths)

    def scores(
        self, texts: Sequence[str], weights: Sequence[float] | None = None, singles: float = 0.5
    ) -> np.ndarray:
        """A score for each document. A gram counts with the greatest weight of a text it is in.

        `singles` is the weight of a character beside a pair.
        """
        grams, owners = _grams(texts)
        grams, inverse = np.unique(grams, return_inverse=True)
        asked = np.zeros(len(grams))
        np.maximum.at(asked, inverse, 1.0 if weights is None else np.array(weights)[owners])
        asked *= np.where(grams >> _CODE_BITS, 1, singles)
        starts, counts = self._postings(grams)
        counts = counts * (asked > 0)
        places = np.arange(counts.sum()) + np.repeat(starts - (counts.cumsum() - counts), counts)
        parts = self._weights[places] * np.repeat(asked * self.rarity(counts), counts)
        return np.bincount(self._documents[places], parts, len(self.lengths)).astype(float)

    def holders(self, word: str) -> int:
        """At most this many documents hold `word`: those that have its rarest gram."""
        _, counts = self._postings(_grams([word])[0])
        return int(counts.min()) if len(counts) else 0

    def rarity(self, holders: np.ndarray | int) -> np.ndarray:
        return np.log1p((np.maximum(self._count - holders, 0) + 0.5) / (holders + 0.5))

    def _postings(self, grams: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        places = np.searchsorted(self._keys, grams)
        starts = self._starts[places]
        return starts, (self._starts[places + 1] - starts) * (self._keys[places] == grams)


def best(scores: np.ndarray, count: int) -> np.ndarray:
    """The places of the highest positive scores, highest first."""
    places = np.flatnonzero(scores > 0)
    if len(places) > count:
        places = np.sort(places[np.argpartition(-scores[places], count)[:count]])
    return places[np.argsort(-scores[places], kind="stable")]
