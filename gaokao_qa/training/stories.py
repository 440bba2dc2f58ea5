"""Whole stories, recovered from data sets whose passages have blanks cut into them."""

from gaokao_qa.exam import Passage, Question
from gaokao_qa.readers.cloze.locate import locate


def story_of(question: Question) -> Passage:
    passage, gold = question.passage, question.gold()
    assert passage is not None
    gaps = locate(question) if question.kind == "cloze" and gold else None
    if not (gaps and gold and gaps.asked[-1][1] <= gaps.passage_end):
        return passage
    text, ends = passage.text, passage.word_ends
    for (start, end), filler in reversed(list(zip(gaps.asked, gold[0].split("\n"), strict=False))):
        text = text[:start] + filler + text[end:]
        ends = [at if at <= start else at + len(filler) - (end - start) for at in ends]
    return Passage(passage.id, text, word_ends=ends)
