"""Deleting and undoing. Nothing is erased: a deletion only hides what it names."""

import time
from collections.abc import Iterable
from dataclasses import dataclass

from gaokao_qa.bank import browse, storing
from gaokao_qa.bank.connection import LIST, Bank, as_json
from gaokao_qa.errors import GaokaoError
from gaokao_qa.messages import say

_STILL_HIDING = """id in (
    select deleted from papers union select deleted from students
    union select deleted from placements where deleted is not null
)"""


@dataclass(frozen=True)
class Deletion:
    id: int
    label: str
    at: float


def delete_questions(
    bank: Bank, question_ids: Iterable[int], paper_id: int | None = None, kind: str = "questions"
) -> Deletion:
    """Take questions out of one paper, or out of all. One that is in no paper leaves the bank."""
    ids = list(dict.fromkeys(question_ids))
    if not ids:
        raise GaokaoError("bank.nothing_chosen")
    with bank.writing():
        deletion = _record(bank, kind, say("bank.some_questions", count=len(ids)))
        bank.run(
            f"update placements set deleted = ? where question_id in {LIST}"
            " and +deleted is null and coalesce(?, paper_id) = paper_id",
            *(deletion.id, as_json(ids), paper_id),
        )
        storing.refresh(bank, ids)
    return deletion


def delete_paper(bank: Bank, paper_id: int) -> Deletion:
    with bank.writing():
        deletion = _record(bank, "paper", browse.title(bank, paper_id))
        ids = browse.question_ids(bank, browse.Scope(paper_id))
        bank.update("papers", paper_id, deleted=deletion.id)
        storing.refresh(bank, ids)
    return deletion


def delete_student(bank: Bank, student_id: int) -> Deletion:
    with bank.writing():
        [name] = bank.row("select name from students where id = ? and deleted is null", student_id)
        deletion = _record(bank, "student", name)
        bank.update("students", student_id, deleted=deletion.id)
    return deletion


def deletions(bank: Bank) -> list[Deletion]:
    """What can be undone, latest first."""
    rows = bank.rows(f"select id, label, at from deletions where {_STILL_HIDING} order by id desc")
    return [Deletion(*row) for row in rows]


def undo(bank: Bank, deletion_id: int | None = None) -> Deletion | None:
    """Bring back one deletion, by default the latest. None if there is nothing to bring back."""
    with bank.writing():
        deletion = next((each for each in deletions(bank) if deletion_id in (None, each.id)), None)
        if deletion is None:
            return None
        ids = bank.values(
            "select question_id from placements where deleted = ?1 union select question_id"
            " from placements where paper_id in (select id from papers where deleted = ?1)",
            deletion.id,
        )
        for table in ("papers", "placements", "students"):
            bank.run(f"update {table} set deleted = null where deleted = ?", deletion.id)
        bank.run("delete from deletions where id = ?", deletion.id)
        storing.refresh(bank, ids)
    return deletion


def _record(bank: Bank, kind: str, label: str) -> Deletion:
    now = time.time()
    return Deletion(bank.insert("deletions", kind=kind, label=label, at=now), label, now)
