"""What a consultation takes and gives: plain values, which cross between processes as JSON."""

from dataclasses import dataclass
from typing import Any, Literal

Status = Literal["met", "failed", "open"]
Decision = Literal["yes", "no", "irrelevant", "ask", "undecided"]


@dataclass(frozen=True)
class Reply:
    """What the user typed about one condition: 是, 没有, 不确定 or free text."""

    condition: int
    text: str


@dataclass(frozen=True)
class Condition:
    """`rule[start:end]` is where it stands; `text` may spell out a relaxed limit."""

    text: str
    start: int
    end: int
    # An exception is met when it does not apply.
    status: Status
    exception: bool
    question: str
    # Whether the status was read out of free text, and so may be mistaken.
    inferred: bool


@dataclass(frozen=True)
class Row:
    """A line of the rule's logic: a condition, or a heading such as "any one of these"."""

    depth: int
    text: str
    status: Status
    condition: int | None


@dataclass(frozen=True)
class Consultation:
    decision: Decision
    # The follow-up question, or the verdict with its reason.
    message: str
    # The condition that the follow-up question is about.
    asking: int | None
    conditions: tuple[Condition, ...]
    outline: tuple[Row, ...]
    confidence: float

    @classmethod
    def from_record(cls, record: dict[str, Any]) -> "Consultation":
        """The inverse of `dataclasses.asdict`."""
        own = dict(record)
        own["conditions"] = tuple(Condition(**each) for each in record["conditions"])
        own["outline"] = tuple(Row(**each) for each in record["outline"])
        return cls(**own)
