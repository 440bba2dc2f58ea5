"""Writing questions and passages, and keeping what is derived from them up to date."""

from collections.abc import Iterable
from functools import partial

from gaokao_qa.bank import attempts, identity, index, records
from gaokao_qa.bank.connection import LIST, Bank, as_json
from gaokao_qa.bank.records import Stored
from gaokao_qa.exam import Passage
from gaokao_qa.formats import plain_data
from gaokao_qa.formats.plain_data import Record

# A paper's passages: those of its questions, and those listed for it unless their questions
# have all been deleted. Takes the paper's id as ?1.
PAPER_PASSAGES = """
with asked as (
    select passage_id, min(deleted is not null) as gone, min(position) as position
    from placements join questions on questions.id = question_id
    where paper_id = ?1 and passage_id is not null group by passage_id
)
select passage_id from (
    select passage_id, 0 as part, position from paper_passages
    where paper_id = ?1 and passage_id not in (select passage_id from asked where gone)
    union all
    select passage_id, 1, position from asked where not gone
    and passage_id not in (select passage_id from paper_passages where paper_id = ?1)
) order by part, position
"""


def insert_questions(bank: Bank, new: list[Record]) -> list[int]:
    ids = [bank.insert("questions", **records.columns_of(record)) for record in new]
    texts = ((each, 0, _texts(record)) for each, record in zip(ids, new, strict=True))
    index.add_texts(bank, "question_index", texts)
    return ids


def replace_question(bank: Bank, old: Stored, record: Record, original: Record) -> int:
    """Returns how many attempts changed their mark. Call `refresh` afterwards."""
    revision = old.revision + (_texts(record) != _texts(old.record))
    bank.update(
        "questions",
        old.id,
        revision=revision,
        original=None if original == record else as_json(original),
        **records.columns_of(record),
    )
    if revision != old.revision:
        index.add_texts(bank, "question_index", [(old.id, revision, _texts(record))])
    if _differ(old.record, record, "stem", "options", "passage_id"):
        _remember(bank, [old.id])
    if not _differ(old.record, record, "stem", "options", "kind", "answer", "references"):
        return 0
    attempts.follow_options(bank, old.id, old.record["options"], record["options"])
    return attempts.regrade(bank, old.id)


def passage_digest(passage: Passage) -> str:
    return identity.digest(plain_data.passage_record(passage, plain_data.picture_name))


def insert_passage(bank: Bank, passage: Passage) -> int:
    columns = _passage_columns(bank, passage)
    passage_id = bank.insert("passages", digest=passage_digest(passage), **columns)
    index.add_texts(bank, "passage_index", [(passage_id, 0, [passage.title, passage.text])])
    return passage_id


def replace_passage(bank: Bank, passage_id: int, passage: Passage, *, edited: bool) -> None:
    """A teacher's edit leaves the digest, by which the file's version finds this row again."""
    row = bank.row("select revision, digest from passages where id = ?", passage_id)
    revision = row["revision"] + 1
    bank.update(
        "passages",
        passage_id,
        revision=revision,
        edited=edited,
        digest=row["digest"] if edited else passage_digest(passage),
        **_passage_columns(bank, passage),
    )
    index.add_texts(bank, "passage_index", [(passage_id, revision, [passage.title, passage.text])])
    _remember(bank, bank.values("select id from questions where passage_id = ?", passage_id))


def refresh(bank: Bank, question_ids: Iterable[int], paper_ids: Iterable[int] = ()) -> None:
    """Work out again which of these questions are live, their tags, and their papers' counts."""
    ids = as_json(list(question_ids))
    bank.run(
        f"update questions set live = not live where id in {LIST}"
        " and live != exists (select 1 from live_placements where question_id = questions.id)",
        ids,
    )
    bank.run(f"delete from tags where question_id in {LIST}", ids)
    bank.run(
        "insert or ignore into tags select tag.value, questions.id"
        f" from questions, json_each(questions.tags) as tag where questions.id in {LIST} and +live",
        ids,
    )
    holders = bank.values(
        f"select distinct paper_id from placements where question_id in {LIST}", ids
    )
    for paper_id in {*paper_ids, *holders}:
        total, keyed = bank.row(
            "select count(*), count(answer) from placements join questions on id = question_id"
            " where paper_id = ? and deleted is null",
            paper_id,
        )
        bank.update(
            "papers",
            paper_id,
            question_count=total,
            keyless_count=total - keyed,
            passage_count=len(bank.values(PAPER_PASSAGES, paper_id)),
        )


def _remember(bank: Bank, question_ids: list[int]) -> None:
    known = [
        (
            identity.Identity(
                identity.wording_of(question.stem, question.options),
                identity.context_of(question.passage.text if question.passage else None),
            ),
            question_id,
        )
        for question_id, question in records.questions(bank, question_ids).items()
    ]
    identity.remember(bank, known)


def _passage_columns(bank: Bank, passage: Passage) -> Record:
    record = plain_data.passage_record(passage, partial(records.keep_picture, bank))
    return record | {name: as_json(record[name]) for name in ("marks", "pictures")}


def _texts(record: Record) -> list[str]:
    key = "" if record["options"] or record["kind"] == "true_false" else record["answer"] or ""
    return [record["stem"], *record["options"], key, record["explanation"], *record["tags"]]


def _differ(old: Record, new: Record, *names: str) -> bool:
    return any(old[name] != new[name] for name in names)
