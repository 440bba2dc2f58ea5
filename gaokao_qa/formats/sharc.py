"""ShARC: a rule text, a question, a scenario and the follow-up questions answered so far."""

from collections.abc import Iterable
from typing import Any

from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Paper, Question, Turn
from gaokao_qa.formats.records import (
    PaperBuilder,
    Record,
    as_record,
    identifier_of,
    list_field,
    text_field,
)

DECISIONS = ("Yes", "No", "Irrelevant")


def decision_of(answer: str) -> str:
    """One of `DECISIONS`, or "More" for a follow-up question."""
    word = answer.strip(" .。").capitalize()
    word = {"是": "Yes", "否": "No", "无关": "Irrelevant"}.get(word, word)
    return word if word in DECISIONS else "More"


def parse_sharc(records: Iterable[tuple[str, object]], name: str) -> Paper:
    """`evidence` is not read, and `answer` only as the gold answer."""
    builder = PaperBuilder(name, "sharc")
    for place, value in records:
        identifier = ""
        try:
            record = as_record(value)
            identifier = identifier_of({"id": record.get("utterance_id", record.get("id"))})
            builder.append(_question(record, identifier, builder))
        except GaokaoError as error:
            builder.add_broken(place, error, identifier)
    return builder.finish()


def turns_in(record: Record, field: str) -> list[Turn]:
    """Each follow-up question, then its answer."""
    turns = []
    for entry in list_field(record, field) if record.get(field) else ():
        own = {name.replace("followup", "follow_up"): v for name, v in as_record(entry).items()}
        if isinstance(reply := own.get("follow_up_answer"), bool):
            own["follow_up_answer"] = "Yes" if reply else "No"
        turns.append(Turn("system", text_field(own, "follow_up_question", "question")))
        turns.append(Turn("user", text_field(own, "follow_up_answer", "answer")))
    return turns


def _question(record: Record, identifier: str, builder: PaperBuilder) -> Question:
    stem, rule = text_field(record, "question"), text_field(record, "snippet")
    if not stem.strip():
        raise GaokaoError("datasets.empty_question")
    if not rule.strip():
        raise GaokaoError("rules.empty")
    gold: Any = record.get("answer")
    return Question(
        identifier,
        stem,
        passage=builder.passage(rule),
        answer=gold if isinstance(gold, str) and gold.strip() else None,
        turns=turns_in(record, "history"),
        scenario=text_field(record, "scenario") if record.get("scenario") is not None else "",
    )
