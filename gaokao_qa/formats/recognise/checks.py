"""What a teacher should look at again: numbering, counts, missing keys and lost pictures."""

import re
from collections import Counter
from itertools import groupby, pairwise

from gaokao_qa.exam import PICTURE, Paper, Question
from gaokao_qa.formats.recognise.drafts import Draft, Problems, excerpt
from gaokao_qa.formats.recognise.tokens import Token
from gaokao_qa.formats.recognise.vocabulary import narrow
from gaokao_qa.messages import say

_CLAIMED = re.compile(r"(?:共|包括|有|大题,) ?(\d+) ?(?:[道个]?小题|道?题)")


def check_numbering(drafts: list[Draft], problems: Problems) -> None:
    if not any(draft.is_numbered for draft in drafts):
        return
    for previous, draft in pairwise(drafts):
        expected = previous.value + 1
        if not (previous.value and draft.value):
            continue
        if not draft.is_numbered and previous.is_numbered and previous.headings == draft.headings:
            problems.about(draft.number, "unnumbered")
        elif draft.value == expected:
            continue
        elif draft.value > expected:
            missing = expected if draft.value == expected + 1 else f"{expected}–{draft.value - 1}"
            problems.about(draft.number, "gap", missing=missing)
        elif draft.value != 1 and previous.is_numbered:
            problems.about(draft.number, "out_of_order", previous=previous.number)


def check_counts(drafts: list[Draft], top: list[Token], problems: Problems) -> None:
    """Compare with the numbers of questions that the paper and its headings claim."""
    for token in top:
        claim = _CLAIMED.search(token.text) if "试卷" in token.text else None
        if claim and int(claim[1]) != len(drafts) and "部分" not in token.text[claim.end() :]:
            problems.at(say("import.whole"), "count", claimed=claim[1], found=len(drafts))
            break
    for heading, found in Counter(each for draft in drafts for each in draft.headings).items():
        claims = _CLAIMED.findall(narrow(heading.text))
        if len(claims) == 1 and int(claims[0]) != found:
            problems.at(excerpt(heading.text), "count", claimed=claims[0], found=found)


def check_keys(questions: list[tuple[Draft, Question]], problems: Problems) -> None:
    """A paper may have no keys at all; one that has some should have the rest."""
    if not any(question.answer for _, question in questions):
        return
    answered = [bool(q.answer) for _, q in questions if q.kind == "open"]
    answers_open = sum(answered) * 2 > len(answered)

    def lacks_key(pair: tuple[Draft, Question]) -> bool:
        draft, question = pair
        excused = not answers_open or draft.answer or draft.is_essay
        return not question.answer and not (question.kind == "open" and excused)

    for keyless, each in groupby(questions, lacks_key):
        if keyless:
            first, *rest = (question for _, question in each)
            where = f"{first.number}–{rest[-1].number}" if rest else first.number
            problems.about(where, "no_key")


def check_pictures(paper: Paper, problems: Problems) -> None:
    for question in paper.questions:
        if "".join([question.stem, *question.options]).count(PICTURE) > len(question.pictures):
            problems.about(question.number, "lost_picture")
    for passage in paper.passages:
        if passage.text.count(PICTURE) > len(passage.pictures):
            problems.at(excerpt(passage.text), "lost_picture")
