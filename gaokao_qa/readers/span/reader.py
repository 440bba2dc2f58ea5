"""Read the likeliest sentences first, and widen only while unsure."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import islice

from gaokao_models.runtime import Runtime
from gaokao_models.trained import Trained
from gaokao_qa.exam import Answer, Evidence, Question
from gaokao_qa.readers.selection import Pieces, best_first
from gaokao_qa.readers.span.inputs import Query
from gaokao_qa.readers.span.pointer import point
from gaokao_qa.readers.span.verifier import Reading, Verifier
from gaokao_qa.text.sentences import evidence_span

# Windows in one call to the runtime, which bounds memory on long passages.
_WINDOWS_AT_ONCE = 64


@dataclass(frozen=True)
class ReadingSettings:
    """A recipe's `[reading]` table; `Pieces.windows` explains the first three."""

    least: int
    most: int
    margin: float
    # Stop at a window this likely to hold the answer.
    sure: float


class Search:
    """One question's progress through its passage."""

    def __init__(self, stem: str, pieces: Pieces, runtime: Runtime, settings: ReadingSettings):
        self.pieces = pieces
        self.query = Query(stem, runtime.tokenizer, pieces.ids)
        scores = pieces.relevance(stem)
        self.windows = pieces.windows(
            scores, best_first(scores), settings.least, settings.most, settings.margin
        )
        self.readings: list[Reading] = []


class SpanReader:
    def __init__(self, trained: Trained, runtime: Runtime, thorough: bool = False) -> None:
        self.runtime = runtime
        self.settings = ReadingSettings(**trained.config["reading"])
        self.verifier = Verifier(**trained.config["calibration"])
        self.sure = math.inf if thorough else self.settings.sure
        self.weights = trained.name
        self._pieces = lru_cache(maxsize=4)(partial(Pieces, tokenizer=runtime.tokenizer))

    def answer(self, questions: Sequence[Question]) -> list[Answer]:
        searches = self.search(questions, self.sure)
        return [self.conclude(*pair) for pair in zip(questions, searches, strict=True)]

    def search(
        self, questions: Sequence[Question], sure: float, most_windows: float = math.inf
    ) -> list[Search]:
        searches = [
            Search(
                q.stem,
                self._pieces(q.passage.text if q.passage else ""),
                self.runtime,
                self.settings,
            )
            for q in questions
        ]
        unsure = searches
        while unsure:
            # Steps lengthen with the search, so that a long passage keeps every core busy.
            step = min(1 + len(unsure[0].readings) // 3, _WINDOWS_AT_ONCE)
            wanted = [(each, window) for each in unsure for window in islice(each.windows, step)]
            for start in range(0, len(wanted), _WINDOWS_AT_ONCE):
                self._read(wanted[start : start + _WINDOWS_AT_ONCE])
            unsure = [
                each
                for each in dict.fromkeys(each for each, _ in wanted)
                if len(each.readings) < most_windows
                and max(map(self.verifier.holds_answer, each.readings[-step:])) < sure
            ]
        return searches

    def conclude(self, question: Question, search: Search) -> Answer:
        if not search.readings:
            return Answer(question.id, "", weights=self.weights)
        reading = self.verifier.best(search.readings, self.sure)
        start, end = reading.pointed.place
        first, last = evidence_span(reading.pointed.place, search.pieces.sentences)
        return Answer(
            question.id,
            search.pieces.text[start:end],
            confidence=round(self.verifier.confidence(reading), 4),
            answerable=self.verifier.holds_answer(reading) >= self.verifier.threshold,
            evidence=(Evidence(search.pieces.text[first:last], first, last),),
            weights=self.weights,
        )

    def _read(self, wanted: list[tuple[Search, list[int]]]) -> None:
        windows = [search.query.window(search.pieces, chosen) for search, chosen in wanted]
        outputs = self.runtime.run([window.example for window in windows])
        for (search, chosen), window, output in zip(wanted, windows, outputs, strict=True):
            spans, internal, external = output
            pointed, rank = point(spans, window, search.pieces), len(search.readings)
            search.readings.append(Reading(pointed, float(internal), float(external), rank, chosen))
