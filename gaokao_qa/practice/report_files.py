"""A report as JSON, as an Excel workbook, or as text."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

from gaokao_qa import files
from gaokao_qa.errors import GaokaoError
from gaokao_qa.messages import say
from gaokao_qa.practice.reports import QuestionStats, Report
from gaokao_qa.practice.workbook import Table, write_workbook


def write(report: Report, path: Path) -> None:
    if path.suffix.lower() == ".xlsx":
        write_workbook(tables(report) | _answers(report), path)
    elif path.suffix.lower() == ".json":
        with files.replacing(path) as scratch:
            scratch.write_text(to_json(report) + "\n", encoding="utf-8")
    else:
        raise GaokaoError("report.which_format", path=path)


def to_json(report: Report) -> str:
    return json.dumps(asdict(report), ensure_ascii=False)


def to_text(report: Report) -> str:
    lines = [
        say(
            "report.heading",
            title=report.title,
            students=len(report.students),
            mean=report.mean,
            possible=report.possible,
        )
    ]
    for name, rows in tables(report).items():
        if len(rows) > 1:
            lines += ["", f"[{name}]", *("\t".join(map(_short, row)) for row in rows)]
    return "\n".join(lines)


def tables(report: Report) -> dict[str, Table]:
    scores = [
        [each.name, each.rank, each.points, each.possible, each.answered, each.right, each.unmarked]
        for each in report.students
    ]
    tags = [[each.label, each.attempts, each.accuracy] for each in report.tags]
    return {
        say("report.scores"): [_headings("scores"), *scores],
        say("report.questions"): [_headings("questions"), *map(_question, report.questions)],
        say("report.tags"): [_headings("tags"), *tags],
    }


def _answers(report: Report) -> dict[str, Table]:
    def table(rows: Iterable[list[object]]) -> Table:
        return [[_headings("scores")[0], *(each.number for each in report.questions)], *rows]

    def points(scores: list[float | None]) -> list[float | None]:
        pairs = zip(scores, report.questions, strict=True)
        return [score and round(score * question.points, 2) for score, question in pairs]

    return {
        say("report.answers"): table([each.name, *each.responses] for each in report.students),
        say("report.points"): table([each.name, *points(each.scores)] for each in report.students),
    }


def _question(stats: QuestionStats) -> list[object]:
    return [
        stats.number,
        say(f"bank.kind_{stats.kind}"),
        stats.points,
        stats.answer,
        stats.attempts,
        stats.difficulty,
        stats.discrimination,
        " ".join(stats.distractors),
        " ".join(f"{choice}:{count}" for choice, count in stats.choices.items()),
        stats.stem,
    ]


def _headings(table: str) -> list[str]:
    return say(f"report.{table}_columns").split("|")


def _short(value: object) -> str:
    text = f"{value:g}" if isinstance(value, float) else "-" if value in (None, "") else str(value)
    text = " ".join(text.split())
    return text if len(text) <= 30 else f"{text[:29]}…"
