"""Storing a file's questions: merged with their earlier selves, shared with a paper, or new."""

from collections import Counter

from gaokao_qa.bank import attempts, records, storing
from gaokao_qa.bank.connection import LIST, Bank, as_json
from gaokao_qa.bank.merging import Merged, merge, only_fills_gaps
from gaokao_qa.bank.records import Stored
from gaokao_qa.exam import Problem, Question
from gaokao_qa.formats.plain_data import Record
from gaokao_qa.messages import say

_TWINS_TRIED = 5


class QuestionImport:
    def __init__(self, bank: Bank, paper_id: int, questions: list[Question]) -> None:
        self._bank = bank
        self._paper_id = paper_id
        self._questions = questions
        self.counts: Counter[str] = Counter()
        self.problems: list[Problem] = []

    def store(
        self, passage_ids: dict[int, int], pairs: dict[int, int], twins: list[list[int]]
    ) -> list[int]:
        """The bank's id for each question.

        `pairs` are the questions that this paper had before, by position; `twins` are, for each
        question, those of the bank with the same wording and passage.
        """
        incoming = [
            records.record_of(
                self._bank, each, passage_ids[each.passage.id] if each.passage else None
            )
            for each in self._questions
        ]
        stored = records.stored(self._bank, pairs.values())
        ids = {
            position: self._update(position, stored[old_id], incoming[position])
            for position, old_id in sorted(pairs.items())
        }
        ids |= self._share(
            {at: (incoming[at], twins[at]) for at in range(len(incoming)) if at not in pairs}
        )
        new = [position for position in range(len(incoming)) if position not in ids]
        inserted = storing.insert_questions(self._bank, [incoming[position] for position in new])
        ids.update(zip(new, inserted, strict=True))
        self.counts["added"] += len(new)
        return [ids[position] for position in range(len(incoming))]

    def _update(self, position: int, old: Stored, incoming: Record) -> int:
        merged = merge(old, incoming)
        if merged.conflict:
            question = self._questions[position]
            where = say("bank.question", number=question.number or question.id)
            self.problems.append(Problem(where, say("bank.edit_stands")))
        if merged.record != old.record and not only_fills_gaps(old, merged):
            old = self._own_copy(old)
        self._apply(old, merged)
        return old.id

    def _share(self, wanted: dict[int, tuple[Record, list[int]]]) -> dict[int, int]:
        """A question that another paper has already, to the letter, is not stored twice."""
        candidates = list({twin for _, twins in wanted.values() for twin in twins[:_TWINS_TRIED]})
        free = records.stored(
            self._bank,
            self._bank.values(
                f"select id from questions where id in {LIST} and +live and not exists"
                " (select 1 from placements where paper_id = ? and question_id = id)",
                as_json(candidates),
                self._paper_id,
            ),
        )
        shared = {}
        for position, (incoming, twins) in wanted.items():
            for old in [free[twin] for twin in twins[:_TWINS_TRIED] if twin in free]:
                if only_fills_gaps(old, merged := merge(old, incoming)):
                    self._apply(free.pop(old.id), merged)
                    shared[position] = old.id
                    break
        return shared

    def _apply(self, old: Stored, merged: Merged) -> None:
        self.counts["unchanged" if merged.record == old.record else "updated"] += 1
        if (merged.record, merged.original) != (old.record, old.original):
            storing.replace_question(self._bank, old, merged.record, merged.original)

    def _own_copy(self, old: Stored) -> Stored:
        """A change to this file must not reach a paper that came from another file."""
        bank, paper_id = self._bank, self._paper_id
        if not bank.rows(
            "select 1 from placements"
            " where question_id = ? and paper_id != ? and printed_number is not null",
            *(old.id, paper_id),
        ):
            return old
        [copy_id] = storing.insert_questions(bank, [old.record])
        bank.run(
            "insert into identities"
            " select wording, context, ? from identities where question_id = ?",
            *(copy_id, old.id),
        )
        for table in ("placements", "attempts", "session_items"):
            bank.run(
                f"update {table} set question_id = ? where question_id = ? and paper_id = ?",
                *(copy_id, old.id, paper_id),
            )
        moved = "select distinct student_id from attempts where question_id = ?"
        for student_id in bank.values(moved, copy_id):
            attempts.update_card(bank, student_id, old.id)
            attempts.update_card(bank, student_id, copy_id)
        storing.refresh(bank, [old.id])
        return Stored(copy_id, 0, old.record, old.original)
