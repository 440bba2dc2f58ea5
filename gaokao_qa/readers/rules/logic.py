"""A rule's clauses and the logic that joins them, with three truth values (None is unknown)."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace


@dataclass(frozen=True, order=True)
class Clause:
    """`text` is the rule's own from `start` to `end`, unless it spells out a relaxed limit."""

    start: int
    end: int
    text: str
    # The words that lead into a list item, such as "if you are".
    stem: str = ""


@dataclass(frozen=True)
class Leaf:
    clause: Clause
    negated: bool = False


@dataclass(frozen=True)
class Group:
    """Holds when at least `least` of its parts do."""

    least: int
    parts: tuple["Leaf | Group", ...]

    @property
    def needs_all(self) -> bool:
        return self.least == len(self.parts)


Logic = Leaf | Group
Truths = Mapping[Clause, bool | None]


def all_of(parts: Iterable[Logic | None]) -> Logic | None:
    own = [p for part in parts if part for p in _merged(part, every=True)]
    return at_least(len(own), own)


def any_of(parts: Iterable[Logic | None]) -> Logic | None:
    return at_least(1, [p for part in parts if part for p in _merged(part, every=False)])


def at_least(count: int, parts: list[Logic]) -> Logic | None:
    if len(parts) < 2:
        return parts[0] if parts else None
    return Group(min(count, len(parts)), tuple(parts))


def _merged(part: Logic, every: bool) -> tuple[Logic, ...]:
    alike = isinstance(part, Group) and (part.needs_all if every else part.least == 1)
    return part.parts if alike and isinstance(part, Group) else (part,)


def negation(logic: Logic | None) -> Logic | None:
    return logic and _negated(logic)


def _negated(logic: Logic) -> Logic:
    if isinstance(logic, Leaf):
        return replace(logic, negated=not logic.negated)
    return Group(len(logic.parts) - logic.least + 1, tuple(map(_negated, logic.parts)))


def leaves(logic: Logic | None) -> Iterator[Leaf]:
    if isinstance(logic, Leaf):
        yield logic
    elif logic:
        for part in logic.parts:
            yield from leaves(part)


def truth(logic: Logic, truths: Truths) -> bool | None:
    if isinstance(logic, Leaf):
        value = truths.get(logic.clause)
        return None if value is None else value != logic.negated
    values = [truth(part, truths) for part in logic.parts]
    if values.count(True) >= logic.least:
        return True
    return False if len(values) - values.count(False) < logic.least else None


def deciding(logic: Logic, truths: Truths) -> list[Clause]:
    """The clauses that settle `logic` or, while it is open, those that still could."""
    if isinstance(logic, Leaf):
        return [logic.clause]
    value = truth(logic, truths)
    alike = (part for part in logic.parts if truth(part, truths) == value)
    return list(dict.fromkeys(clause for part in alike for clause in deciding(part, truths)))
