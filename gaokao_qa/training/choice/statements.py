"""Statements labelled as supported by a text or not: entailment pairs, and exam-style blocks."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from gaokao_qa.errors import GaokaoError
from gaokao_qa.files import read_text


@dataclass(frozen=True)
class Judged:
    text: str
    supported: dict[str, bool]


def read_judged(path: Path) -> list[Judged] | None:
    """None for a file of any other layout."""
    text = read_text(path) if path.suffix in (".txt", ".jsonl") else ""
    try:
        if '"sentence1"' in text.partition("\n")[0]:
            return _entailment(text)
    except (ValueError, KeyError):
        raise GaokaoError("training.no_gold", path=path) from None
    return _blocks(text) if re.match(r".+\r?\n[+-] ", text) else None


def _entailment(text: str) -> list[Judged]:
    """OCNLI. What is neutral is not supported, as in an exam."""
    by_premise: dict[str, dict[str, bool]] = defaultdict(dict)
    for pair in map(json.loads, filter(str.strip, text.split("\n"))):
        if pair["label"] != "-":
            by_premise[pair["sentence1"]][pair["sentence2"]] = pair["label"] == "entailment"
    return [Judged(*item) for item in by_premise.items()]


def _blocks(text: str) -> list[Judged]:
    """A paragraph, then a line for each statement behind + or -."""
    blocks = (block.splitlines() for block in re.split(r"\n\s*\n", text.strip()))
    return [
        Judged(paragraph, {line[1:].strip(): line[0] == "+" for line in lines})
        for paragraph, *lines in blocks
        if lines
    ]
