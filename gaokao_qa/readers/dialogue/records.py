"""Ranked replies, as plain data."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Reply:
    # Its place among the candidates or the stock replies, from 0.
    index: int
    text: str
    # The stored question that it answers, if its file has one.
    question: str
    # Its probability against the other replies that were read.
    score: float
    # Whether it suits the conversation at all.
    fits: bool
    # A share for each turn of the conversation; 0 for one that is empty or too old to be read.
    weights: tuple[float, ...]


@dataclass(frozen=True)
class Ranking:
    # Best first. Empty when no stock reply shares a word with the conversation.
    replies: tuple[Reply, ...]
    # The probability that the first is the right one.
    confidence: float = 0.0
    # The reader and a digest of its weights.
    reader: str = ""

    @property
    def fits(self) -> bool:
        return bool(self.replies) and self.replies[0].fits

    @classmethod
    def from_record(cls, record: dict[str, Any]) -> "Ranking":
        """Undoes `dataclasses.asdict` and JSON."""
        replies = (Reply(**{**r, "weights": tuple(r["weights"])}) for r in record["replies"])
        return cls(**{**record, "replies": tuple(replies)})
