"""An exercise that can still be changed, and the ordinary paper that it stands for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from string import ascii_uppercase

from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Mark, Paper, Passage, Problem, Question
from gaokao_qa.messages import say
from gaokao_qa.text.blanks import find_blanks
from gaokao_qa.text.fold import fold
from gaokao_qa.text.sentences import Span, evidence_span, sentence_spans

_QUOTED = 40


@dataclass(frozen=True)
class Gap:
    """`place` is in the passage as it was given, and `options[key]` is the word there."""

    place: Span
    options: tuple[str, ...]
    key: int
    # Other distractors that passed the same checks.
    spares: tuple[str, ...] = ()
    # The teacher's own, in place of the quoted sentence.
    explanation: str = ""

    @property
    def word(self) -> str:
        return self.options[self.key]

    @property
    def letter(self) -> str:
        return ascii_uppercase[self.key]

    def with_options(self, options: Sequence[str]) -> "Gap":
        options = tuple(option.strip() for option in options)
        if not all(options):
            raise GaokaoError("exercises.empty_option")
        if len(set(map(fold, options))) < len(options):
            raise GaokaoError("exercises.same_options")
        spares = tuple(word for word in self.spares if word not in options)
        return replace(self, options=options, spares=spares)

    def with_spare(self, index: int) -> "Gap":
        """The next spare in place of a distractor, which goes to the back of the spares."""
        if not self.spares:
            raise GaokaoError("exercises.no_spares")
        options = (*self.options[:index], self.spares[0], *self.options[index + 1 :])
        return replace(self, options=options, spares=(*self.spares[1:], self.options[index]))


@dataclass(frozen=True)
class Exercise:
    title: str
    source: Passage
    # In the passage's order.
    gaps: tuple[Gap, ...]
    problems: tuple[Problem, ...] = ()

    def put(self, old: Gap, new: Gap | None) -> "Exercise":
        """Replace a gap, or with None give its word back to the passage."""
        gaps = tuple(kept for gap in self.gaps if (kept := new if gap == old else gap))
        if not gaps:
            raise GaokaoError("exercises.last_blank")
        return replace(self, gaps=gaps)

    def paper(self) -> Paper:
        """Numbers go on from those of any blanks that the passage came with."""
        source, text, places = self.source, "", []
        labels = [int(each.label) for each in find_blanks(source.text) if each.label.isdecimal()]
        numbers = [str(max(labels, default=0) + n) for n in range(1, len(self.gaps) + 1)]
        done = 0
        for number, gap in zip(numbers, self.gaps, strict=True):
            text += source.text[done : gap.place[0]]
            blank, done = f"___{number}___", gap.place[1]
            places.append((len(text), len(text) + len(blank)))
            text += blank
        text += source.text[done:]

        def moved(offset: int) -> int:
            shifts = zip(self.gaps, places, strict=True)
            passed = [new[1] - gap.place[1] for gap, new in shifts if gap.place[0] < offset]
            return offset + (passed[-1] if passed else 0)

        marks = [Mark(moved(mark.start), moved(mark.end), mark.style) for mark in source.marks]
        passage = Passage(1, text, source.title, marks, source.pictures)
        questions = [
            # Like a printed paper's own labels, these are Chinese in either interface language.
            Question(
                number,
                f"第{number}空应填（　　）",
                "choice",
                number,
                passage,
                list(gap.options),
                gap.letter,
                gap.explanation or f"原文用“{gap.word}”：{self.sentence(gap, gap.word)}",
            )
            for number, gap in zip(numbers, self.gaps, strict=True)
        ]
        return Paper(self.title, [passage], questions, list(self.problems))

    def sentence(self, gap: Gap, filler: str) -> str:
        """The gap's sentence with `filler` in it. It gives away no other gap's word."""
        text, (start, end) = self.source.text, gap.place
        first, last = evidence_span(gap.place, sentence_spans(text))
        low, high = max(first, start - _QUOTED), min(last, end + _QUOTED)
        quoted = f"{'……' * (low > first)}{text[low:start]}\0{text[end:high]}{'……' * (high < last)}"
        for other in self.gaps:
            quoted = quoted if other == gap else quoted.replace(other.word, "……")
        return quoted.replace("\0", filler)


def note(message: str) -> Problem:
    return Problem(say("exercises.whole"), message)
