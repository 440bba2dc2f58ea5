"""Stock replies, indexed so that the reader sees only the likeliest few."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from gaokao_qa.exam import Turn
from gaokao_qa.formats.stock_replies import StockReply, read_stock
from gaokao_qa.knowledge.bm25 import Bm25, best, build_index
from gaokao_qa.readers.dialogue.wording import bare, subject
from gaokao_qa.text.fold import fold

# A file this short is read whole, since a reply need share no word with what it answers.
_READ_WHOLE = 60
# The reader's share of a longer one, sized to answer within 300 ms on two cores.
_MOST_READ, _MOST_CHARACTERS, _READ_OF_EACH = 32, 640, 40
# From the last turn back.
_TURN_WEIGHTS = (1.0, 0.4, 0.3, 0.15)
# In log odds. Any one reply of a file is less likely to fit than a candidate put forward for this
# conversation, unless it has the last turn's subject, or answers the same question.
_UNASKED, _SAME_SUBJECT, _SAME_QUESTION = -1.7, 3.5, 8.0


class Stock:
    def __init__(self, replies: Sequence[StockReply]) -> None:
        self.replies = replies
        texts = [fold(f"{each.question} {each.question} {each.text}") for each in replies]
        self._index = Bm25("stock", build_index("stock", texts))

    @staticmethod
    def open(path: Path) -> "Stock":
        """Indexed once, and again when the file changes."""
        try:
            return _opened(path, path.stat().st_mtime_ns, path.stat().st_size)
        except OSError:
            return Stock(read_stock(path))

    def retrieve(self, turns: Sequence[Turn]) -> list[int]:
        if len(self.replies) <= _READ_WHOLE:
            return list(range(len(self.replies)))
        latest = [turn.text for turn in reversed(turns) if turn.text.strip()][: len(_TURN_WEIGHTS)]
        scores = self._index.scores(list(map(fold, latest)), _TURN_WEIGHTS[: len(latest)])
        found, room = [], _MOST_CHARACTERS
        for at in best(scores, _MOST_READ).tolist():
            if (room := room - min(len(self.replies[at].text), _READ_OF_EACH) - 2) >= 0:
                found.append(at)
        return found


def prior(last_turn: str, reply: StockReply) -> float:
    """What the wording adds to the reader's score."""
    if reply.question and bare(reply.question) == bare(last_turn):
        return _UNASKED + _SAME_SUBJECT + _SAME_QUESTION
    asked, stored = subject(last_turn), subject(reply.question)
    covered = len(asked & (stored | subject(reply.text))) / max(len(asked), 1)
    same = 2 * len(asked & stored) / max(len(asked) + len(stored), 1)
    return _UNASKED + _SAME_SUBJECT * covered + _SAME_QUESTION * same**2


@lru_cache(maxsize=2)
def _opened(path: Path, changed: int, size: int) -> Stock:
    return Stock(read_stock(path))
