"""C3: a list of [paragraphs or turns, questions, id]."""

from string import ascii_uppercase
from typing import Any

from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Paper, Question
from gaokao_qa.formats.records import PaperBuilder, as_record, list_field, text_field
from gaokao_qa.messages import say


def is_c3_document(value: object) -> bool:
    return (
        isinstance(value, list) and len(value) >= 2 and all(isinstance(v, list) for v in value[:2])
    )


def parse_c3(documents: list[Any], name: str) -> Paper:
    builder = PaperBuilder(name, "c3")
    for index, document in enumerate(documents):
        if not is_c3_document(document):
            builder.add_broken(f"[{index}]", say("datasets.not_c3"))
            continue
        paragraphs, questions, *rest = document
        identifier = str(rest[0]) if rest else ""
        passage = builder.passage("\n".join(map(str, paragraphs)))
        for number, value in enumerate(questions):
            try:
                record = as_record(value)
                options = [str(option) for option in list_field(record, "choice")]
                stem = text_field(record, "question")
            except GaokaoError as error:
                builder.add_broken(f"[{index}][1][{number}]", error, identifier)
                continue
            key = dict(zip(options, ascii_uppercase, strict=False)).get(str(record.get("answer")))
            builder.append(Question(identifier, stem, "choice", "", passage, options, key))
    return builder.finish()
