"""Starting a practice, a mock exam or a read-through, and coming back to one."""

import random
import time

from gaokao_qa.bank import Bank, browse
from gaokao_qa.bank.browse import WHOLE_BANK, Scope
from gaokao_qa.bank.connection import as_json
from gaokao_qa.errors import GaokaoError
from gaokao_qa.messages import say
from gaokao_qa.practice import selection
from gaokao_qa.practice.selection import Pick
from gaokao_qa.practice.session import Item, Mode, Session, Summary, warm_up

__all__ = ["Item", "Mode", "Session", "Summary", "start", "unfinished", "warm_up"]

MAX_QUESTIONS = 5000


def start(
    bank: Bank,
    student_id: int,
    scope: Scope = WHOLE_BANK,
    pick: Pick = "unseen",
    mode: Mode = "practice",
    count: int | None = 20,
    shuffle: bool = False,
    minutes: float | None = None,
) -> Session:
    """`count=None` takes all that fit, up to MAX_QUESTIONS."""
    if (count is not None and count < 1) or (minutes is not None and not minutes > 0):
        raise GaokaoError("practice.not_positive")
    limit = min(count or MAX_QUESTIONS, MAX_QUESTIONS)
    ids = selection.choose(bank, student_id, scope, pick, limit)
    if not ids:
        raise GaokaoError(f"practice.none_{pick}")
    with bank.writing():
        # An earlier practice has nothing unsaved; an earlier exam waits to be handed in.
        bank.run(
            "update sessions set finished = ?"
            " where student_id = ? and finished is null and mode != 'exam'",
            *(time.time(), student_id),
        )
        session_id = bank.insert(
            "sessions",
            student_id=student_id,
            mode=mode,
            title=_title(bank, scope, pick),
            seconds_allowed=minutes and minutes * 60,
            started=time.time(),
        )
        bank.run(
            """insert into session_items (session_id, position, question_id, paper_id, seed)
            select ?, key, value, coalesce(
                ?, (select min(paper_id) from live_placements where question_id = value)
            ), ? + key from json_each(?)""",
            *(
                session_id,
                scope.paper_id,
                random.getrandbits(32) if shuffle else None,
                as_json(ids),
            ),
        )
    return Session(bank, session_id)


def unfinished(bank: Bank, student_id: int) -> Session | None:
    session_id = bank.value(
        "select max(id) from sessions where student_id = ? and finished is null", student_id
    )
    return Session(bank, session_id) if session_id else None


def _title(bank: Bank, scope: Scope, pick: Pick) -> str:
    purpose = say(f"practice.{pick}") if pick in ("mistakes", "due") else ""
    return " · ".join(filter(None, [purpose, browse.describe(bank, scope)])) or say("bank.whole")
