"""A rule text with its conditions found, and the limits on its size."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from gaokao_qa.errors import GaokaoError
from gaokao_qa.readers.rules.logic import Clause, Logic, leaves

MAX_CHARACTERS = 20_000
MAX_CONDITIONS = 80


@dataclass(frozen=True)
class Rule:
    text: str
    # When the asker qualifies. None if the text states no condition.
    logic: Logic | None
    # Other clauses, which tell what the rule is about.
    context: tuple[Clause, ...] = ()
    # The question asks whether one is refused, so that qualifying means "no".
    opposite: bool = False
    # The conditions that are items of a list.
    listed: frozenset[Clause] = frozenset()

    @cached_property
    def conditions(self) -> tuple[Clause, ...]:
        return tuple(sorted({leaf.clause for leaf in leaves(self.logic)}))


# From a rule text and a question to the conditions that bear on it.
Cutter = Callable[[str, str], Rule]


def check_length(text: str) -> None:
    if not text.strip():
        raise GaokaoError("rules.empty")
    if len(text) > MAX_CHARACTERS:
        raise GaokaoError("rules.too_long", limit=MAX_CHARACTERS)
