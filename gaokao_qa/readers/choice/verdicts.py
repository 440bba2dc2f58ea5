"""From each statement's log-odds of being right to an answer, and back from a key."""

from dataclasses import dataclass
from itertools import combinations
from string import ascii_uppercase

import numpy as np

from gaokao_models.calibration import softmax
from gaokao_qa.exam import FALSE, TRUE, Question
from gaokao_qa.readers.choice.claims import Claims

# Several right answers are sought among this many of the likeliest options.
_MOST_CHOSEN = 8


@dataclass(frozen=True)
class Verdict:
    answer: str
    # That the answer is exactly right, and that each option is among the right ones.
    probability: float
    options: np.ndarray


def verdict(question: Question, claims: Claims, scores: np.ndarray) -> Verdict:
    """Takes the statements as independent, given that one of the possible answers is right."""
    scores = np.asarray(scores, float) * (-1 if claims.negative else 1)
    if not question.options:
        true = float(softmax(np.array([scores[0], 0]))[0])
        return Verdict(TRUE if true >= 0.5 else FALSE, max(true, 1 - true), np.empty(0))
    own = np.array([sum(scores[index] for index in named) for named in claims.named], float)
    # Ties go by the text, so that the options' order decides nothing.
    ranked = sorted(range(len(own)), key=lambda index: (-own[index], question.options[index]))
    sizes = [min(claims.wanted, len(own))] if claims.wanted else range(1, len(own) + 1)
    pool = ranked if claims.wanted == 1 else ranked[:_MOST_CHOSEN]
    possible = [list(chosen) for size in sizes for chosen in combinations(pool, size)]
    chances = softmax(np.array([own[chosen].sum() for chosen in possible]))
    options = np.zeros(len(own))
    for chosen, chance in zip(possible, chances, strict=True):
        options[chosen] += chance
    best = int(chances.argmax())
    letters = "".join(ascii_uppercase[index] for index in sorted(possible[best]))
    return Verdict(letters, float(chances[best]), options)


def truths(question: Question, claims: Claims) -> list[bool]:
    """Whether each statement is right, by the key. Empty if there is no usable key."""
    key = (question.gold() or [""])[0]
    if not question.options:
        return [key == TRUE] if key in (TRUE, FALSE) else []
    letters = dict(zip(ascii_uppercase, claims.named, strict=False))
    if not (key and letters.keys() >= set(key)):
        return []
    chosen = {index for letter in key for index in letters[letter]}
    return [(index in chosen) != claims.negative for index in range(len(claims.statements))]
