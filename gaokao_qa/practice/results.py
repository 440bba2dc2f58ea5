"""Results on their way from a student's bank to the teacher's, whose keys then grade them."""

import sqlite3
from collections import Counter
from dataclasses import replace
from pathlib import Path

from gaokao_qa.bank import Bank, identity, records, students
from gaokao_qa.bank.connection import LIST, as_json
from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Problem
from gaokao_qa.messages import say
from gaokao_qa.practice import letters, result_file, sheets
from gaokao_qa.practice.collected import Collected, Given
from gaokao_qa.practice.result_file import SUFFIX, Answered, PaperResults, Results

__all__ = ["SUFFIX", "SUFFIXES", "Collected", "collect", "export_results"]

SUFFIXES = (SUFFIX, *sheets.SUFFIXES)


def export_results(bank: Bank, student_id: int, path: Path) -> int:
    """Write all that a student has answered, and return the number of answers."""
    name, uid = bank.row("select name, coalesce(uid, '') from students where id = ?", student_id)
    rows = bank.rows(
        "select attempts.*, title, question_count, number from attempts"
        " join papers on papers.id = paper_id join placements using (paper_id, question_id)"
        " where student_id = ? and mode != 'sheet' order by at, attempts.id",
        student_id,
    )
    if not rows:
        raise GaokaoError("practice.nothing_answered", name=name)
    ids = {row["question_id"] for row in rows}
    history, stored = identity.history(bank, ids), records.stored(bank, ids)
    papers: dict[int, PaperResults] = {}
    answered: dict[tuple[int, int], Answered] = {}
    for row in rows:
        paper_id, question_id = key = row["paper_id"], row["question_id"]
        paper = papers.setdefault(paper_id, PaperResults(row["title"], row["question_count"], []))
        if key not in answered:
            options = stored[question_id].record["options"]
            answered[key] = Answered(row["number"], history[question_id], options, [])
            paper.questions.append(answered[key])
        answered[key].attempts.append(
            Given(row["uid"], row["response"], row["self_score"], row["mode"], row["at"])
        )
    result_file.write(Results(name, uid, list(papers.values())), path)
    return len(rows)


def collect(bank: Bank, path: Path, paper_id: int | None = None) -> Collected:
    """Take in a student's result file, or an answer sheet for the paper `paper_id`."""
    if path.suffix.lower() in sheets.SUFFIXES:
        if paper_id is None:
            raise GaokaoError("practice.sheet_needs_paper", path=path)
        return sheets.collect(bank, path, paper_id)
    results = result_file.read(path)
    collected = Collected(students=1)
    with bank.writing():
        student = students.identify(bank, results.name, uid=results.uid)
        if student.name != results.name:
            collected.problems.append(
                Problem(results.name, say("practice.known_as", name=student.name))
            )
        for paper in results.papers:
            _collect_paper(bank, student.id, paper, paper_id, collected)
        if not collected.paper_ids:
            raise GaokaoError("practice.unknown_questions", path=path)
    return collected


def _collect_paper(
    bank: Bank, student_id: int, paper: PaperResults, preferred: int | None, collected: Collected
) -> None:
    places = _places(bank, paper.questions)
    rows = {row["paper_id"]: row for found in places for row in found}
    coverage = Counter(each for found in places for each in {row["paper_id"] for row in found})

    def fit(row: sqlite3.Row) -> tuple[float, ...]:
        return (
            paper.title in (row["title"], row["printed_title"]),
            coverage[row["paper_id"]],
            row["paper_id"] == preferred,
            -abs(row["question_count"] - paper.size),
        )

    best = max(rows.values(), key=fit)["paper_id"] if rows else None
    questions = records.questions(bank, {row["question_id"] for found in places for row in found})
    for answered, found in zip(paper.questions, places, strict=True):
        if not found:
            continue
        place = max(
            found, key=lambda row: (row["paper_id"] == best, row["number"] == answered.number)
        )
        question = questions[place["question_id"]]
        for given in answered.attempts:
            response = letters.followed(given.response, answered.options, question.options)
            collected.store(
                bank, student_id, place["paper_id"], question, replace(given, response=response)
            )
    if missing := sum(not found for found in places):
        collected.problems.append(Problem(paper.title, say("practice.not_in_bank", count=missing)))


def _places(bank: Bank, questions: list[Answered]) -> list[list[sqlite3.Row]]:
    """For each question, every place in this bank's papers where it stands."""
    owners = identity.owners(bank, [known for each in questions for known in each.identities])
    by_question: dict[int, list[sqlite3.Row]] = {}
    for row in bank.rows(
        "select question_id, paper_id, number, title, printed_title, question_count"
        f" from live_placements join papers on papers.id = paper_id where question_id in {LIST}",
        as_json([question_id for ids in owners.values() for question_id in ids]),
    ):
        by_question.setdefault(row["question_id"], []).append(row)
    return [
        [
            row
            for known in each.identities
            for question_id in owners.get(known, [])
            for row in by_question.get(question_id, [])
        ]
        for each in questions
    ]
