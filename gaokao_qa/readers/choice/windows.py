"""Which sentences to read for which statements."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mean

from gaokao_models.batches import Example
from gaokao_models.tokenizer import Tokenizer
from gaokao_qa.readers.choice.claims import PLAIN, Claims
from gaokao_qa.readers.choice.inputs import choice_example
from gaokao_qa.readers.selection import Pieces

# Statements this long on average are an exam's, and each draws on sentences of its own.
EXAM_STATEMENT = 22


@dataclass(frozen=True)
class ChoiceSettings:
    """A recipe's `[reading]` table: the passage's tokens in one input."""

    # For short options, which are read together.
    shared: int
    # For one statement.
    own: int


@dataclass(frozen=True)
class Window:
    statements: Sequence[int]
    pieces: list[int]
    example: Example


def is_exam_like(claims: Claims) -> bool:
    return mean(map(len, claims.statements)) >= EXAM_STATEMENT


def windows_for(
    claims: Claims, pieces: Pieces, tokenizer: Tokenizer, settings: ChoiceSettings
) -> list[Window]:
    everything = range(len(claims.statements))
    together = len(pieces.ids) <= settings.shared or (claims.rivals and not is_exam_like(claims))
    windows = []
    for group in [everything] if together else [range(i, i + 1) for i in everything]:
        statements = [claims.statements[index] for index in group]
        room = settings.shared if together else min(settings.own, 64 + 5 * len(statements[0]))
        topic = "" if claims.query == PLAIN else claims.query
        chosen = pieces.covering(topic, statements, room)
        sentences = [pieces.ids[own.start : own.stop] for own in (pieces.tokens[i] for i in chosen)]
        # A long statement stands by itself, and the stem's formula would only distract from it.
        query = PLAIN if is_exam_like(claims) and not together else claims.query
        example = choice_example(
            tokenizer, query, sentences, statements, together and claims.rivals
        )
        windows.append(Window(group, chosen, example))
    return windows
