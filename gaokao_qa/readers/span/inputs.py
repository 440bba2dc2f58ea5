"""A question and a window of its passage, as the network's input."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gaokao_models.batches import Example
from gaokao_models.tokenizer import Tokenizer
from gaokao_qa.readers.selection import Pieces, match_lengths
from gaokao_qa.text.fold import fold

LONGEST_QUESTION = 64


@dataclass(frozen=True)
class Window:
    example: Example
    # For each input position, the passage token there, or -1.
    tokens: list[int]


class Query:
    def __init__(self, question: str, tokenizer: Tokenizer, passage: Sequence[int]) -> None:
        ids = tokenizer.encode(fold(question)).ids
        if len(ids) > LONGEST_QUESTION:
            # The subject stands at the start and the asking at the end.
            ids = ids[: LONGEST_QUESTION // 4] + ids[-LONGEST_QUESTION * 3 // 4 :]
        self._ids = ids
        self._cls, self._sep = tokenizer.cls, tokenizer.sep
        self._in_passage = match_lengths(ids, passage) >= 2

    def window(self, pieces: Pieces, chosen: Sequence[int], style: int = 0) -> Window:
        tokens = [token for piece in chosen for token in pieces.tokens[piece]]
        ids = [pieces.ids[token] for token in tokens]
        runs = np.cumsum(np.diff(tokens, prepend=-2) != 1)
        # Kinds 0-3 are the window's; 4-7 the question's; 8-11 the question's where the whole
        # passage has the word, so that the network can tell "elsewhere" from "nowhere".
        asked = 4 + match_lengths(self._ids, ids) + 4 * self._in_passage
        lead = len(self._ids) + 2
        columns = {
            "ids": [self._cls, *self._ids, self._sep, *ids, self._sep],
            "segments": [0] * lead + [1] * (len(ids) + 1),
            "runs": [0] * lead + [*runs, 0],
            "matches": [0, *asked, 0, *match_lengths(ids, self._ids), 0],
            "styles": [style] * (lead + len(ids) + 1),
        }
        example = {name: np.array(column, np.int64) for name, column in columns.items()}
        return Window(example, [-1] * lead + tokens + [-1])
