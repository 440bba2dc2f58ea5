"""CMRC 2017, PD and CFT: numbered lines of a story, then its query.

1 ||| a sentence, in words split by spaces or not
<qid_7> ||| the query            (CMRC 2017, whose answers are in a key file)
9 ||| the query ||| the answer   (PD and CFT)
"""

import re
from collections.abc import Iterator
from itertools import accumulate

from gaokao_qa.exam import Paper, Question
from gaokao_qa.formats.records import PaperBuilder
from gaokao_qa.messages import say
from gaokao_qa.text.blanks import find_blanks

_LINE = re.compile(r"\s*(<qid_\w+>|\d+)\s*\|\|\|(.*)", re.IGNORECASE)
Line = tuple[int, str, str]


def is_word_cloze(text: str) -> bool:
    """A title may stand above the first line."""
    return any(map(_LINE.match, text.lstrip()[:2000].splitlines()[:4]))


def parse_word_cloze(text: str, name: str) -> Paper:
    records = list(_records(text))
    with_ids = any(not lines[-1][1].isdigit() for lines in records)
    # The natural-question track shares the layout.
    natural = with_ids and 2 * sum(bool(find_blanks(r[-1][2])) for r in records) < len(records)
    natural = natural and any(re.search("[?？]", lines[-1][2]) for lines in records)
    builder = PaperBuilder(name, "cmrc2017-user" if natural else "cmrc2017" if with_ids else "cft")
    for *story, (number, label, last) in records:
        identifier, place = (
            "" if label.isdigit() else label.lower(),
            say("datasets.line", number=number),
        )
        query, _, answer = last.partition("|||")
        if not story:
            builder.add_broken(place, say("datasets.no_story"), identifier)
        elif with_ids and not identifier:
            builder.add_broken(place, say("datasets.no_query"))
        elif not (natural or find_blanks(query)):
            builder.add_broken(place, say("datasets.no_blank"), identifier)
        else:
            sentences = [sentence.strip() for *_, sentence in story]
            segmented = sum(s.count(" ") for s in sentences) * 5 > sum(map(len, sentences))
            words = [word for sentence in sentences for word in _words(sentence, segmented)]
            passage = builder.passage("".join(words))
            passage.word_ends = list(accumulate(map(len, words))) if segmented else []
            stem = "".join(_words(query.strip(), segmented))
            question = Question(identifier, stem, "open" if natural else "cloze", passage=passage)
            if answer := "".join(answer.split()):
                question.answer, question.references = answer, [answer]
            builder.append(question)
    return builder.finish()


def parse_key(text: str) -> dict[str, list[str]]:
    matches = filter(None, map(_LINE.match, text.splitlines()))
    return {match[1].lower(): ["".join(match[2].split())] for match in matches}


def _words(sentence: str, segmented: bool) -> list[str]:
    return sentence.split() if segmented else [sentence]


def _records(text: str) -> Iterator[list[Line]]:
    """A record ends at its query, or where the numbering starts again."""
    lines: list[Line] = []
    for number, line in enumerate(text.splitlines(), 1):
        if not (match := _LINE.match(line)):
            if lines and line.strip():
                lines[-1] = (*lines[-1][:2], f"{lines[-1][2]} {line}")
            continue
        if lines and match[1] == "1":
            yield lines
            lines = []
        lines.append((number, match[1], match[2]))
        if not match[1].isdigit() or "|||" in match[2]:
            yield lines
            lines = []
    if lines:
        yield lines
