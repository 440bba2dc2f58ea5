"""Students' answers, and the card that sums up each student's history with a question."""

import time
import uuid

from gaokao_qa.bank import records
from gaokao_qa.bank.connection import Bank, as_json
from gaokao_qa.exam import Question
from gaokao_qa.practice import letters, scheduling
from gaokao_qa.practice.grading import grade


def record(
    bank: Bank,
    student_id: int,
    question: Question,
    response: str,
    *,
    paper_id: int | None,
    mode: str,
    self_score: float | None = None,
    at: float | None = None,
    uid: str | None = None,
) -> int:
    """Grade and store an answer to one of the bank's questions. Returns the attempt's id."""
    with bank.writing():
        attempt_id = bank.insert(
            "attempts",
            uid=uid or uuid.uuid4().hex,
            student_id=student_id,
            question_id=int(question.id),
            paper_id=paper_id,
            mode=mode,
            response=response,
            self_score=self_score,
            score=grade(question, response, self_score).score,
            at=time.time() if at is None else at,
        )
        update_card(bank, student_id, int(question.id))
    return attempt_id


def amend(bank: Bank, attempt_id: int, response: str, self_score: float | None) -> None:
    with bank.writing():
        student_id, question_id = bank.row(
            "select student_id, question_id from attempts where id = ?", attempt_id
        )
        question = records.questions(bank, [question_id])[question_id]
        score = grade(question, response, self_score).score
        bank.update("attempts", attempt_id, response=response, self_score=self_score, score=score)
        update_card(bank, student_id, question_id)


def regrade(bank: Bank, question_id: int) -> int:
    """Mark a question's attempts by its present key. Returns how many marks changed."""
    rows = bank.rows("select * from attempts where question_id = ?", question_id)
    if not rows:
        return 0
    question = records.questions(bank, [question_id])[question_id]
    changed = []
    for row in rows:
        score = grade(question, row["response"], row["self_score"]).score
        if score != row["score"]:
            bank.update("attempts", row["id"], score=score)
            changed.append(row["student_id"])
    for student_id in set(changed):
        update_card(bank, student_id, question_id)
    return len(changed)


def follow_options(bank: Bank, question_id: int, old: list[str], new: list[str]) -> None:
    """When options change places, answers already given keep to the options that were chosen."""
    if old == new or not (old and new):
        return
    for table in ("attempts", "session_items"):
        where = "where question_id = ? and response is not null"
        given = bank.values(f"select distinct response from {table} {where}", question_id)
        changes = {each: letters.followed(each, old, new) for each in given}
        bank.run(
            f"update {table} set response = (select value from json_each(?) where key = response)"
            f" {where}",
            *(as_json(changes), question_id),
        )


def update_card(bank: Bank, student_id: int, question_id: int) -> None:
    history = bank.rows(
        "select at, score from attempts where question_id = ? and student_id = ? order by at, id",
        question_id,
        student_id,
    )
    if not history:
        bank.run(
            "delete from cards where student_id = ? and question_id = ?", student_id, question_id
        )
        return
    marked = [(at, score) for at, score in history if score is not None]
    bank.run(
        "insert or replace into cards values (?, ?, ?, ?, ?)",
        student_id,
        question_id,
        history[-1]["at"],
        marked[-1][1] if marked else None,
        scheduling.next_due(marked) if marked else None,
    )
