"""Fill a blank with a word of the passage, or with one of the given options."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gaokao_models.calibration import softmax
from gaokao_models.runtime import Runtime
from gaokao_models.tokenizer import Tokenizer
from gaokao_models.trained import Trained
from gaokao_qa.exam import Answer, Question
from gaokao_qa.readers.cloze import filling
from gaokao_qa.readers.cloze.document import Document, Word
from gaokao_qa.readers.cloze.inputs import Asked, Sheet, Vocabulary
from gaokao_qa.readers.cloze.locate import Gaps, locate
from gaokao_qa.text.sentences import Span

# Below this, the passage probably lacks the word.
_LEAST_CONFIDENCE = 0.15


@dataclass(frozen=True)
class WordSettings:
    """A recipe's `[reading]` table, in tokens."""

    window: int
    # Room for the commonest words from outside the window.
    outside: int


@dataclass(frozen=True)
class Filled:
    """A question's answer, before calibration."""

    gaps: Gaps
    # The chosen word of each blank with its probability; or, given options, theirs.
    words: list[tuple[Span, float]]
    options: np.ndarray | None


class WordReader:
    def __init__(self, trained: Trained, runtime: Runtime) -> None:
        self.runtime = runtime
        self.settings = WordSettings(**trained.config["reading"])
        self.vocabulary = Vocabulary(trained.config)
        self.calibration = dict.fromkeys(("words", "options"), filling.UNCALIBRATED)
        self.calibration |= trained.config["calibration"]
        self.weights = trained.name

    def answer(self, questions: Sequence[Question]) -> list[Answer]:
        return list(map(self.conclude, questions, self.fill(questions)))

    def fill(self, questions: Sequence[Question]) -> list[Filled]:
        plans = [self._plan(question) for question in questions]
        sheets = [sheet for *_, own in plans for sheet in own]
        outputs = iter(self.runtime.run([sheet.example(self.vocabulary) for sheet in sheets]))
        results = []
        for gaps, offer, own in plans:
            scored = [(sheet, next(outputs)[0][0, : len(sheet.words)]) for sheet in own]
            if offer:
                options = offer.probabilities([scores[s.options[0]] for s, scores in scored])
                results.append(Filled(gaps, [], options))
            else:
                words = [_attention_sum(sheet.words, scores) for sheet, scores in scored]
                results.append(Filled(gaps, [word for word in words if word], None))
        return results

    def conclude(self, question: Question, filled: Filled) -> Answer:
        gaps = filled.gaps
        if filled.options is not None:
            best = int(filled.options.argmax())
            confidence = filling.calibrated(self.calibration["options"], filled.options[best])
            return filling.option_answer(
                question, gaps, filled.options, best, confidence, self.weights
            )
        if not filled.words:
            return Answer(question.id, "", weights=self.weights)
        places = [place for place, _ in filled.words]
        each = [filling.calibrated(self.calibration["words"], p) for _, p in filled.words]
        return Answer(
            question.id,
            "\n".join(gaps.text[start:end] for start, end in places),
            round(math.prod(each), 4),
            answerable=min(each) >= _LEAST_CONFIDENCE,
            evidence=filling.evidence_at(gaps, places),
            weights=self.weights,
        )

    def _plan(self, question: Question) -> tuple[Gaps, filling.Offer | None, list[Sheet]]:
        gaps = locate(question)
        assert gaps is not None
        offer = filling.Offer.of(question, gaps) if question.options else None
        return gaps, offer, sheets_for(question, gaps, offer, self.runtime.tokenizer, self.settings)


def sheets_for(
    question: Question,
    gaps: Gaps,
    offer: filling.Offer | None,
    tokenizer: Tokenizer,
    settings: WordSettings,
) -> list[Sheet]:
    """One for each blank asked."""
    word_ends = question.passage.word_ends if question.passage else []
    document = Document(gaps.text, gaps.passage_end, gaps.asked + gaps.others, word_ends, tokenizer)
    asked = map(Asked, gaps.asked, offer.fillers) if offer else map(Asked, gaps.asked)
    size = settings.window // 2 if offer else settings.window
    return [
        Sheet(document, document.window(each.blank, size), [each], tokenizer, settings.outside)
        for each in asked
    ]


def _attention_sum(words: Sequence[Word], scores: np.ndarray) -> tuple[Span, float] | None:
    """The word whose occurrences together are likeliest, at its likeliest occurrence."""
    if scores.max() < -5e3:
        return None
    probabilities = softmax(scores)
    occurrences = defaultdict(list)
    for index, word in enumerate(words):
        occurrences[word.text].append(index)
    best = max(occurrences.values(), key=lambda own: probabilities[own].sum())
    word = words[max(best, key=probabilities.__getitem__)]
    return (word.start, word.end), float(probabilities[best].sum())
