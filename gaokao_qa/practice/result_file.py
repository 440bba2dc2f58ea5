"""The file in which a student hands in results. It holds answers, and no keys or grades."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from gaokao_qa import files
from gaokao_qa.bank.identity import Identity
from gaokao_qa.errors import GaokaoError
from gaokao_qa.formats.plain_data import typed
from gaokao_qa.practice.collected import Given

SUFFIX = ".gkresult"
FORMAT = "gaokao-qa results"
VERSION = 1
# The year 3000: later times cannot be scheduled on Windows.
_LATEST = 32_503_680_000


@dataclass(frozen=True)
class Answered:
    number: str
    identities: list[Identity]
    # As the student's copy had them, in case the teacher's have moved since.
    options: list[str]
    attempts: list[Given]


@dataclass(frozen=True)
class PaperResults:
    title: str
    size: int
    questions: list[Answered]


@dataclass(frozen=True)
class Results:
    name: str
    uid: str
    papers: list[PaperResults]


def write(results: Results, path: Path) -> None:
    text = json.dumps({"format": FORMAT, "version": VERSION, **asdict(results)}, ensure_ascii=False)
    with files.replacing(path) as scratch:
        scratch.write_text(text, encoding="utf-8")


def read(path: Path) -> Results:
    text = files.read_text(path)
    try:
        data = json.loads(text)
        if data["format"] != FORMAT:
            raise ValueError(data["format"])
        if data["version"] > VERSION:
            raise GaokaoError("export.newer", path=path)
        name, uid = typed(data["name"], str), typed(data["uid"], str)
        return Results(name, uid, [_paper(each) for each in data["papers"]])
    except (ValueError, TypeError, KeyError, RecursionError):
        raise GaokaoError("practice.bad_results", path=path) from None


def _paper(data: Any) -> PaperResults:
    questions = [
        Answered(
            typed(each["number"], str),
            [Identity(*(typed(part, str) for part in parts)) for parts in each["identities"]],
            [typed(option, str) for option in each["options"]],
            [_given(attempt) for attempt in each["attempts"]],
        )
        for each in data["questions"]
    ]
    return PaperResults(typed(data["title"], str), typed(data["size"], int), questions)


def _given(data: Any) -> Given:
    at, mark = typed(data["at"], int, float), typed(data["self_score"], int, float, type(None))
    if not (0 <= at < _LATEST and 0 <= (mark or 0) <= 1 and data["mode"] in ("practice", "exam")):
        raise ValueError(data)
    return Given(typed(data["uid"], str), typed(data["response"], str), mark, data["mode"], at)
