"""Choosing which questions a student gets."""

import time
from dataclasses import dataclass
from typing import Literal

from gaokao_qa.bank import Bank, browse
from gaokao_qa.bank.browse import WHOLE_BANK, Scope

Pick = Literal["unseen", "mistakes", "due", "all"]

_CARDS = "from cards cross join questions on questions.id = cards.question_id where student_id = ?"


@dataclass(frozen=True)
class Counts:
    total: int
    unseen: int
    # Questions whose last marked answer was not fully right.
    mistakes: int
    due: int


def counts(bank: Bank, student_id: int, scope: Scope = WHOLE_BANK) -> Counts:
    test, values = scope.conditions()
    seen, mistakes, due = bank.row(
        f"select count(*), total(last_score < 1), total(due <= ?) {_CARDS} and {test}",
        *(time.time(), student_id, *values),
    )
    total = browse.count(bank, scope)
    return Counts(total, total - seen, int(mistakes), int(due))


def choose(bank: Bank, student_id: int, scope: Scope, pick: Pick, limit: int) -> list[int]:
    """Question ids. When unseen ones run out, those seen longest ago follow."""

    def seen(condition: str, order: str, limit: int, *more: object) -> list[int]:
        test, values = scope.conditions()
        return bank.values(
            f"select questions.id {_CARDS} and {test} and {condition} order by {order} limit ?",
            *(student_id, *values, *more, limit),
        )

    if pick == "all":
        return browse.question_ids(bank, scope, limit=limit)
    if pick == "mistakes":
        return seen("last_score < 1", "seen", limit)
    if pick == "due":
        return seen("due <= ?", "due", limit, time.time())
    listing, values = scope.listing()
    unseen = bank.values(
        f"select id from ({listing}) as listed where not exists"
        " (select 1 from cards where student_id = ? and question_id = listed.id)"
        " order by rank limit ?",
        *(*values, student_id, limit),
    )
    return unseen if len(unseen) == limit else unseen + seen("1", "seen", limit - len(unseen))
