"""One student's accuracy over time and by tag. Only marked answers count."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from gaokao_qa.bank import Bank

_MARKED = "student_id = ? and score is not null"


@dataclass(frozen=True)
class Tally:
    label: str
    attempts: int
    # The mean score, from 0 to 1.
    accuracy: float


def by_day(bank: Bank, student_id: int, days: int = 30) -> list[Tally]:
    """The days among the last `days` on which the student practised, by the local calendar."""
    first = datetime.combine(date.today() - timedelta(days - 1), time())
    rows = bank.rows(
        "select date(at, 'unixepoch', 'localtime'), count(*), avg(score) from attempts"
        f" where {_MARKED} and at >= ? group by 1 order by 1",
        *(student_id, first.timestamp()),
    )
    return [Tally(*row) for row in rows]


def by_tag(bank: Bank, student_id: int) -> list[Tally]:
    """Weakest first."""
    rows = bank.rows(
        "select tag, count(*), avg(score) from attempts cross join tags using (question_id)"
        f" where {_MARKED} group by tag order by 3, 2 desc",
        student_id,
    )
    return [Tally(*row) for row in rows]
