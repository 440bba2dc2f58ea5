"""GAOKAO-Bench and CJEval, whose records print a passage, stems and options in one string."""

import re
from itertools import pairwise

from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import FALSE, TRUE, Paper, Question
from gaokao_qa.formats.choice_keys import key_letters
from gaokao_qa.formats.lines import Line
from gaokao_qa.formats.recognise.options import split_options
from gaokao_qa.formats.records import PaperBuilder, Record, as_record, identifier_of, text_field

_FIRST_OPTION = re.compile(
    r"(?:^|(?<=[\s)）]))\d{0,2}[AＡ]\s*[.．、]|^\s*[AＡ](?![A-Za-z])", re.MULTILINE
)
_SECOND_OPTION = re.compile(r"(?<![A-Za-z])[BＢ](?![A-Za-z])")
_NUMBER = re.compile(
    r"(?:[(（]\s*\d{1,2}\s*[)）]|(?<![\d.])\d{1,2}\s*[.．、](?!\d{1,2}[^\d年世]))\s*"
)
# Text taken from a PDF has a page's number where the line should break.
_PAGE_BREAK = re.compile(r"(?<=[。）])\d{1,2}(?=[A-G][.．])")
_POINTS = re.compile(r"\s*[(（]\s*\d+\s*分\s*[)）]\s*")
_CJEVAL_LABELS = re.compile(
    r"题目内容[:：]|^问题[:：]|选项[:：]|作答类型为T/F\(对/错\)\s*(?:\d+\.)?|_+\s*$"
)
_LONGEST_STEM, _LONGEST_OPTION = 400, 400


def parse_printed(records: list[tuple[str, object]], name: str) -> Paper:
    builder = PaperBuilder(name, "choice")
    for place, value in records:
        identifier = ""
        try:
            record = as_record(value)
            identifier = identifier_of(record) or str(record.get("index", ""))
            read = _cjeval if "ques_content" in record else _gaokao_bench
            for question in read(record, builder):
                question.id = identifier
                builder.append(question)
        except GaokaoError as error:
            builder.add_broken(place, error, identifier)
    return builder.finish()


def _gaokao_bench(record: Record, builder: PaperBuilder) -> list[Question]:
    text = text_field(record, "question")
    starts = _question_starts(text)
    if len(starts) < 2 and not (starts and "阅读" in text[: min(60, starts[0])]):
        starts = [0]
    # The passage keeps the string's own offsets.
    passage = builder.passage(text[: starts[0]]) if text[: starts[0]].strip() else None
    questions = [_question(text[start:end]) for start, end in pairwise([*starts, len(text)])]
    given = record.get("answer")
    keys = given if isinstance(given, list) and len(questions) > 1 else [given]
    for question, key in zip(questions, keys if len(keys) == len(questions) else (), strict=False):
        question.answer = key_letters(key, question.options)
    for question in questions:
        question.passage = passage
    return questions


def _cjeval(record: Record, builder: PaperBuilder) -> list[Question]:
    question = _question(_CJEVAL_LABELS.sub(" ", text_field(record, "ques_content")))
    key = record.get("ques_answer")
    parts = [str(part) for part in key] if isinstance(key, list) else [str(key or "")]
    if question.options:
        question.answer = key_letters(key, question.options)
    elif record.get("ques_type") == "判断题":
        question.kind, question.answer = "true_false", {"T": TRUE, "F": FALSE}.get("".join(parts))
    else:
        question.answer = "\n".join(parts) or None
    question.explanation = str(record.get("ques_analyze") or "")
    return [question]


def _question_starts(text: str) -> list[int]:
    """Before each option A: the last number that opens a line, or failing that the line itself."""
    starts, done = [], 0
    for first in _FIRST_OPTION.finditer(text):
        second = _SECOND_OPTION.search(text, first.end(), first.end() + _LONGEST_OPTION)
        if not second or first.start() < done:
            continue
        low = max(done, first.start() - _LONGEST_STEM)
        numbers = [found.start() for found in _NUMBER.finditer(text, low, first.start())]
        opening = [
            at for at in numbers if not text[max(0, at - 4) : at].rpartition("\n")[2].strip()
        ]
        line = low + text[low : first.start()].rstrip().rfind("\n") + 1
        starts.append((opening or numbers or [line])[-1])
        done = second.end()
    return starts


def _question(text: str) -> Question:
    if not text.strip():
        raise GaokaoError("datasets.empty_question")
    found = split_options(Line(_PAGE_BREAK.sub("\n", text.strip())))
    options = [option.text for option in found.options]
    if options and found.after.text:
        options[-1] += found.after.text
    stem = found.before.text.strip()
    if number := _NUMBER.match(stem):
        stem = stem[number.end() :]
    stem, *options = (_unwrapped(each) for each in (_POINTS.sub("", stem, count=1), *options))
    return Question("", stem, "choice" if options else "open", options=options)


def _unwrapped(text: str) -> str:
    return re.sub(r"(?<![A-Za-z\s])\s*\n\s*", "", text).strip()
