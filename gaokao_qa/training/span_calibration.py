"""Fit the rear verifier and the confidence on held-out questions, and measure the result."""

from collections.abc import Sequence
from dataclasses import asdict, replace

import numpy as np

from gaokao_models.calibration import fit_logistic
from gaokao_qa.evaluation import score
from gaokao_qa.exam import Paper, Passage, Question
from gaokao_qa.metrics import CMRC, percent
from gaokao_qa.readers.span.reader import Search, SpanReader
from gaokao_qa.readers.span.verifier import USUAL_WINDOWS, Reading
from gaokao_qa.text.sentences import sentence_spans
from gaokao_qa.training.span_examples import answer_places

# The threshold gives up this share of answerable questions.
_WRONGLY_DECLINED = 0.03
# Fewer answerable questions than this say too little about the threshold to move it.
_ENOUGH_FOR_THRESHOLD = 100
# Most questions have an answer, so those made unanswerable count for less in the confidence.
_REMOVED_WEIGHT = 0.1


def without_answer(question: Question) -> Question:
    """The question with each sentence that holds an answer taken out of its passage."""
    assert question.passage is not None
    text, places = question.passage.text, answer_places(question)
    for start, end in reversed(sentence_spans(text)):
        if any(first < end and last > start for first, last in places):
            text = text[:start] + text[end:]
    return replace(question, passage=Passage(0, text), references=[], answer=None)


def calibrate(reader: SpanReader, held_out: Sequence[Question]) -> dict[str, float | None]:
    """Set `reader.verifier`, and return the figures for the model card."""
    questions = [*held_out, *(without_answer(q) for q in held_out if answer_places(q))]
    searches = reader.search(questions, sure=np.inf, most_windows=USUAL_WINDOWS)
    weights = [1.0 if index < len(held_out) else _REMOVED_WEIGHT for index in range(len(questions))]
    cases = [case for case in zip(questions, searches, weights, strict=True) if case[1].readings]

    windows = [(r, _holds(q, search, r)) for q, search, _ in cases for r in search.readings]
    fitted = fit_logistic(
        [reading.signals() for reading, _ in windows],
        [holds for _, holds in windows],
        reader.verifier.answerable,
    )
    verifier = replace(reader.verifier, answerable=fitted)

    chosen = [(q, s, verifier.best(s.readings, reader.sure)) for q, s, _ in cases]
    fitted = fit_logistic(
        [verifier.confidence_signals(reading) for *_, reading in chosen],
        [CMRC.exact(s.pieces.text[slice(*r.pointed.place)], q.gold() or []) for q, s, r in chosen],
        verifier.exact,
        [weight for *_, weight in cases],
    )
    verifier = replace(verifier, exact=fitted)
    true = [verifier.holds_answer(reading) for q, _, reading in chosen if q.gold()]
    if len(true) >= _ENOUGH_FOR_THRESHOLD:
        threshold = min(float(np.quantile(true, _WRONGLY_DECLINED)), reader.sure)
        verifier = replace(verifier, threshold=round(threshold, 4))
    reader.verifier = verifier

    answers = list(map(reader.conclude, questions, searches))
    figures = asdict(score(Paper("", questions=list(held_out)), answers[: len(held_out)]))
    declined = [not answer.answerable for answer in answers[len(held_out) :]]
    return {
        **{name: figures[name] for name in ("questions", "em", "f1", "ece", "marked_answerable")},
        "marked_unanswerable_without_answer": percent(declined),
    }


def _holds(question: Question, search: Search, reading: Reading) -> bool:
    pieces = search.pieces
    starts = {pieces.offsets[t][0] for piece in reading.pieces for t in pieces.tokens[piece]}
    return any(start in starts for start, _ in answer_places(question))
