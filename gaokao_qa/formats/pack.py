"""Packs: a paper with everything in it, as a zip of one JSON file and the pictures."""

import json
import math
import zipfile
from functools import cache
from pathlib import Path
from typing import Any, get_args

from gaokao_qa import files
from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Evidence, Kind, Mark, Paper, Passage, Picture, Question, Style
from gaokao_qa.formats import plain_data
from gaokao_qa.formats.extract.archive import open_archive
from gaokao_qa.formats.plain_data import typed

SUFFIX = ".gkpack"
VERSION = 1
_CONTENTS = "gaokao-pack.json"
_NONE = type(None)


def write_pack(paper: Paper, path: Path) -> None:
    pictures: dict[str, Picture] = {}

    def keep(picture: Picture) -> str:
        pictures[name := plain_data.picture_name(picture)] = picture
        return name

    passages = [{"id": each.id} | plain_data.passage_record(each, keep) for each in paper.passages]
    questions = [
        {
            "id": each.id,
            "number": each.number,
            "section": each.section,
            "passage": each.passage and each.passage.id,
            "evidence": [[e.start, e.end, e.option] for e in paper.evidence.get(each.id, ())],
        }
        | plain_data.question_record(each, keep)
        for each in paper.questions
    ]
    contents = {
        "version": VERSION,
        "title": paper.title,
        "dataset": paper.dataset,
        "passages": passages,
        "questions": questions,
        "pictures": {name: picture.media_type for name, picture in pictures.items()},
    }
    with files.replacing(path) as scratch:
        with zipfile.ZipFile(scratch, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(_CONTENTS, json.dumps(contents, ensure_ascii=False))
            for name, picture in pictures.items():
                archive.writestr(f"pictures/{name}", picture.data)
        if scratch.stat().st_size > files.MAX_FILE_MB * 2**20:
            raise GaokaoError("files.too_large", path=path, limit=files.MAX_FILE_MB)
        # A pack too large to be read again is refused now, by the reader's own limits.
        with open_archive(scratch.read_bytes(), str(path)):
            pass


def read_pack(data: bytes, name: str) -> Paper:
    with open_archive(data, name) as archive:
        try:
            contents = json.loads(archive.read(_CONTENTS))
            if contents["version"] > VERSION:
                raise GaokaoError("export.newer", path=name)
            return _paper(contents, archive)
        except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
            raise GaokaoError("export.bad_pack", path=name) from None


def _paper(contents: Any, archive: zipfile.ZipFile) -> Paper:
    @cache
    def fetch(name: str) -> Picture:
        return Picture(typed(contents["pictures"][name], str), archive.read(f"pictures/{name}"))

    passages = {
        typed(each["id"], int): plain_data.passage_from(each, fetch, each["id"])
        for each in contents["passages"]
    }
    questions = [
        plain_data.question_from(
            each,
            fetch,
            passage=None if each["passage"] is None else passages[each["passage"]],
            **{name: typed(each[name], str) for name in ("id", "number", "section")},
        )
        for each in contents["questions"]
    ]
    for passage in passages.values():
        _check_passage(passage)
    for question in questions:
        _check_question(question)
    title, dataset = typed(contents["title"], str), typed(contents["dataset"], str, _NONE)
    evidence = {
        question.id: tuple(_evidence(question.passage.text, *place) for place in each["evidence"])
        for question, each in zip(questions, contents["questions"], strict=True)
        if question.passage and each.get("evidence")
    }
    return Paper(title, list(passages.values()), questions, dataset=dataset, evidence=evidence)


def _evidence(text: str, start: Any, end: Any, option: Any) -> Evidence:
    if not 0 <= typed(start, int) <= typed(end, int) <= len(text):
        raise ValueError(start)
    return Evidence(text[start:end], start, end, option=typed(option, str))


def _check_passage(passage: Passage) -> None:
    typed(passage.title, str)
    _check_text(passage.text, passage.marks)


def _check_question(question: Question) -> None:
    _check_text(question.stem, question.stem_marks)
    lists = question.options, question.tags, question.references or []
    for text in [question.explanation, *(text for each in lists for text in typed(each, list))]:
        typed(text, str)
    if question.option_marks:
        for option, marks in zip(question.options, question.option_marks, strict=True):
            _check_text(option, marks)
    typed(question.answer, str, _NONE)
    typed(question.reference_start, int, _NONE)
    points = typed(question.points, int, float, _NONE) or 0
    if question.kind not in get_args(Kind) or not math.isfinite(points):
        raise ValueError(question.id)


def _check_text(text: str, marks: list[Mark]) -> None:
    length = len(typed(text, str))
    for mark in marks:
        inside = 0 <= typed(mark.start, int) <= typed(mark.end, int) <= length
        if not inside or mark.style not in get_args(Style):
            raise ValueError(mark)
