"""A question, a candidate and the facet asked for, as the gated network's input."""

from dataclasses import dataclass

import numpy as np

from gaokao_models.batches import Example
from gaokao_models.tokenizer import Tokenizer
from gaokao_qa.knowledge.entries import FACETS, Statement
from gaokao_qa.readers.selection import claim_marks, match_lengths
from gaokao_qa.text.fold import fold

LONGEST_WORDING = 24


@dataclass(frozen=True)
class HistorySettings:
    """A recipe's `[reading]` table."""

    # Tokens kept of a question and of a candidate.
    question: int
    answer: int
    # How many candidates the network reads for one question.
    shortlist: int


def shown(name: str, statement: Statement) -> str:
    """A statement as the network reads it: behind what it stands under."""
    head = statement.prompt[-20:] if name in statement.prompt else f"{name}{statement.prompt[-12:]}"
    if not statement.prompt and name in statement.text:
        head = ""
    return f"{head}：{statement.text}" if head else statement.text


def pair_example(
    tokenizer: Tokenizer, settings: HistorySettings, question: str, answer: str, facet: str
) -> Example:
    asked = tokenizer.encode(fold(question)).ids
    if len(asked) > settings.question:
        half = settings.question // 2
        asked = asked[:half] + asked[-half:]
    offered = tokenizer.encode(fold(answer[: 3 * settings.answer])).ids[: settings.answer]
    return _example(tokenizer, asked, offered, FACETS.index(facet))


def wording_example(tokenizer: Tokenizer, wording: str) -> Example:
    """For the labeller. What a long question asks comes at its end."""
    return _example(tokenizer, tokenizer.encode(wording).ids[-LONGEST_WORDING:], None, 0)


def _example(
    tokenizer: Tokenizer, asked: list[int], offered: list[int] | None, label: int
) -> Example:
    second = [] if offered is None else [*offered, tokenizer.sep]
    ids = [tokenizer.cls, *asked, tokenizer.sep, *second]
    matches = [0, *claim_marks(asked, second), 0, *match_lengths(second, asked)]
    return {
        "ids": np.array(ids),
        "segments": np.array([0] * (len(asked) + 2) + [1] * len(second)),
        "matches": np.array(matches),
        "labels": np.full(len(ids), label),
    }
