"""What a teacher changed between reading a file and saving it, applied as ordinary edits."""

from dataclasses import fields, replace

from gaokao_qa.bank import browse, editing, storing, trash
from gaokao_qa.bank.connection import Bank
from gaokao_qa.exam import Paper, Question


def apply_preview_edits(
    bank: Bank,
    paper_id: int,
    as_read: Paper,
    edited: Paper,
    question_ids: dict[str, int],
    passage_ids: dict[int, int],
) -> None:
    """The id maps lead from the file's questions and passages to the bank's, and are extended."""
    if edited.title != as_read.title:
        editing.rename_paper(bank, paper_id, edited.title)
    _apply_to_passages(bank, paper_id, as_read, edited, passage_ids)

    def in_bank(question: Question) -> Question:
        passage = question.passage
        return replace(question, passage=passage and replace(passage, id=passage_ids[passage.id]))

    read = {each.id: in_bank(each) for each in as_read.questions if each.id in question_ids}
    for question in (in_bank(each) for each in edited.questions if not each.error):
        if (before := read.pop(question.id, None)) is None:
            question_ids[question.id] = editing.add_question(bank, paper_id, question)
        elif before != question:
            changes = {
                each.name: getattr(question, each.name)
                for each in fields(Question)
                if getattr(question, each.name) != getattr(before, each.name)
            }
            current = browse.entry(bank, question_ids[question.id], paper_id)
            editing.update_question(
                bank, current.id, replace(current.question, **changes), paper_id
            )
    if read:
        trash.delete_questions(bank, [question_ids.pop(file_id) for file_id in read], paper_id)
    bank.run_many(
        "update placements set position = ? where paper_id = ? and question_id = ?",
        [
            (position, paper_id, question_ids[each.id])
            for position, each in enumerate(edited.questions)
            if not each.error
        ],
    )


def _apply_to_passages(
    bank: Bank, paper_id: int, as_read: Paper, edited: Paper, passage_ids: dict[int, int]
) -> None:
    read = {each.id: each for each in as_read.passages}
    now = {each.passage.id: each.passage for each in edited.questions if each.passage}
    now |= {each.id: each for each in edited.passages}
    for passage in now.values():
        if passage.id not in passage_ids:
            passage_ids[passage.id] = editing.list_passage(bank, paper_id, passage)
        elif passage != read.get(passage.id, passage):
            storing.replace_passage(bank, passage_ids[passage.id], passage, edited=True)
    for file_id in read.keys() - now.keys():
        bank.run(
            "delete from paper_passages where paper_id = ? and passage_id = ?",
            *(paper_id, passage_ids[file_id]),
        )
    storing.refresh(bank, [], [paper_id])
