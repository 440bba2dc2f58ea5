"""Questions and passages as JSON values, for the bank and for packs.

A picture stands as a name; the caller keeps its bytes.
"""

import hashlib
from collections.abc import Callable
from typing import Any

from gaokao_qa.exam import Mark, Passage, Picture, Question

Record = dict[str, Any]
Keep = Callable[[Picture], str]
Fetch = Callable[[str], Picture]


def picture_name(picture: Picture) -> str:
    return hashlib.sha256(picture.data).hexdigest()[:32]


def question_record(question: Question, keep: Keep) -> Record:
    """All but the question's place in a paper: its id, number, section and passage."""
    return {
        "kind": question.kind,
        "stem": question.stem,
        "options": list(question.options),
        "answer": question.answer or None,
        "explanation": question.explanation,
        "points": question.points,
        "tags": list(dict.fromkeys(question.tags)),
        "stem_marks": _plain_marks(question.stem_marks),
        "option_marks": [_plain_marks(marks) for marks in question.option_marks],
        "pictures": [keep(picture) for picture in question.pictures],
        "answer_pictures": [keep(picture) for picture in question.answer_pictures],
        "references": question.references,
        "reference_start": question.reference_start,
    }


def question_from(record: Record, fetch: Fetch, **place: Any) -> Question:
    return Question(
        kind=record["kind"],
        stem=record["stem"],
        options=record["options"],
        answer=record["answer"],
        explanation=record["explanation"],
        points=record["points"],
        tags=record["tags"],
        stem_marks=[Mark(*mark) for mark in record["stem_marks"]],
        option_marks=[[Mark(*mark) for mark in marks] for marks in record["option_marks"]],
        pictures=[fetch(name) for name in record["pictures"]],
        answer_pictures=[fetch(name) for name in record["answer_pictures"]],
        references=record["references"],
        reference_start=record["reference_start"],
        **place,
    )


def passage_record(passage: Passage, keep: Keep) -> Record:
    return {
        "title": passage.title,
        "text": passage.text,
        "marks": _plain_marks(passage.marks),
        "pictures": [keep(picture) for picture in passage.pictures],
    }


def passage_from(record: Record, fetch: Fetch, passage_id: int) -> Passage:
    return Passage(
        passage_id,
        record["text"],
        record["title"],
        [Mark(*mark) for mark in record["marks"]],
        [fetch(name) for name in record["pictures"]],
    )


def _plain_marks(marks: list[Mark]) -> list[list[int | str]]:
    return [[mark.start, mark.end, mark.style] for mark in marks]


def typed(value: Any, *types: type) -> Any:
    """`value`, read from someone's JSON, if it is of one of these types."""
    if type(value) not in types:
        raise TypeError(value)
    return value
