"""Ask a reader how much worse than the author's word other words fit its place."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from gaokao_qa.exam import Answer, Passage, Question
from gaokao_qa.text.sentences import Span

# A question has at most 26 options, and the key takes two.
MAX_RIVALS = 24
# More characters on each side than a reader looks at.
_REACH = 160
_LEAST_SCORE = 2e-5


class Reader(Protocol):
    def answer(self, questions: Iterable[Question]) -> Iterator[Answer]: ...


@dataclass(frozen=True)
class Trial:
    place: Span
    rivals: Sequence[str]


def margins(
    reader: Reader, text: str, trials: Sequence[Trial], hidden: Sequence[Span] = ()
) -> Iterator[dict[str, float]]:
    """For each trial, the log odds of the author's word against each rival.

    The words at `hidden` are blanks too, as they will be for the student. A place that the reader
    declines, such as one amid English, has none.
    """
    answers = reader.answer([_question(text, trial, hidden) for trial in trials])
    for answer, trial in zip(answers, trials, strict=True):
        if not answer.scores:
            yield {}
            continue
        # The best option's score is calibrated and the rest keep their ratios, so the key is
        # offered twice and measured by its second copy.
        key, *others = (math.log(max(score, _LEAST_SCORE)) for score in answer.scores[1:])
        yield {word: key - score for word, score in zip(trial.rivals, others, strict=True)}


def _question(text: str, trial: Trial, hidden: Sequence[Span]) -> Question:
    start, end = trial.place
    low, high = max(0, start - _REACH), end + _REACH
    excerpt = text[low:high]
    for first, last in sorted({trial.place, *hidden}, reverse=True):
        if low <= first and last <= high:
            blank = "___999___" if first == start else "______"
            excerpt = excerpt[: first - low] + blank + excerpt[last - low :]
    options = [text[start:end]] * 2 + list(trial.rivals)
    return Question(str(start), "第999空应填", "choice", "999", Passage(1, excerpt), options)
