"""Gold answers for a data set, from a file of their own."""

import json
from pathlib import Path
from typing import Any

from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Paper
from gaokao_qa.files import read_text
from gaokao_qa.formats.answers import NO_ANSWER
from gaokao_qa.formats.choice_keys import key_letters
from gaokao_qa.formats.cmrc2019 import sentences_for
from gaokao_qa.formats.datasets import parse_dataset
from gaokao_qa.formats.word_cloze import parse_key


def apply_key(paper: Paper, path: Path, key: Path) -> None:
    """`key` is in the data set's submission format, or is the same data set with its answers."""
    given, as_submitted = _read(key)
    missing = [q.id for q in paper.questions if q.id not in given and not q.error]
    if missing or not given:
        raise GaokaoError(
            "datasets.ids_differ",
            key=key,
            path=path,
            count=len(missing),
            id=next(iter(missing), ""),
        )
    for question in paper.questions:
        gold = given.get(question.id)
        if gold is not None and as_submitted and paper.dataset == "cmrc2019":
            gold = sentences_for(gold, question.options)
        elif gold and question.turns:
            gold = [
                dict(enumerate(question.options)).get(i) if type(i) is int else str(i) for i in gold
            ]
        elif gold and (letters := key_letters(gold, question.options)):
            gold = [letters]
        elif gold is not None:
            gold = [str(each) for each in gold if each not in (None, *NO_ANSWER.values())]
        question.references, question.answer = gold, gold[0] if gold else None


def _read(key: Path) -> tuple[dict[str, Any], bool]:
    text = read_text(key)
    try:
        table = json.loads(text)
    except (ValueError, RecursionError):
        table = parse_key(text) or None
    if isinstance(table, dict) and not table.keys() & {"data", "question"}:
        return {k: v if isinstance(v, list) else [v] for k, v in table.items()}, True
    paper = parse_dataset(text, key.name)
    return {question.id: question.gold() for question in paper.questions} if paper else {}, False
