"""Storing answers that were given elsewhere, once however often they arrive."""

from dataclasses import dataclass, field

from gaokao_qa.bank import Bank, attempts
from gaokao_qa.exam import Problem, Question
from gaokao_qa.messages import say


@dataclass(frozen=True)
class Given:
    # The same whenever this answer is collected again.
    uid: str
    response: str
    self_score: float | None
    mode: str
    at: float | None = None


@dataclass
class Collected:
    students: int = 0
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    problems: list[Problem] = field(default_factory=list)
    paper_ids: list[int] = field(default_factory=list)

    def summary(self) -> str:
        return say("practice.collected", **vars(self))

    def store(
        self, bank: Bank, student_id: int, paper_id: int, question: Question, given: Given
    ) -> None:
        if paper_id not in self.paper_ids:
            self.paper_ids.append(paper_id)
        rows = bank.rows("select * from attempts where uid = ?", given.uid)
        if not rows:
            self.added += 1
            attempts.record(bank, student_id, question, paper_id=paper_id, **vars(given))
            return
        old = rows[0]
        # A sheet may be corrected. A student's answer is final, though its mark may come later.
        response = given.response if given.mode == "sheet" else old["response"]
        keeps_mark = given.self_score is None and response == old["response"]
        new = response, old["self_score"] if keeps_mark else given.self_score
        if old["student_id"] != student_id or new == (old["response"], old["self_score"]):
            self.unchanged += 1
        else:
            self.updated += 1
            attempts.amend(bank, old["id"], *new)
