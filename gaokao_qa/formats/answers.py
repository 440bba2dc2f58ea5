"""Answers as JSON lines, and as the official scorers take them."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from gaokao_qa.exam import Answer, Evidence

# What a scorer takes for "unanswerable". The other data sets always want the best guess.
NO_ANSWER = {"squad2": "", "dureader-checklist": "no answer"}
WORD_CLOZE = ("cmrc2017", "cmrc2017-user", "cft")


def answer_line(answer: Answer) -> str:
    optional = ("skipped", "error", "weights", "scores", "picks")
    record = {k: v for k, v in asdict(answer).items() if v or k not in optional}
    record["evidence"] = list(map(_evidence_record, answer.evidence))
    if (reply := record.pop("reply")) is not None:
        record["answer"], record["reply"] = reply, answer.answer
    if answer.picks:
        record["answer"], record["filled"] = record.pop("picks"), answer.answer
    # Some line readers split at these, which JSON leaves unescaped.
    separators = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
    return json.dumps(record, ensure_ascii=False).translate(separators)


def _evidence_record(evidence: Evidence) -> dict[str, Any]:
    record = {k: v for k, v in asdict(evidence).items() if k == "text" or v not in ("", None)}
    if evidence.source:
        del record["start"], record["end"]
    return record


def parse_answer_line(line: str | bytes) -> Answer:
    record: dict[str, Any] = json.loads(line)
    if "filled" in record:
        record["picks"], record["answer"] = tuple(record["answer"]), record.pop("filled")
    if "reply" in record:
        record["reply"], record["answer"] = record["answer"], record["reply"]
    record["evidence"] = tuple(Evidence(**each) for each in record["evidence"])
    record["scores"] = tuple(record.get("scores", ()))
    return Answer(**record)


def submission(answers: Sequence[tuple[Answer, str | None]]) -> str:
    """What the official scorer takes, from each answer with the name of its data set."""
    if all(dataset in WORD_CLOZE for _, dataset in answers):
        return "\n".join(f"{a.id} ||| {' '.join((a.answer or '').split())}" for a, _ in answers)
    table = {answer.id: _submitted(answer, dataset) for answer, dataset in answers}
    return json.dumps(table, ensure_ascii=False, indent=1)


def _submitted(answer: Answer, dataset: str | None) -> str | int | list[int]:
    if answer.reply is not None:
        return answer.reply
    if dataset == "cmrc2019":
        return list(answer.picks)
    if not answer.answerable and dataset in NO_ANSWER:
        return NO_ANSWER[dataset]
    return answer.answer or ""
