"""What a text-only format leaves out of a paper."""

from gaokao_qa.exam import Paper
from gaokao_qa.messages import say


def losses(paper: Paper) -> list[str]:
    questions, passages = paper.questions, paper.passages
    pictures = sum(len(each.pictures) + len(each.answer_pictures) for each in questions)
    pictures += sum(len(each.pictures) for each in passages)
    marked = any(each.stem_marks or each.option_marks for each in questions)
    notes = [say("import.pictures_left_out", count=pictures)] if pictures else []
    if marked or any(each.marks for each in passages):
        notes.append(say("import.marks_left_out"))
    return notes
