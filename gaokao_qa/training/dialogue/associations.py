"""Which phrases answer which: a regularised, low-rank regression of replies on their contexts."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import numpy as np
from scipy import linalg, sparse

from gaokao_qa.readers.dialogue.inputs import MOST_TURNS
from gaokao_qa.readers.dialogue.phrases import Phrases, phrases_of
from gaokao_qa.training.dialogue.corpus import Cut

_RANKED, _ASSOCIATED, _WIDTH = 12_000, 2000, 96
# Ridges on the context's and the reply's side, for 10,000 pairs.
_CONTEXT_RIDGE, _REPLY_RIDGE = 20.0, 50.0


def fit_phrases(cuts: Sequence[Cut]) -> Phrases:
    """Canonical correlation: both sides are whitened, and their strongest links are kept."""
    split, counts = cache(phrases_of), defaultdict[str, float](float)
    for cut in cuts:
        for phrase in split(cut.dialogue[cut.at].text):
            counts[phrase] += cut.weight
    ranked = sorted(counts, key=lambda phrase: (-counts[phrase], phrase))[:_RANKED]
    phrases, size = Phrases(ranked, np.empty(0)), min(_ASSOCIATED, len(ranked))
    rows = cache(lambda text: phrases.rows(split(text), size))

    def bags(first: int, last: int) -> sparse.csr_array:
        """A row for each cut, over the turns from `first` to `last` turns before its reply."""
        spans = (cut.dialogue[max(0, cut.at - first) : cut.at - last + 1] for cut in cuts)
        held = [list({row for turn in turns for row in rows(turn.text)}) for turns in spans]
        sizes = np.array([len(own) for own in held])
        values = np.repeat(sizes.clip(min=1) ** -0.5, sizes).astype(np.float32)
        columns = np.array([row for own in held for row in own], np.int32)
        return sparse.csr_array((values, columns, np.append(0, sizes.cumsum())), (len(cuts), size))

    shares = np.array([cut.weight for cut in cuts], np.float32)
    shares /= shares.sum()
    contexts, replies = sparse.hstack([bags(1, 1), bags(MOST_TURNS, 2)], "csr"), bags(0, 0)

    def covariance(one: sparse.csr_array, other: sparse.csr_array) -> np.ndarray:
        moments = (one.T @ other.multiply(shares[:, None]).tocsr()).toarray()
        return moments - np.outer(shares @ one, shares @ other)

    left, right = (
        linalg.cholesky(covariance(side, side) + ridge / 1e4 * np.eye(side.shape[1], dtype="f4"))
        for side, ridge in ((contexts, _CONTEXT_RIDGE), (replies, _REPLY_RIDGE))
    )
    links = linalg.solve_triangular(left, covariance(contexts, replies), trans="T")
    links = linalg.solve_triangular(right, links.T, trans="T").T
    _, axes = linalg.eigh(links.T @ links, subset_by_index=(max(0, size - _WIDTH), size - 1))
    asking = linalg.solve_triangular(left, links @ axes)
    tables = asking[:size], asking[size:], linalg.solve_triangular(right, axes)
    sides = contexts[:, :size], contexts[:, size:], replies
    stacked = [np.vstack([t, shares @ side @ t]) for t, side in zip(tables, sides, strict=True)]
    # Rounded as it will be stored, so that calibration sees what users get.
    return Phrases.from_record(Phrases(ranked, np.array(stacked)).record())
