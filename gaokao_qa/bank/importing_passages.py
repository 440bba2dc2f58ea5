"""Storing a file's passages: as they are in the bank already, as a new version, or new."""

from gaokao_qa.bank import records, storing
from gaokao_qa.bank.connection import Bank
from gaokao_qa.bank.matching import SIMILAR, similarity
from gaokao_qa.exam import Paper, Passage, Problem
from gaokao_qa.messages import say

_NEIGHBOURS = 10


def import_passages(
    bank: Bank, paper_id: int, paper: Paper
) -> tuple[dict[int, int], list[Problem]]:
    """The bank's id for each of the file's passages, by the id it has in the file."""
    incoming = {each.id: each for each in paper.passages}
    incoming |= {each.passage.id: each.passage for each in paper.questions if each.passage}
    listed = bank.values(
        "select passage_id from paper_passages where paper_id = ? order by position", paper_id
    )
    old = records.passages(bank, listed)
    by_text = {each.text: each for each in old.values()}
    ids = {}
    for file_id, passage in incoming.items():
        twin = by_text.get(passage.text)
        if twin and _adds_nothing(passage, twin):
            ids[file_id] = twin.id
        elif known := _by_digest(bank, paper_id, passage):
            ids[file_id] = known

    taken = set(ids.values())
    free = [old[passage_id] for passage_id in listed if passage_id not in taken]
    problems = []
    for file_id, passage in incoming.items():
        if file_id in ids:
            continue
        earlier = next(
            (each for each in free[:_NEIGHBOURS] if similarity(each.text, passage.text) >= SIMILAR),
            None,
        )
        if earlier:
            free.remove(earlier)
        if earlier and bank.value("select edited from passages where id = ?", earlier.id):
            where = passage.title or passage.text[:12]
            problems.append(Problem(where, say("bank.edit_stands")))
            ids[file_id] = earlier.id
        elif earlier and not _printed_elsewhere(bank, paper_id, earlier.id):
            storing.replace_passage(bank, earlier.id, passage, edited=False)
            ids[file_id] = earlier.id
        else:
            ids[file_id] = _by_digest(bank, paper_id, passage) or storing.insert_passage(
                bank, passage
            )

    if incoming:
        bank.run("delete from paper_passages where paper_id = ? and printed", paper_id)
    bank.run_many(
        "insert or ignore into paper_passages values (?, ?, ?, 1)",
        [(paper_id, ids[file_id], position) for position, file_id in enumerate(incoming)],
    )
    return ids, problems


def _adds_nothing(new: Passage, old: Passage) -> bool:
    return (
        new.title in (old.title, "")
        and new.marks in (old.marks, [])
        and new.pictures in (old.pictures, [])
    )


def _by_digest(bank: Bank, paper_id: int, passage: Passage) -> int | None:
    return bank.value(
        "select id from passages where digest = ? order by exists"
        " (select 1 from paper_passages where paper_id = ? and passage_id = id) desc limit 1",
        *(storing.passage_digest(passage), paper_id),
    )


def _printed_elsewhere(bank: Bank, paper_id: int, passage_id: int) -> bool:
    sql = "select 1 from paper_passages where passage_id = ? and paper_id != ? and printed"
    return bool(bank.rows(sql, passage_id, paper_id))
