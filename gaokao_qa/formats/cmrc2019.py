"""CMRC 2019: a passage with [BLANK1], [BLANK2]… and the sentences to put there."""

from typing import Any

from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Paper, Question
from gaokao_qa.formats.records import (
    PaperBuilder,
    Record,
    as_record,
    identifier_of,
    list_field,
    text_field,
)
from gaokao_qa.text.blanks import find_blanks


def parse_cmrc2019(records: list[Any], name: str) -> Paper:
    builder = PaperBuilder(name, "cmrc2019")
    for index, value in enumerate(records):
        identifier = ""
        try:
            record = as_record(value)
            identifier = identifier_of(record)
            builder.append(_question(builder, record, identifier))
        except GaokaoError as error:
            builder.add_broken(f"data[{index}]", error, identifier)
    return builder.finish()


def sentences_for(indexes: list[Any], choices: list[str]) -> list[str] | None:
    """A key as a cloze question has it, a line a blank; None unless all indexes are in range."""
    by_index = {str(index): choice for index, choice in enumerate(choices)}
    wanted = [str(index).strip().removesuffix(".0") for index in indexes]
    valid = wanted and all(index in by_index for index in wanted)
    return ["\n".join(by_index[index] for index in wanted)] if valid else None


def _question(builder: PaperBuilder, record: Record, identifier: str) -> Question:
    text = text_field(record, "context")
    choices = [" ".join(str(choice).split()) for choice in list_field(record, "choices")]
    blanks = sum(bool(blank.label) for blank in find_blanks(text))
    if not blanks:
        raise GaokaoError("datasets.no_numbered_blank")
    if len(choices) < blanks:
        raise GaokaoError("datasets.few_choices", blanks=blanks, choices=len(choices))
    question = Question(identifier, "", "cloze", passage=builder.passage(text), options=choices)
    if isinstance(key := record.get("answers"), list):
        question.references = sentences_for(key, choices)
        question.answer = question.references[0] if question.references else None
    return question
