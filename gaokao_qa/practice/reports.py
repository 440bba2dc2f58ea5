"""How a class did on a paper: scores, and what each question and tag shows."""

import sqlite3
from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from gaokao_qa.bank import Bank, browse
from gaokao_qa.bank.browse import PaperInfo
from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import FALSE, TRUE, Kind, Question
from gaokao_qa.practice import letters
from gaokao_qa.practice.grading import chosen_letters, truth_value, worth
from gaokao_qa.practice.progress import Tally

# The share of the class in each of the two groups that discrimination compares.
GROUP = 0.27


@dataclass(frozen=True)
class StudentScore:
    name: str
    points: float
    possible: float
    answered: int
    right: int
    # Answers that wait for a mark or for a key.
    unmarked: int
    rank: int
    # One a question; None where there is no answer, or no mark.
    responses: list[str | None]
    scores: list[float | None]


@dataclass(frozen=True)
class QuestionStats:
    question_id: int
    number: str
    kind: Kind
    stem: str
    answer: str | None
    points: float
    attempts: int
    # The mean score, so higher is easier.
    difficulty: float | None
    # The mean score of the strongest students less that of the weakest.
    discrimination: float | None
    choices: dict[str, int]
    # Wrong options that were chosen, most chosen first.
    distractors: list[str]


@dataclass(frozen=True)
class Report:
    title: str
    possible: float
    mean: float
    students: list[StudentScore]
    questions: list[QuestionStats]
    # Weakest first.
    tags: list[Tally]


def papers_with_results(bank: Bank) -> list[PaperInfo]:
    answered = set(
        bank.values(
            "select id from papers where exists (select 1 from attempts cross join students"
            " on students.id = student_id where paper_id = papers.id and students.deleted is null)"
        )
    )
    return [info for info in browse.papers(bank) if info.id in answered]


def choose_paper(bank: Bank, among: set[int]) -> int:
    """The one paper with results among these, or among all if none is given."""
    found = [info for info in papers_with_results(bank) if not among or info.id in among]
    if not found:
        raise GaokaoError("report.no_results")
    return browse.only(found).id


def build(bank: Bank, paper_id: int) -> Report:
    """One answer counts for a student and a question: a sheet's, else an exam's, else the first."""
    paper = browse.paper(bank, paper_id)
    counted: dict[int, dict[int, sqlite3.Row]] = {int(each.id): {} for each in paper.questions}
    names = {}
    for row in bank.rows(
        "select student_id, name, question_id, response, score from attempts"
        " join students on students.id = student_id where paper_id = ? and deleted is null"
        " order by mode = 'sheet' desc, mode = 'exam' desc, at, attempts.id",
        paper_id,
    ):
        if row["question_id"] in counted:
            counted[row["question_id"]].setdefault(row["student_id"], row)
            names[row["student_id"]] = row["name"]
    columns = [(each, counted[int(each.id)]) for each in paper.questions]
    possible = sum(worth(each.points) for each, rows in columns if each.answer or _marks(rows))
    totals = dict.fromkeys(names, 0.0)
    for each, rows in columns:
        for student_id, score in _marks(rows).items():
            totals[student_id] += score * worth(each.points)
    totals = {student_id: round(points, 2) for student_id, points in totals.items()}
    ascending = sorted(totals.values())
    students = [
        _student(
            names[student_id],
            [rows.get(student_id) for _, rows in columns],
            points=totals[student_id],
            possible=possible,
            rank=len(totals) - bisect_right(ascending, totals[student_id]) + 1,
        )
        for student_id in sorted(names, key=lambda each: (-totals[each], names[each]))
    ]
    questions = [_question(each, rows, totals) for each, rows in columns]
    mean = round(fmean(ascending), 2) if totals else 0.0
    return Report(paper.title, possible, mean, students, questions, _tags(columns))


def write(report: Report, path: Path) -> None:
    """As Excel or JSON, by the file's suffix."""
    from gaokao_qa.practice import report_files

    report_files.write(report, path)


def _marks(rows: dict[int, sqlite3.Row]) -> dict[int, float]:
    return {student: row["score"] for student, row in rows.items() if row["score"] is not None}


def _student(
    name: str, rows: list[sqlite3.Row | None], *, points: float, possible: float, rank: int
) -> StudentScore:
    given = [row for row in rows if row]
    return StudentScore(
        name=name,
        points=points,
        possible=possible,
        answered=sum(bool(row["response"].strip() or row["score"]) for row in given),
        right=sum(row["score"] == 1 for row in given),
        unmarked=sum(row["score"] is None for row in given),
        rank=rank,
        responses=[row["response"] if row else None for row in rows],
        scores=[row["score"] if row else None for row in rows],
    )


def _question(
    question: Question, rows: dict[int, sqlite3.Row], totals: dict[int, float]
) -> QuestionStats:
    marks = _marks(rows)
    choices = _choices(question, Counter(row["response"] for row in rows.values()))
    wrong = [
        choice
        for choice, count in choices.items()
        if count and question.answer and choice not in question.answer
    ]
    return QuestionStats(
        question_id=int(question.id),
        number=question.number,
        kind=question.kind,
        stem=question.stem,
        answer=question.answer,
        points=worth(question.points),
        attempts=len(rows),
        difficulty=round(fmean(marks.values()), 3) if marks else None,
        discrimination=_discrimination([(totals[each], score) for each, score in marks.items()]),
        choices=choices,
        distractors=sorted(wrong, key=lambda choice: -choices[choice]),
    )


def _choices(question: Question, responses: Counter[str]) -> dict[str, int]:
    if question.kind == "true_false":
        return {
            value: sum(n for given, n in responses.items() if truth_value(given) == value)
            for value in (TRUE, FALSE)
        }
    choices = dict.fromkeys(letters.LETTERS[: len(question.options)], 0)
    for given, count in responses.items() if choices else ():
        for letter in chosen_letters(question, given) or "":
            choices[letter] += count
    return choices


def _discrimination(results: list[tuple[float, float]]) -> float | None:
    """From each student's total and score. Those tied at a group's edge share its last places."""
    results = sorted(results)
    totals, scores = [total for total, _ in results], [score for _, score in results]
    if len(set(totals)) < 2:
        return None
    shared = {
        total: fmean(scores[bisect_left(totals, total) : bisect_right(totals, total)])
        for total in set(totals)
    }
    size = max(1, round(len(totals) * GROUP))
    upper, lower = (
        fmean(map(shared.__getitem__, group)) for group in (totals[-size:], totals[:size])
    )
    return round(upper - lower, 3)


def _tags(columns: list[tuple[Question, dict[int, sqlite3.Row]]]) -> list[Tally]:
    scores: dict[str, list[float]] = {}
    for question, rows in columns:
        for tag in question.tags:
            scores.setdefault(tag, []).extend(_marks(rows).values())
    tallies = [Tally(tag, len(each), round(fmean(each), 3)) for tag, each in scores.items() if each]
    return sorted(tallies, key=lambda tally: (tally.accuracy, -tally.attempts))
