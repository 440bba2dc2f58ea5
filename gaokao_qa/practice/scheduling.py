"""When a question is due again, by FSRS.

The date is worked out from the whole history each time, so that a corrected key corrects it too.
"""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import Any


def next_due(history: Sequence[tuple[float, float]]) -> float:
    """`history` is the time and the score of each marked attempt, earliest first."""
    from fsrs import Card, Rating

    card = Card(card_id=0)
    for at, score in history:
        rating = Rating.Good if score >= 1 else Rating.Hard if score >= 0.5 else Rating.Again
        card, _ = scheduler().review_card(card, rating, datetime.fromtimestamp(at, UTC))
    return card.due.timestamp()


@cache
def scheduler() -> Any:
    from fsrs import Scheduler

    # With one step, a mistake comes back in ten minutes and a right answer only after days.
    step = [timedelta(minutes=10)]
    return Scheduler(learning_steps=step, relearning_steps=step, enable_fuzzing=False)
