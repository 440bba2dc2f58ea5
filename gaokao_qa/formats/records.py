"""What the JSON data set formats share: typed fields, and broken records that keep their place."""

from collections.abc import Callable
from typing import Any

from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Paper, Passage, Question
from gaokao_qa.formats.choice_keys import key_letters, unlettered
from gaokao_qa.messages import say

Record = dict[str, Any]


def as_record(value: object) -> Record:
    if not isinstance(value, dict):
        raise GaokaoError("datasets.not_object")
    return {name.strip().lower(): field for name, field in value.items()}


def text_field(record: Record, *names: str) -> str:
    """The first of the named fields that the record has."""
    for name in names:
        if isinstance(value := record.get(name), str):
            return value
        if value is not None:
            raise GaokaoError("datasets.not_text", field=name)
    raise GaokaoError("datasets.missing_field", field=names[0])


def list_field(record: Record, name: str) -> list[Any]:
    if name not in record:
        raise GaokaoError("datasets.missing_field", field=name)
    if not isinstance(record[name], list):
        raise GaokaoError("datasets.not_list", field=name)
    return record[name]


class PaperBuilder:
    def __init__(self, name: str, dataset: str) -> None:
        self.name = name
        self.paper = Paper(title=name.replace("\\", "/").rsplit("/", 1)[-1], dataset=dataset)
        self._passages: dict[str, Passage] = {}

    def passage(self, text: str, title: object = "") -> Passage:
        if text not in self._passages:
            self._passages[text] = Passage(len(self._passages) + 1, text, str(title or ""))
            self.paper.passages.append(self._passages[text])
        return self._passages[text]

    def add_question(
        self, value: object, place: str, passage_of: Callable[[Record], Passage | None]
    ) -> None:
        identifier = ""
        try:
            record = as_record(value)
            identifier = identifier_of(record)
            question = _question(record, identifier, passage_of(record))
        except GaokaoError as error:
            self.add_broken(place, error, identifier)
        else:
            self.append(question)

    def add_paragraph(self, value: object, place: str, title: object = "") -> None:
        """A passage and its `qas`. Without its passage, each question is a broken record."""
        try:
            record = as_record(value)
            questions = list_field(record, "qas")
        except GaokaoError as error:
            self.add_broken(place, error)
            return

        def passage_of(_: Record) -> Passage:
            text = text_field(record, "context", "context_text")
            return self.passage(text, record.get("title") or title)

        for index, question in enumerate(questions):
            self.add_question(question, f"{place}.qas[{index}]", passage_of)

    def add_broken(self, place: str, cause: object, identifier: str = "") -> None:
        error = say("datasets.broken_record", name=self.name, place=place, cause=cause)
        self.append(Question(identifier, "", error=error))

    def finish(self) -> Paper:
        """Make ids unique: one that covers several questions gets the question's number."""
        groups: dict[str, list[Question]] = {}
        for question in self.paper.questions:
            groups.setdefault(question.id, []).append(question)
        taken = set(groups)
        for shared, questions in groups.items():
            for number, question in enumerate(questions if len(questions) > 1 else (), 1):
                question.id = f"{shared}-{number}"
                while question.id in taken:
                    question.id += f"-{number}"
                taken.add(question.id)
        return self.paper

    def append(self, question: Question) -> None:
        question.number = str(len(self.paper.questions) + 1)
        question.id = question.id or question.number
        self.paper.questions.append(question)


def identifier_of(record: Record) -> str:
    value = next(
        (record[k] for k in ("id", "query_id", "context_id", "example_id") if k in record), None
    )
    return str(value) if isinstance(value, str | int | float) else ""


def _question(record: Record, identifier: str, passage: Passage | None) -> Question:
    stem = text_field(record, "question", "query_text")
    if not stem.strip():
        raise GaokaoError("datasets.empty_question")
    question = Question(identifier, stem, passage=passage)
    if record.get("options") is not None:
        question.options = unlettered([str(option) for option in list_field(record, "options")])
    if question.options:
        key = next((record[k] for k in ("label", "answer") if record.get(k) is not None), None)
        question.kind, question.answer = "choice", key_letters(key, question.options)
        if question.answer:
            return question
    question.references, question.reference_start = _references(record)
    question.answer = question.references[0] if question.references else None
    return question


def _references(record: Record) -> tuple[list[str] | None, int | None]:
    """Gold answers are read leniently, since answering does not need them."""
    if record.get("is_impossible") is True:
        return [], None
    given = record.get("answers", record.get("answer"))
    if given is None or (given == [] and "is_impossible" not in record):
        return None, None
    if isinstance(given, dict):
        texts, starts = _listed(given.get("text")), _listed(given.get("answer_start"))
    else:
        entries = [each if isinstance(each, dict) else {"text": each} for each in _listed(given)]
        texts = [entry.get("text") for entry in entries]
        starts = [entry.get("answer_start") for entry in entries]
    # Some of CMRC's answers are JSON numbers.
    references = [str(text) for text in texts if isinstance(text, str | int | float) and text != ""]
    start = starts[0] if starts and isinstance(starts[0], int) and starts[0] >= 0 else None
    return references, start


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]
