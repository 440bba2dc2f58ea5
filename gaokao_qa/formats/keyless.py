"""Questions and papers as a student may see them before answering."""

import re

from gaokao_qa.exam import Paper, Question

_BRACKETED = re.compile(r"(?<=[(（])\s*([A-H]{1,8})\s*(?=[)）])")


def without_key(question: Question) -> Question:
    """Built from the fields known to be safe, so that a new field cannot leak by default."""
    return Question(
        id=question.id,
        stem=_stem_without_key(question),
        kind=question.kind,
        number=question.number,
        passage=question.passage,
        options=question.options,
        points=question.points,
        tags=[tag for tag in question.tags if not _gives_away(tag, question)],
        stem_marks=question.stem_marks,
        option_marks=question.option_marks,
        pictures=question.pictures,
        section=question.section,
    )


def without_keys(paper: Paper) -> Paper:
    return Paper(paper.title, paper.passages, [without_key(each) for each in paper.questions])


def _gives_away(tag: str, question: Question) -> bool:
    return tag in question.options or tag in re.split(r"[\n|]", question.answer or "")


def _stem_without_key(question: Question) -> str:
    """Blank a key typed into the stem's answer brackets, keeping the offsets of marks."""
    stem = question.stem
    found = list(_BRACKETED.finditer(stem))
    if len(found) != 1 or found[0][1] != question.answer:
        return stem
    start, end = found[0].span()
    # In mid-sentence and unspaced, it is more likely a unit or a label.
    if found[0][0] == found[0][1] and stem[end + 1 :].strip(" 。.？?"):
        return stem
    return stem[:start] + " " * (end - start) + stem[end:]
