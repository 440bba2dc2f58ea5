"""One sitting. Every answer is in the bank by the time `answer` returns."""

import sqlite3
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from gaokao_qa.bank import Bank, attempts, browse, records
from gaokao_qa.bank.browse import Entry
from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Question
from gaokao_qa.formats.keyless import without_key
from gaokao_qa.practice import blanks, letters, scheduling, shuffling
from gaokao_qa.practice.grading import Grade, Outcome, grade, scored, truth_value, worth

Mode = Literal["practice", "exam", "recite"]
Status = Outcome | Literal["blank", "answered"]


@dataclass(frozen=True)
class Item:
    position: int
    entry: Entry
    # As shown: options perhaps shuffled, and no key or explanation until they may be seen.
    question: Question
    blanks: int
    # In the letters shown; for blanks, a line each.
    response: str | None
    grade: Grade | None
    shuffled: bool


@dataclass(frozen=True)
class Summary:
    total: int
    answered: int
    right: int
    # Includes the partly right and, in an exam, those left blank.
    wrong: int
    unmarked: int
    no_key: int
    points: float
    # The marks of the questions that have been marked.
    possible: float
    seconds: float


class Session:
    """The clock runs only while a Session exists; `save` keeps what it shows."""

    def __init__(self, bank: Bank, session_id: int) -> None:
        row = bank.row("select * from sessions where id = ?", session_id)
        self._bank = bank
        self.id = session_id
        self.student_id: int = row["student_id"]
        self.mode: Mode = row["mode"]
        self.title: str = row["title"]
        self.position: int = row["position"]
        self.finished = row["finished"] is not None
        self._length = bank.value(
            "select count(*) from session_items where session_id = ?", self.id
        )
        self._seconds_allowed: float | None = row["seconds_allowed"]
        self._seconds_before: float = row["seconds_used"]
        self._opened = time.monotonic()

    def __len__(self) -> int:
        return self._length

    @property
    def seconds_used(self) -> float:
        used = self._seconds_before + (0 if self.finished else time.monotonic() - self._opened)
        return min(used, self._seconds_allowed or used)

    @property
    def seconds_left(self) -> float | None:
        return self._seconds_allowed and self._seconds_allowed - self.seconds_used

    def save(self) -> None:
        self._bank.update(
            "sessions", self.id, position=self.position, seconds_used=self.seconds_used
        )

    def go(self, position: int) -> None:
        self.position = max(0, min(position, len(self) - 1))
        self.save()

    def item(self, position: int | None = None) -> Item:
        row = self._row(position)
        entry = browse.entry(self._bank, row["question_id"], row["paper_id"])
        places = shuffling.order(entry.question, row["seed"])
        question = shuffling.rearranged(entry.question, places)
        marked = row["attempt_id"] is not None
        return Item(
            position=row["position"],
            entry=entry,
            question=question
            if marked or self.finished or self.mode == "recite"
            else without_key(question),
            blanks=blanks.count(question) if question.kind == "cloze" else 0,
            response=row["response"] and shuffling.shown(row["response"], places),
            grade=grade(entry.question, row["response"], row["self_score"]) if marked else None,
            shuffled=places != sorted(places),
        )

    def answer(self, response: str | Sequence[str], position: int | None = None) -> Item:
        """In an exam an answer may be changed until the end; in a practice the first one stands."""
        with self._bank.writing():
            row = self._row(position)
            if row["finished"] or self.mode == "recite":
                raise GaokaoError("practice.closed")
            if self.seconds_left == 0:
                raise GaokaoError("practice.time_up")
            if row["attempt_id"] is None:
                question = browse.entry(self._bank, row["question_id"]).question
                given = _as_printed(question, response, row["seed"])
                if self.mode == "exam":
                    self._store(row, given if given.strip() else None, None)
                else:
                    self._submit(row, question, given)
                self.save()
        return self.item(row["position"])

    def mark(self, score: float, position: int | None = None) -> Item:
        """The student's own mark, from 0 to 1, for an answer that the key cannot decide."""
        with self._bank.writing():
            row = self._row(position)
            question = browse.entry(self._bank, row["question_id"]).question
            allowed = row["attempt_id"] and grade(question, row["response"]).outcome == "self_mark"
            if not (allowed and 0 <= score <= 1):
                raise GaokaoError("practice.cannot_mark")
            attempts.amend(self._bank, row["attempt_id"], row["response"], score)
        return self.item(row["position"])

    def card(self) -> list[Status]:
        return [_status(row) for row in self._marks()]

    def finish(self) -> Summary:
        """Hand in. An exam is graded now, and a question left blank in it is wrong."""
        with self._bank.writing():
            if self.mode == "exam" and not self._row(0)["finished"]:
                rows = self._bank.rows("select * from session_items where session_id = ?", self.id)
                questions = records.questions(self._bank, [row["question_id"] for row in rows])
                for row in rows:
                    self._submit(row, questions[row["question_id"]], row["response"] or "")
            self.abandon()
        return self.summary()

    def abandon(self) -> None:
        """End without handing in: an exam's answers then count for nothing."""
        with self._bank.writing():
            self.save()
            self._bank.run(
                "update sessions set finished = coalesce(finished, ?) where id = ?",
                *(time.time(), self.id),
            )
        self._seconds_before, self.finished = self.seconds_used, True

    def summary(self) -> Summary:
        rows = self._marks()
        statuses = Counter(map(_status, rows))
        marked = [(row["score"], worth(row["points"])) for row in rows if row["score"] is not None]
        return Summary(
            total=len(rows),
            answered=sum(bool(row["response"]) for row in rows),
            right=statuses["right"],
            wrong=statuses["wrong"] + statuses["partial"],
            unmarked=statuses["self_mark"],
            no_key=statuses["no_key"],
            points=round(sum(score * points for score, points in marked), 2),
            possible=sum(points for _, points in marked),
            seconds=self.seconds_used,
        )

    def _row(self, position: int | None) -> sqlite3.Row:
        return self._bank.row(
            "select items.*, self_score, finished from session_items as items"
            " join sessions on sessions.id = session_id"
            " left join attempts on attempts.id = attempt_id"
            " where session_id = ? and items.position = ?",
            *(self.id, self.position if position is None else position),
        )

    def _marks(self) -> list[sqlite3.Row]:
        return self._bank.rows(
            "select items.response, attempt_id, score, points, answer is not null as keyed"
            " from session_items as items left join attempts on attempts.id = attempt_id"
            " left join questions on questions.id = attempts.question_id"
            " where session_id = ? order by position",
            self.id,
        )

    def _submit(self, row: sqlite3.Row, question: Question, response: str) -> None:
        left_blank = self.mode == "exam" and not response and question.answer is not None
        attempt_id = attempts.record(
            self._bank,
            self.student_id,
            question,
            response,
            paper_id=row["paper_id"],
            mode=self.mode,
            self_score=0 if left_blank and question.kind == "open" else None,
        )
        self._store(row, response, attempt_id)

    def _store(self, row: sqlite3.Row, response: str | None, attempt_id: int | None) -> None:
        self._bank.run(
            "update session_items set response = ?, attempt_id = ?"
            " where session_id = ? and position = ?",
            *(response, attempt_id, self.id, row["position"]),
        )


def warm_up() -> None:
    """Load what the first answer would otherwise wait for. Safe to call from a worker."""
    scheduling.scheduler()
    blanks.miswritten("一", "衣")


def _as_printed(question: Question, response: str | Sequence[str], seed: int | None) -> str:
    if not isinstance(response, str):
        response = "\n".join(" ".join(piece.splitlines()) for piece in response)
    if question.kind == "true_false":
        return truth_value(response) or response
    if question.kind not in ("choice", "multiple"):
        return response
    chosen = letters.parse(response, len(question.options))
    if chosen is None:
        raise GaokaoError("practice.no_such_option", value=response)
    return shuffling.printed(chosen, shuffling.order(question, seed))


def _status(row: sqlite3.Row) -> Status:
    if row["attempt_id"] is None:
        return "answered" if row["response"] else "blank"
    if row["score"] is not None:
        return scored(row["score"]).outcome
    return "self_mark" if row["keyed"] else "no_key"
