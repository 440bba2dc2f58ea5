"""What readers answered. A suggestion becomes a key only through `accept`."""

import json
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import astuple, dataclass
from typing import Literal, Protocol

from gaokao_qa.bank import browse, editing, identity, importing
from gaokao_qa.bank.browse import Entry, Scope
from gaokao_qa.bank.connection import LIST, Bank, as_json
from gaokao_qa.bank.revising import revise
from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Answer, Evidence, Paper, Question
from gaokao_qa.practice import blanks
from gaokao_qa.practice.grading import grade

Verdict = Literal["suggests", "disagrees", "agrees", "unsure", "skipped"]

# A printed key is questioned only from this confidence up.
CONFIDENT = 0.7


class Answerer(Protocol):
    def answer(self, questions: Iterable[Question]) -> Iterator[Answer]: ...


@dataclass(frozen=True)
class Finding:
    entry: Entry
    answer: Answer
    verdict: Verdict


def save_answers(bank: Bank, paper: Paper, answers: Sequence[Answer]) -> None:
    with bank.writing():
        ids = importing.add_paper(bank, paper).question_ids
        for question, answer in zip(paper.questions, answers, strict=True):
            if not question.error:
                save(bank, ids[question.id], question, answer)


def check_paper(
    bank: Bank,
    paper_id: int,
    readers: Answerer,
    progress: Callable[[int, int], object] | None = None,
) -> list[Finding]:
    """Have the readers answer a paper. What is done stays if `progress` raises to cancel."""
    questions = browse.paper(bank, paper_id).questions
    for done, (question, answer) in enumerate(
        zip(questions, readers.answer(questions), strict=True), 1
    ):
        save(bank, int(question.id), question, answer)
        if progress:
            progress(done, len(questions))
    return findings(bank, paper_id)


def findings(bank: Bank, paper_id: int) -> list[Finding]:
    """The latest answer to each question, unless it was dismissed or the question has changed."""
    return _findings(bank, browse.question_ids(bank, Scope(paper_id)), paper_id)


def accept(bank: Bank, question_id: int) -> int:
    """Make the suggestion the key. Returns how many attempts changed their mark."""
    with bank.writing():
        found = _findings(bank, [question_id], None)
        if not found or not found[0].answer.answer:
            raise GaokaoError("bank.no_suggestion")
        keyed = revise(found[0].entry.question, answer=found[0].answer.answer)
        return editing.update_question(bank, question_id, keyed)


def dismiss(bank: Bank, question_id: int) -> None:
    """Hide the suggestion, until a reader has a different one."""
    bank.run("update suggestions set dismissed = 1 where question_id = ?", question_id)


def save(bank: Bank, question_id: int, question: Question, answer: Answer) -> None:
    bank.run(
        """insert or replace into suggestions values (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, exists (
            select 1 from suggestions
            where question_id = ?1 and basis = ?3 and answer is ?4 and dismissed
        ), ?9, ?10)""",
        question_id,
        answer.weights,
        _basis(question),
        answer.answer,
        float(answer.confidence),
        bool(answer.answerable),
        as_json([astuple(each) for each in answer.evidence]),
        answer.skipped or answer.error,
        time.time(),
        as_json(answer.scores),
    )


def on_record(bank: Bank, ids: list[int]) -> list[Finding]:
    """As `findings`, with those that were dismissed."""
    return _findings(bank, ids, None, dismissed=True)


def _findings(
    bank: Bank, ids: list[int], paper_id: int | None, dismissed: bool = False
) -> list[Finding]:
    rows = bank.rows(
        f"select * from suggestions where question_id in {LIST} order by at, rowid", as_json(ids)
    )
    latest = {row["question_id"]: row for row in rows}
    found = []
    for entry in browse.entries(bank, [each for each in ids if each in latest], paper_id):
        row = latest[entry.id]
        if (dismissed or not row["dismissed"]) and row["basis"] == _basis(entry.question):
            answer = _answer(row)
            found.append(Finding(entry, answer, _verdict(entry.question, answer)))
    return found


def _basis(question: Question) -> str:
    """What the reader saw, to the character, since its evidence points into the passage."""
    return identity.digest(
        question.stem, question.options, question.passage and question.passage.text
    )


def _answer(row: sqlite3.Row) -> Answer:
    return Answer(
        id=str(row["question_id"]),
        answer=row["answer"],
        confidence=row["confidence"],
        answerable=bool(row["answerable"]),
        evidence=tuple(Evidence(*each) for each in json.loads(row["evidence"])),
        skipped=row["skipped"],
        weights=row["weights"],
        scores=tuple(json.loads(row["scores"])),
    )


def _verdict(question: Question, answer: Answer) -> Verdict:
    if answer.answer is None:
        return "skipped"
    if not (answer.answerable and answer.answer):
        return "unsure"
    if question.answer is None:
        return "unsure" if answer.is_guess else "suggests"
    if grade(question, answer.answer).outcome == "right":
        return "agrees"
    if question.kind in ("open", "cloze"):
        # A reference answer is often a sentence around the span that a reader gives.
        ours = blanks.bare(answer.answer).lower()
        keys = [blanks.bare(key).lower() for key in [question.answer, *(question.references or [])]]
        if any(ours and key and (ours in key or key in ours) for key in keys):
            return "agrees"
        # The history graph says things in its own words, which is no ground to question a key.
        if any(each.source for each in answer.evidence):
            return "unsure"
    return "disagrees" if answer.confidence >= CONFIDENT and not answer.is_guess else "unsure"
