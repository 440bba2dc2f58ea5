"""Narrow a span to one word, for a data set whose answers are single words."""

from dataclasses import replace
from itertools import pairwise

from gaokao_qa.exam import Answer, Question
from gaokao_qa.text.fold import fold
from gaokao_qa.text.lexicon import part_of_speech
from gaokao_qa.text.words import word_spans


def one_word(question: Question, answer: Answer) -> Answer:
    """The span's last noun that the question does not have: a Chinese phrase ends in its head."""
    if not (answer.answer and question.passage):
        return answer
    text, (evidence,) = question.passage.text, answer.evidence
    start = text.index(answer.answer, evidence.start)
    spans = (
        pairwise([0, *question.passage.word_ends])
        if question.passage.word_ends
        else word_spans(text)
    )
    words = [text[a:b] for a, b in spans if a < start + len(answer.answer) and b > start]

    def merit(word: str) -> tuple[bool, ...]:
        return (
            word.isalnum(),
            fold(word) not in fold(question.stem),
            part_of_speech(fold(word))[:1] in "ns",
        )

    return replace(answer, answer=max(reversed(words), key=merit))
