"""Readers turn a question into an answer. Models load on first need, never on import."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from gaokao_qa.errors import GaokaoError, model_errors
from gaokao_qa.exam import Answer, Paper, Passage, Question
from gaokao_qa.messages import say
from gaokao_qa.readers.routing import unsuited_reason

if TYPE_CHECKING:
    from gaokao_models.trained import Trained
    from gaokao_qa.readers.span.reader import SpanReader

# Enough questions to fill the cores with even batches, few enough to stream.
_AT_ONCE = 48


class Readers:
    """Answers each question with the reader that suits it, or says why none does.

    `weights` is a folder that `train` wrote, and `encoder` a local copy of the pretrained encoder.
    `thorough` reads every window of a passage. `progress` is called often while a reader is being
    prepared, with a message; an exception that it raises cancels the preparation.
    """

    def __init__(
        self,
        weights: Path | str | None = None,
        *,
        encoder: Path | str | None = None,
        thorough: bool = False,
        progress: Callable[[str], object] | None = None,
    ) -> None:
        self._weights = Path(weights) if weights else None
        self._encoder = Path(encoder) if encoder else None
        self._thorough = thorough
        self._progress = progress

    def ask(self, passage: str, question: str, options: Iterable[str] = ()) -> Answer:
        if not question.strip():
            raise GaokaoError("datasets.empty_question")
        asked = Question("1", question, passage=Passage(1, passage), options=list(options))
        return next(self.answer([asked]))

    def answer(
        self, questions: Iterable[Question], *, known_extractive: bool = False
    ) -> Iterator[Answer]:
        """One answer a question, in order, computed as they are taken."""
        waiting = iter(questions)
        while group := list(islice(waiting, _AT_ONCE)):
            declined = [_declined(question, known_extractive) for question in group]
            suited = [q for q, answer in zip(group, declined, strict=True) if answer is None]
            found = iter(self._span.answer(suited) if suited else ())
            yield from (answer or next(found) for answer in declined)

    def answer_paper(self, paper: Paper, start: int = 0) -> Iterator[Answer]:
        """From question `start` on. A span data set's questions are read whatever their wording."""
        extractive = paper.dataset not in (None, "jsonl")
        return self.answer(paper.questions[start:], known_extractive=extractive)

    def prepare(self) -> None:
        """Download, export and check every reader, so that answering needs no network."""
        self._span  # noqa: B018

    def identity(self) -> str:
        """Differs whenever the same question could get another answer."""
        return repr((self._trained.digest, self._trained.config, self._thorough))

    @cached_property
    def _trained(self) -> "Trained":
        from gaokao_models.trained import SHIPPED, Trained

        with model_errors():
            return Trained.open(self._weights or SHIPPED / "span")

    @cached_property
    def _span(self) -> "SpanReader":
        from gaokao_models.runtime import Runtime
        from gaokao_qa.readers.span.reader import SpanReader

        with model_errors():
            runtime = Runtime.prepared(self._trained, self._encoder, self._report)
        try:
            return SpanReader(self._trained, runtime, self._thorough)
        except TypeError:
            raise GaokaoError("models.weights_damaged", path=self._trained.folder) from None

    def _report(self, stage: str) -> None:
        if self._progress:
            self._progress(say(f"readers.{stage}"))


def _declined(question: Question, known_extractive: bool) -> Answer | None:
    if question.error:
        return Answer(question.id, None, error=question.error)
    reason = unsuited_reason(question, known_extractive)
    return Answer(question.id, None, skipped=reason) if reason else None
