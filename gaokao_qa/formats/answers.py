"""Answers as JSON lines, and as the official scorers take them."""

import json
from dataclasses import asdict
from typing import Any

from gaokao_qa.exam import Answer, Evidence

# What a scorer takes for "unanswerable". The other data sets always want the best guess.
NO_ANSWER = {"squad2": "", "dureader-checklist": "no answer"}


def answer_line(answer: Answer) -> str:
    optional = ("skipped", "error", "weights")
    record = {k: v for k, v in asdict(answer).items() if v or k not in optional}
    # Some line readers split at these, which JSON leaves unescaped.
    separators = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
    return json.dumps(record, ensure_ascii=False).translate(separators)


def parse_answer_line(line: str | bytes) -> Answer:
    record: dict[str, Any] = json.loads(line)
    return Answer(**{**record, "evidence": tuple(Evidence(**each) for each in record["evidence"])})


def submission_text(answer: Answer, dataset: str | None) -> str:
    if not answer.answerable and dataset in NO_ANSWER:
        return NO_ANSWER[dataset]
    return answer.answer or ""
