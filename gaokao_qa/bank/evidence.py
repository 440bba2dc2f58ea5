"""What a student sees of a reader's work: where to look, and never the reader's own answer."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from gaokao_qa.bank import browse, suggestions
from gaokao_qa.bank.browse import Entry
from gaokao_qa.bank.connection import Bank
from gaokao_qa.bank.suggestions import Answerer, Finding
from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Answer, Evidence, Paper, Question
from gaokao_qa.practice.letters import LETTERS

# Stands for the weights of evidence that came in a pack.
_PACK = "pack"


def stored(bank: Bank, entry: Entry, shown: Question) -> tuple[Evidence, ...]:
    """Under the letters of `shown`, whose options may be shuffled. Loads no model."""
    found = suggestions.on_record(bank, [entry.id])
    letters = {"": ""} | {
        letter: LETTERS[shown.options.index(text)]
        for letter, text in zip(LETTERS, entry.question.options, strict=False)
        if text in shown.options
    }
    return tuple(
        replace(each, option=letters[each.option])
        for finding in found
        for each in _in_keeping_with_key(finding)
        if each.option in letters
    )


def is_of_history(bank: Bank, entry: Entry) -> bool:
    """Its paper's subject, or where that is unclear, its own."""
    from gaokao_qa.knowledge.subject import is_history

    subject = _paper_is_history(bank, entry.paper_id) if entry.paper_id else None
    if subject is None:
        return not entry.question.passage and is_history(entry.question)
    return subject


def can_seek(bank: Bank, entry: Entry) -> bool:
    """Whether a reader would find evidence for its options."""
    from gaokao_qa.readers.routing import route

    return route(entry.question, history=is_of_history(bank, entry)) in ("choice", "history_choice")


def seek(bank: Bank, entry: Entry, readers: Answerer) -> None:
    """Have a reader do the question, so that `stored` has its evidence."""
    # The reader sees the question without its paper, so the subject goes as a tag.
    tags = ["历史"] if is_of_history(bank, entry) else []
    (answer,) = readers.answer([replace(entry.question, tags=tags)])
    if answer.answer is None:
        raise GaokaoError("app.reader_failed", cause=answer.skipped or answer.error)
    suggestions.save(bank, entry.id, entry.question, answer)


def to_hand_out(bank: Bank, ids: list[int]) -> dict[int, tuple[Evidence, ...]]:
    """For a pack. Statements of the graph stay behind, as they may be a teacher's own notes."""
    return {
        finding.entry.id: tuple(each for each in _in_keeping_with_key(finding) if not each.source)
        for finding in suggestions.on_record(bank, ids)
    }


def receive(bank: Bank, paper: Paper, ids: Mapping[str, int]) -> None:
    """Keep a pack's evidence, out of a teacher's findings, where no reader here has given any."""
    known = suggestions.on_record(bank, list(ids.values()))
    read_here = {each.entry.id for each in known if each.answer.weights != _PACK}
    for question in paper.questions:
        own, question_id = paper.evidence.get(question.id), ids.get(question.id)
        if own and question_id and question_id not in read_here:
            answer = Answer(question.id, None, evidence=own, weights=_PACK)
            suggestions.save(bank, question_id, question, answer)
            suggestions.dismiss(bank, question_id)


@lru_cache(maxsize=64)
def _paper_is_history(bank: Bank, paper_id: int) -> bool | None:
    from gaokao_qa.readers.routing import paper_is_history

    return paper_is_history(browse.paper(bank, paper_id).questions)


def _in_keeping_with_key(finding: Finding) -> list[Evidence]:
    """The passage's sentences on an option take no side. Other evidence argues for an answer."""
    question, answer = finding.entry.question, finding.answer
    if finding.verdict == "agrees" or answer.weights == _PACK:
        return list(answer.evidence)
    if question.kind in ("open", "cloze"):
        return []
    return [
        each
        for each in answer.evidence
        if not each.source or each.option in set(question.answer or LETTERS)
    ]
