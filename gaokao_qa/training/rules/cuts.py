"""Teach the network to cut a marked rule, and tell whether it has."""

import random
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from gaokao_models.batches import Example
from gaokao_models.tokenizer import Tokenizer
from gaokao_qa.readers.rules.cutting import BEGINS, INSIDE, OUTSIDE, tokens_of, windows
from gaokao_qa.readers.rules.joining import are_alternatives
from gaokao_qa.readers.rules.logic import Leaf, Logic, leaves
from gaokao_qa.readers.rules.overlap import is_chinese
from gaokao_qa.readers.rules.wording import general_question
from gaokao_qa.training.rules.marked import MarkedRule

_UNSPECIFIC, _TAIL_ALONE, _SHORTEST_TAIL = 0.25, 0.25, 40


def cutting_examples(
    rule: MarkedRule, tokenizer: Tokenizer, draw: random.Random
) -> Iterator[Example]:
    """Sometimes also the lines behind the last condition, as a long notice's last window is."""
    # In English, whether a condition is negated often hangs on the question.
    vague = draw.random() < _UNSPECIFIC and is_chinese(rule.text)
    question = draw.choice([general_question(rule.text), *rule.strays] if vague else rule.questions)
    yield _example(rule, question, tokenizer)
    end = max((leaf.clause.end for leaf in leaves(rule.logic)), default=len(rule.text))
    tail = rule.text[end:].partition("\n")[2]
    if len(tail) >= _SHORTEST_TAIL and draw.random() < _TAIL_ALONE:
        yield _example(replace(rule, text=tail, logic=None), question, tokenizer)


def _example(rule: MarkedRule, question: str, tokenizer: Tokenizer) -> Example:
    tokens = tokens_of(rule.text, tokenizer)
    example, read, place = next(windows(rule.text, tokens, question, tokenizer))
    starts = np.array([start for start, _ in tokens.offsets[: len(read)]])
    places = {
        leaf: place + np.flatnonzero((starts >= leaf.clause.start) & (starts < leaf.clause.end))
        for leaf in sorted(leaves(rule.logic), key=lambda leaf: leaf.clause)
    }
    own = [leaf for leaf in places if len(places[leaf])]
    tags = np.zeros(len(example["ids"]), np.int8)
    tags[place : place + len(read)] = 1 + OUTSIDE
    marked = np.zeros((max(1, len(own)), len(tags)), np.int8)
    negated, joints = np.zeros(len(marked), np.int8), np.zeros((len(marked),) * 2, np.int8)
    either = are_alternatives(rule.logic) if rule.logic else {}
    for row, leaf in enumerate(own):
        marked[row, places[leaf]], negated[row] = 1, 1 + leaf.negated
        tags[places[leaf]] = 1 + INSIDE
        tags[places[leaf][0]] = 1 + BEGINS
        for column in range(row + 1, len(own)):
            joints[row, column] = 1 + either.get(frozenset((leaf, own[column])), False)
    return example | {"tags": tags, "marked": marked, "negated": negated, "joints": joints}


def is_same_logic(found: Logic | None, marked: Logic | None) -> bool:
    """Conditions count as the same if they overlap."""
    if found is None or marked is None:
        return found is marked
    if isinstance(found, Leaf) and isinstance(marked, Leaf):
        one, other = found.clause, marked.clause
        return found.negated == marked.negated and one.start < other.end and other.start < one.end
    if isinstance(found, Leaf) or isinstance(marked, Leaf):
        return False
    return (found.least, len(found.parts)) == (marked.least, len(marked.parts)) and all(
        any(is_same_logic(own, part) for own in found.parts) for part in marked.parts
    )
