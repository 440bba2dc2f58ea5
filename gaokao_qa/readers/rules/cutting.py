"""Have the network mark a rule's conditions, and say how they are joined."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from gaokao_models.batches import Example
from gaokao_models.runtime import Runtime
from gaokao_models.tokenizer import Tokenizer, Tokens
from gaokao_qa.errors import GaokaoError
from gaokao_qa.readers.rules.inputs import text_example
from gaokao_qa.readers.rules.joining import joined
from gaokao_qa.readers.rules.lists import keep_stated_or, pool_lists
from gaokao_qa.readers.rules.logic import Leaf
from gaokao_qa.readers.rules.overlap import terms
from gaokao_qa.readers.rules.piece import Piece, phrase_length
from gaokao_qa.readers.rules.rule import MAX_CONDITIONS, Rule, check_length
from gaokao_qa.readers.rules.wording import asks_opposite, general_question, rule_around
from gaokao_qa.text.fold import fold

OUTSIDE, BEGINS, INSIDE = range(3)
_WINDOW, _STRIDE, _QUESTION_TOKENS, _LEAD_TOKENS = 448, 288, 24, 36
# Missing a condition can give a wrong yes; one too many costs a question.
_RATHER_A_CONDITION = 0.3
_DANGLING = re.compile(r"\b(?:an?|the|your|their|of|for|to|in|on|at|by|with|from|than|that)$")


class Window(NamedTuple):
    example: Example
    # Which of the text's tokens it holds, and the place of the first in the example.
    tokens: range
    place: int


def tokens_of(text: str, tokenizer: Tokenizer) -> Tokens:
    """Line breaks are tokens too, since they part a list's items."""
    return tokenizer.encode(fold(re.sub(r"\n\s*", lambda gap: "|".ljust(len(gap[0])), text)))


def windows(text: str, tokens: Tokens, question: str, tokenizer: Tokenizer) -> Iterator[Window]:
    """A later window opens with the lead of the list that it may begin in."""
    asked = tokenizer.encode(fold(question)).ids[-_QUESTION_TOKENS:]
    starts = [start for start, _ in tokens.offsets]
    leads = [bisect_left(starts, colon.end()) for colon in re.finditer(r"[:：]\s*\n", text)]
    for start in range(0, max(1, len(starts) - _WINDOW + _STRIDE), _STRIDE):
        end = max((each for each in leads if each <= start), default=0)
        lead = tokens.ids[max(0, end - _LEAD_TOKENS) : end]
        own = range(start, min(start + _WINDOW, len(starts)))
        example = text_example(tokenizer, asked, lead + tokens.ids[own.start : own.stop])
        yield Window(example, own, len(asked) + 2 + len(lead))


def cut(runtime: Runtime, text: str, question: str) -> Rule:
    check_length(text)
    opposite, tokens = asks_opposite(question, text), tokens_of(text, runtime.tokenizer)
    read = list(
        windows(text, tokens, general_question(text) if opposite else question, runtime.tokenizer)
    )
    outputs = runtime.run([window.example for window in read])
    marks, weights = np.zeros((len(tokens.ids), 4)), np.zeros((len(tokens.ids), 1))
    for (_, own, place), (*_, scores, _) in zip(read, outputs, strict=True):
        # A token counts for more in the window that shows more of its surroundings.
        depth = np.minimum(np.arange(len(own)) + 1, np.arange(len(own), 0, -1))[:, None]
        marks[own] += depth * scores[place : place + len(own)]
        weights[own] += depth
    marks /= weights

    whole, found = Piece.of(text), {}
    spans = _spans(marks[:, :3])
    starts = [*(tokens.offsets[span.start][0] for span in spans), len(text)]
    for span, (start, limit) in zip(spans, pairwise(starts), strict=True):
        end = tokens.offsets[span.stop - 1][1]
        if _DANGLING.search(whole.folded[start:end]):
            end += phrase_length(whole.folded[end:limit])
        piece = whole[start:end].without(closing="[的且或]| (?:and|or|but)")
        if sum(map(str.isalnum, piece.text)) > 1 and terms(piece.text):
            found[span] = Leaf(piece.clause(), bool(marks[span, 3].mean() > 0))
    if len(found) > MAX_CONDITIONS:
        raise GaokaoError("rules.too_many", limit=MAX_CONDITIONS)
    alternatives = np.zeros((len(found), len(found)))
    for (_, own, place), (*_, pairs) in zip(read, outputs, strict=True):
        shares = np.zeros((len(found), len(pairs)))
        for row, span in zip(shares, found, strict=True):
            if span.start in own and span.stop - 1 in own:
                row[np.array(span) - own.start + place] = 1 / len(span)
        alternatives += shares @ pairs @ shares.T
    conditions = list(found.values())
    pool_lists(text, conditions, alternatives)
    keep_stated_or(text, conditions, alternatives)
    logic = joined(conditions, alternatives)
    return rule_around(text, logic, question)


def _spans(scores: np.ndarray) -> list[range]:
    """The likeliest tags among those in which nothing is inside a condition that never began."""
    scores = scores - [_RATHER_A_CONDITION, 0, 0]
    totals, routes = np.array([0, -np.inf, -np.inf]), []
    for own in scores:
        before = [totals.argmax(), totals.argmax(), BEGINS + totals[BEGINS:].argmax()]
        routes.append(before)
        totals = totals[before] + own
    tag, tags = totals.argmax(), []
    for before in reversed(routes):
        tags.append(str(tag))
        tag = before[tag]
    return [range(*each.span()) for each in re.finditer(f"{BEGINS}{INSIDE}*", "".join(tags[::-1]))]
