"""A teacher's changes to the bank. They outlast a new import of the file they were made to."""

import time
from collections.abc import Callable, Iterable, Sequence

from gaokao_qa.bank import browse, identity, records, storing
from gaokao_qa.bank.connection import Bank
from gaokao_qa.bank.revising import renumbered, revise_passage
from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Passage, Question
from gaokao_qa.formats.plain_data import Record


def update_question(
    bank: Bank, question_id: int, question: Question, paper_id: int | None = None
) -> int:
    """Store a question from `revising.revise`. Returns how many attempts changed their mark."""
    with bank.writing():
        old = records.stored_one(bank, question_id)
        record = records.record_of(
            bank, question, question.passage.id if question.passage else None
        )
        regraded = storing.replace_question(bank, old, record, old.original)
        bank.run(
            "update placements set number = ? where question_id = ? and paper_id = ?",
            *(question.number, question_id, browse.entry(bank, question_id, paper_id).paper_id),
        )
        storing.refresh(bank, [question_id])
    return regraded


def add_question(bank: Bank, paper_id: int, question: Question) -> int:
    """Add a question at the end of a paper. Its passage, if any, is one of the bank's."""
    passage = question.passage
    known = identity.Identity(
        identity.wording_of(question.stem, question.options),
        identity.context_of(passage.text if passage else None),
    )
    with bank.writing():
        record = records.record_of(bank, question, passage.id if passage else None)
        [question_id] = storing.insert_questions(bank, [record])
        identity.remember(bank, [(known, question_id)])
        last = bank.value("select max(position) from placements where paper_id = ?", paper_id)
        _place(bank, paper_id, question_id, (last or 0) + 1, question.number, question.section)
        storing.refresh(bank, [question_id])
    return question_id


def tag(
    bank: Bank, question_ids: Iterable[int], add: Sequence[str] = (), remove: Sequence[str] = ()
) -> None:
    def retagged(record: Record) -> Record:
        tags = dict.fromkeys([*record["tags"], *map(str.strip, add)])
        return {"tags": [each for each in tags if each and each not in remove]}

    _change(bank, question_ids, retagged)


def update_passage(bank: Bank, passage_id: int, text: str, title: str | None = None) -> None:
    with bank.writing():
        old = browse.passage(bank, passage_id)
        if (new := revise_passage(old, text, title)) != old:
            storing.replace_passage(bank, passage_id, new, edited=True)


def add_passage(bank: Bank, paper_id: int, text: str, title: str = "") -> Passage:
    passage = revise_passage(Passage(0, ""), text, title)
    return browse.passage(bank, list_passage(bank, paper_id, passage))


def list_passage(bank: Bank, paper_id: int, passage: Passage) -> int:
    """Store a passage as the last of a paper's, and return its id."""
    with bank.writing():
        passage_id = storing.insert_passage(bank, passage)
        bank.run(
            "insert into paper_passages select ?1, ?2, coalesce(max(position), 0) + 1, 0"
            " from paper_passages where paper_id = ?1",
            *(paper_id, passage_id),
        )
        storing.refresh(bank, [], [paper_id])
    return passage_id


def rename_paper(bank: Bank, paper_id: int, title: str) -> None:
    bank.update("papers", paper_id, title=_title(title))


def assemble(bank: Bank, title: str, question_ids: Iterable[int]) -> int:
    """Make a paper of the bank's questions, numbered from 1, and return its id.

    The order is the one given, except that a passage's questions are brought together.
    """
    ids = list(dict.fromkeys(question_ids))
    with bank.writing():
        chosen = [entry.question for entry in browse.entries(bank, ids)]
        if not ids or len(chosen) < len(ids):
            raise GaokaoError("bank.gone" if ids else "bank.nothing_chosen")
        groups: dict[int | str, list[Question]] = {}
        for each in chosen:
            groups.setdefault(each.passage.id if each.passage else each.id, []).append(each)
        paper_id = bank.insert("papers", title=_title(title), created=time.time())
        together = [each for group in groups.values() for each in group]
        for position, each in enumerate(renumbered(together)):
            _place(bank, paper_id, int(each.id), position, each.number)
        storing.refresh(bank, ids)
    return paper_id


def _place(
    bank: Bank, paper_id: int, question_id: int, position: int, number: str, section: str = ""
) -> None:
    bank.insert(
        "placements",
        paper_id=paper_id,
        question_id=question_id,
        position=position,
        number=number,
        label=number,
        section=section,
    )


def _change(bank: Bank, question_ids: Iterable[int], change: Callable[[Record], Record]) -> None:
    with bank.writing():
        stored = records.stored(bank, question_ids)
        for old in stored.values():
            storing.replace_question(bank, old, old.record | change(old.record), old.original)
        storing.refresh(bank, stored)


def _title(title: str) -> str:
    if not title.strip():
        raise GaokaoError("bank.needs_title")
    return title.strip()
