"""Readers turn a question into an answer. Models load on first need, never on import."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property, partial
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gaokao_qa.errors import GaokaoError, model_errors
from gaokao_qa.exam import Answer, Paper, Passage, Question
from gaokao_qa.formats.choice_keys import unlettered
from gaokao_qa.messages import say
from gaokao_qa.readers import routing
from gaokao_qa.readers.catalogue import KINDS, WORD_READERS, open_reader

if TYPE_CHECKING:
    from gaokao_models.trained import Trained

# Enough questions to fill the cores with even batches, few enough to stream.
_AT_ONCE = 48
_EXTRACTIVE = ("cmrc2018", "squad", "squad2", "dureader", "dureader-checklist", "cmrc2017-user")


class Readers:
    """Answers each question with the reader that suits it, or says why none does.

    `weights` is a folder that `train` wrote, which replaces the shipped reader of its kind, and
    `encoder` a local copy of the pretrained encoder. `reader` chooses the word-cloze reader.
    `thorough` reads every window of a passage. `db` is the bank that holds a teacher's history
    notes, by default the user's own. `progress` is called often while a reader is being
    prepared, with a message; an exception that it raises cancels the preparation.
    """

    def __init__(
        self,
        weights: Path | str | None = None,
        *,
        reader: str = WORD_READERS[0],
        encoder: Path | str | None = None,
        thorough: bool = False,
        db: Path | None = None,
        progress: Callable[[str], object] | None = None,
    ) -> None:
        self._weights = Path(weights) if weights else None
        self._shipped = {kind: kind for kind in KINDS} | {"word": reader}
        self._encoder = Path(encoder) if encoder else None
        self._thorough, self._db = thorough, db
        self._progress = progress
        self._loaded: dict[str, Any] = {}

    def ask(self, passage: str, question: str, options: Iterable[str] = ()) -> Answer:
        if not question.strip():
            raise GaokaoError("datasets.empty_question")
        asked = Question("1", question, passage=Passage(1, passage), options=unlettered([*options]))
        return next(self.answer([asked]))

    def answer(
        self,
        questions: Iterable[Question],
        *,
        known_extractive: bool = False,
        history: bool = False,
        start: int = 0,
    ) -> Iterator[Answer]:
        """One answer a question from `start` on, in order, computed as they are taken.

        `known_extractive` and `history` say what the questions are, whatever their wording.
        """
        questions = list(questions)
        subject = history or routing.paper_is_history(questions)
        for group in _groups(questions[start:]):
            routes = ["" if q.error else routing.route(q, known_extractive, subject) for q in group]
            found = {
                kind: iter(self.reader(kind).answer(own))
                for kind in KINDS
                if (own := [q for q, route in zip(group, routes, strict=True) if route == kind])
            }
            for question, route in zip(group, routes, strict=True):
                yield next(found[route]) if route in found else _declined(question, route)

    def answer_paper(self, paper: Paper, start: int = 0) -> Iterator[Answer]:
        """From question `start` on. A span data set's questions are read whatever their wording."""
        questions = paper.questions
        if paper.dataset not in (None, "choice"):
            # Routing takes a number as the sign of a printed paper.
            questions = [replace(question, number="") for question in questions]
        answers = self.answer(questions, known_extractive=paper.dataset in _EXTRACTIVE, start=start)
        if paper.dataset == "cmrc2017-user":
            from gaokao_qa.readers.span.one_word import one_word

            return map(one_word, questions[start:], answers)
        return answers

    def prepare(self, to: Path | None = None, source: Path | None = None) -> None:
        """Download and export the readers (with `weights`, that one), so as to need no network.

        They are also copied `to` a folder, which another computer can give as its `source`.
        """
        from gaokao_models.carrying import carry_in, carry_out
        from gaokao_models.prepared import prepare_all
        from gaokao_models.trained import SHIPPED

        names = dict.fromkeys([*self._shipped.values(), *WORD_READERS])
        wanted = [self._own] if self._own else [_open(SHIPPED / name) for name in names]
        with model_errors():
            if source:
                carry_in(wanted, source)
            prepare_all(wanted, self._encoder, self._report)
            if to:
                carry_out(wanted, to)

    def identity(self) -> str:
        """Differs whenever the same question could get another answer."""
        from gaokao_qa.knowledge.opening import graph_identity

        used = [self._trained(kind) for kind in KINDS]
        return repr(
            [
                self._thorough,
                graph_identity(self._db),
                *((each.digest, each.config) for each in used),
            ]
        )

    def reader(self, kind: str) -> Any:
        """The loaded reader for one of `KINDS`."""
        if kind not in self._loaded:
            from gaokao_models.runtime import Runtime

            trained = self._trained(kind)
            with model_errors():
                runtime = Runtime.prepared(trained, self._encoder, self._report)
            span = self._span_for(trained) if "span" in KINDS[kind].takes else None
            self._loaded[kind] = open_reader(
                trained, runtime, thorough=self._thorough, db=self._db, span=span
            )
        return self._loaded[kind]

    def _span_for(self, trained: "Trained") -> Callable[[], Any] | None:
        """Weights for another encoder do not bring in the shipped one just to pinpoint facts."""
        digests = {each.config["encoder_digest"] for each in (trained, self._trained("span"))}
        return partial(self.reader, "span") if len(digests) == 1 else None

    @cached_property
    def _own(self) -> "Trained | None":
        return _open(self._weights) if self._weights else None

    def _trained(self, kind: str) -> "Trained":
        from gaokao_models.trained import SHIPPED

        if self._own and self._own.config["kind"] == kind:
            return self._own
        return _open(SHIPPED / self._shipped[kind])

    def _report(self, stage: str) -> None:
        if self._progress:
            self._progress(say(f"readers.{stage}"))


def _open(folder: Path) -> "Trained":
    from gaokao_models.trained import Trained

    with model_errors():
        return Trained.open(folder)


def _groups(questions: Iterable[Question]) -> Iterator[list[Question]]:
    """Questions that share their options stay together, to be assigned jointly."""
    group: list[Question] = []
    for _, run in groupby(
        questions, lambda q: routing.shared_options(q) if q.options else object()
    ):
        group += run
        if len(group) >= _AT_ONCE:
            yield group
            group = []
    if group:
        yield group


def _declined(question: Question, reason: str) -> Answer:
    if question.error:
        return Answer(question.id, None, error=question.error)
    limits = {"characters": routing.MAX_PASSAGE_CHARACTERS, "blanks": routing.MAX_BLANKS}
    return Answer(question.id, None, skipped=say(f"readers.{reason}", **limits))
