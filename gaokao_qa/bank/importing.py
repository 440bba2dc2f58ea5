"""Putting a paper into the bank, in one transaction, however often it is imported."""

import time
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from gaokao_qa.bank import identity, matching, records, storing, trash
from gaokao_qa.bank.connection import LIST, Bank, as_json
from gaokao_qa.bank.identity import Identity
from gaokao_qa.bank.importing_passages import import_passages
from gaokao_qa.bank.importing_questions import QuestionImport
from gaokao_qa.bank.preview import apply_preview_edits
from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Paper, Problem
from gaokao_qa.messages import say


@dataclass
class Imported:
    paper_id: int
    title: str
    is_new: bool
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    removed: int = 0
    # What the bank has to say; the importer's own problems stay with the paper.
    problems: list[Problem] = field(default_factory=list)
    # The bank's id for each question, by the id it had in the file.
    question_ids: dict[str, int] = field(default_factory=dict)

    def summary(self) -> str:
        counts = {
            name: getattr(self, name) for name in ("added", "updated", "unchanged", "removed")
        }
        parts = [say(f"bank.{name}", count=count) for name, count in counts.items() if count]
        return say(
            "bank.imported" if self.is_new else "bank.imported_again",
            title=self.title,
            id=self.paper_id,
            counts=say("bank.comma").join(parts) or say("bank.no_questions"),
        )


def add_paper(
    bank: Bank, paper: Paper, source: Path | None = None, as_read: Paper | None = None
) -> Imported:
    """Add `paper`, or bring the bank's copy of it up to date.

    If `paper` was edited after it was read, `as_read` is the unedited one. The differences then
    count as the teacher's edits, and outlast the next import of the same file.
    """
    with bank.writing():
        imported, passage_ids = _add(
            bank, as_read or paper, source_name(source) if source else None
        )
        if as_read is not None and as_read != paper:
            apply_preview_edits(
                bank, imported.paper_id, as_read, paper, imported.question_ids, passage_ids
            )
        if paper.evidence:
            from gaokao_qa.bank import evidence

            evidence.receive(bank, as_read or paper, imported.question_ids)
        imported.title = bank.value("select title from papers where id = ?", imported.paper_id)
    return imported


def source_name(path: Path) -> str:
    """A path as the bank stores it. One unpacked from a GBK archive may not be valid text."""
    return str(path.resolve()).encode("utf-8", "replace").decode("utf-8")


def _add(bank: Bank, paper: Paper, source: str | None) -> tuple[Imported, dict[int, int]]:
    broken = [each for each in paper.questions if each.error]
    paper = replace(paper, questions=[each for each in paper.questions if not each.error])
    if not paper.questions and not paper.passages:
        raise GaokaoError("bank.empty_paper", title=paper.title)
    context_of = cache(identity.context_of)
    identities = [
        Identity(
            identity.wording_of(each.stem, each.options),
            context_of(each.passage.text if each.passage else None),
        )
        for each in paper.questions
    ]
    owners = identity.owners(bank, identities)
    known = list({question_id for ids in owners.values() for question_id in ids})
    match = matching.find_paper(bank, paper, source, identities, known)
    paper_id = _store_heading(bank, paper, source, match)
    passage_ids, problems = import_passages(bank, paper_id, paper)

    questions = QuestionImport(bank, paper_id, paper.questions)
    ids = questions.store(
        passage_ids, match.pairs if match else {}, [owners.get(each, []) for each in identities]
    )
    identity.remember(bank, zip(identities, ids, strict=True))
    _place(bank, paper_id, paper, ids)
    removed, kept = _drop_missing(bank, paper_id, ids)
    storing.refresh(bank, ids, [paper_id])

    problems += questions.problems + kept + _still_deleted(bank, paper_id, ids)
    problems += [Problem(each.id, say("bank.broken_record", cause=each.error)) for each in broken]
    imported = Imported(
        paper_id,
        paper.title,
        is_new=match is None,
        added=questions.counts["added"],
        updated=questions.counts["updated"],
        unchanged=questions.counts["unchanged"],
        removed=removed,
        problems=problems,
        question_ids=dict(zip((each.id for each in paper.questions), ids, strict=True)),
    )
    return imported, passage_ids


def _store_heading(
    bank: Bank, paper: Paper, source: str | None, match: matching.Match | None
) -> int:
    title = paper.title.strip() or say("bank.untitled")
    if match is None:
        return bank.insert(
            "papers",
            title=title,
            printed_title=paper.title,
            source=source,
            dataset=paper.dataset,
            created=time.time(),
        )
    row = bank.row("select * from papers where id = ?", match.paper_id)
    # A copy or an export of the paper's file does not take that file's place.
    if row["printed_title"] is not None and (row["source"] == source or matching.has_moved(row)):
        renamed = row["title"] != (row["printed_title"].strip() or say("bank.untitled"))
        bank.update("papers", row["id"], source=source or row["source"])
        if paper.title.strip() and title != row["title"]:
            kept = row["title"] if renamed else title
            bank.update("papers", row["id"], title=kept, printed_title=paper.title)
    if row["deleted"]:
        trash.undo(bank, row["deleted"])
    return row["id"]


def _place(bank: Bank, paper_id: int, paper: Paper, ids: list[int]) -> None:
    """A number that the teacher changed stays, and so does a question that the teacher deleted."""
    bank.run_many(
        """insert into placements values (?1, ?2, ?3, ?4, ?4, ?5, ?6, null)
        on conflict (paper_id, question_id) do update set
            position = ?3,
            number = iif(number is printed_number and ?4 != '', ?4, number),
            printed_number = iif(?4 in ('', number), printed_number, ?4),
            label = ?5,
            section = iif(?6 = '', section, ?6),
            deleted = (select id from deletions where id = deleted and kind != 'import')""",
        [
            (paper_id, question_id, position, each.number, each.id, each.section)
            for position, (each, question_id) in enumerate(zip(paper.questions, ids, strict=True))
        ],
    )


def _still_deleted(bank: Bank, paper_id: int, ids: list[int]) -> list[Problem]:
    numbers = bank.values(
        "select number from placements where paper_id = ? and +deleted is not null"
        f" and question_id in {LIST} order by position",
        *(paper_id, as_json(ids)),
    )
    where = say("bank.question", number=", ".join(numbers[:10]) + "…" * (len(numbers) > 10))
    return [Problem(where, say("bank.still_deleted"))] if numbers else []


def _drop_missing(bank: Bank, paper_id: int, ids: list[int]) -> tuple[int, list[Problem]]:
    """What has left the file leaves the paper, unless someone's work hangs on it."""
    rows = bank.rows(
        "select question_id, number, printed_number, deleted,"
        " exists (select 1 from attempts where question_id = placements.question_id) as answered"
        f" from placements where paper_id = ? and question_id not in {LIST} order by position",
        paper_id,
        as_json(ids),
    )
    stored = records.stored(bank, [row["question_id"] for row in rows])
    dropped, kept = [], []
    for position, row in enumerate(rows, len(ids)):
        old = stored[row["question_id"]]
        if row["deleted"] or row["printed_number"] is None:
            continue
        if row["answered"] or old.record != old.original:
            kept.append(Problem(say("bank.question", number=row["number"]), say("bank.kept")))
            bank.run(
                "update placements set position = ? where paper_id = ? and question_id = ?",
                *(position, paper_id, old.id),
            )
        else:
            dropped.append(old.id)
    if dropped:
        trash.delete_questions(bank, dropped, paper_id, kind="import")
    return len(dropped), kept
