"""What one part of a question is answered with, and how the parts become one answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gaokao_qa.exam import Evidence
from gaokao_qa.knowledge.points import numbered


class Grounds(NamedTuple):
    """What confidence is fitted on. Each runs from 0 to 1."""

    # It is read off a date, a place or a relation.
    looked_up: float = 0.0
    # Of the best statement: `Signals.cover` and `Signals.named`, and how well its facet serves.
    cover: float = 0.0
    named: float = 0.0
    serves: float = 0.0
    # The share of the ranker's probability that the statements given have.
    share: float = 0.0
    # It rests on notes that stand under no heading or question.
    loose: float = 0.0


@dataclass(frozen=True)
class Reply:
    points: list[str]
    evidence: list[Evidence]
    grounds: Grounds


def joined(replies: Sequence[tuple[str, Reply | None]], missing: str) -> str:
    """Each reply comes with its label, which is shown if there are several."""
    if len(replies) == 1:
        return numbered(replies[0][1].points) if replies[0][1] else ""
    return "\n".join(
        label
        + ("\n" if reply and len(reply.points) > 1 else "")
        + (numbered(reply.points) if reply else missing)
        for label, reply in replies
    )
