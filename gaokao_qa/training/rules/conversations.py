"""Conversations that a marked rule's logic allows."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from gaokao_qa.exam import Passage, Question, Turn
from gaokao_qa.readers.rules.case import Case
from gaokao_qa.readers.rules.logic import (
    Clause,
    Logic,
    Truths,
    deciding,
    truth,
)
from gaokao_qa.readers.rules.overlap import is_chinese, topic_terms
from gaokao_qa.readers.rules.phrasing import question_for
from gaokao_qa.readers.rules.wording import rule_around
from gaokao_qa.text.fold import fold
from gaokao_qa.training.rules.labels import Labelled
from gaokao_qa.training.rules.marked import MarkedRule

_IRRELEVANT, _IN_ORDER, _OUR_WORDING = 0.06, 0.85, 0.2
_ANSWERS = {True: "Yes", False: "No"}


@dataclass(frozen=True)
class Conversation:
    rule: MarkedRule
    question: Question
    decision: str
    known: Truths
    pending: Clause | None = None


def conversation(
    rule: MarkedRule, others: Sequence[MarkedRule], draw: random.Random, untold: float
) -> Conversation:
    """A scenario, then the follow-up questions that it leaves, perhaps stopped short.

    `untold` is the chance of no scenario, or of one from another rule.
    """
    assert rule.logic
    scenario, told = draw.choice(list(rule.scenarios.items()))
    is_stray = draw.random() < _IRRELEVANT
    if draw.random() < untold + 0.5 * is_stray:
        idle = draw.choice(list(draw.choice(others).scenarios))
        shared = topic_terms(fold(idle)) & topic_terms(fold(rule.text))
        is_idle = len(shared) < (1 if is_chinese(idle) else 3) and idle not in rule.scenarios
        scenario, told = idle * (is_idle and draw.random() < 0.55), {}
    stem = draw.choice(rule.strays if is_stray else rule.questions)
    question = Question("", stem, passage=Passage(0, rule.text), scenario=scenario)
    if is_stray:
        question.answer = "Irrelevant"
        return Conversation(rule, question, "irrelevant", told)
    person, known = _someone(rule.logic, list(rule.follow_ups), told, draw), dict(told)
    for _ in range(draw.choice([0, 0, 1, 1, 2, 3, 8, 8])):
        if truth(rule.logic, known) is None:
            pending = sorted(deciding(rule.logic, known))
            clause = pending[0] if draw.random() < _IN_ORDER else draw.choice(pending)
            asked, flipped = rule.follow_ups[clause].lstrip("!"), rule.follow_ups[clause][0] == "!"
            if draw.random() < _OUR_WORDING:
                asked, flipped = question_for(clause.text)
            known[clause] = person[clause]
            question.turns += [Turn("", asked), Turn("", _ANSWERS[person[clause] != flipped])]
    if (value := truth(rule.logic, known)) is not None:
        question.answer = _ANSWERS[value]
        return Conversation(rule, question, question.answer.lower(), known)
    clause = min(deciding(rule.logic, known))
    question.answer = rule.follow_ups[clause].lstrip("!")
    return Conversation(rule, question, "ask", known, clause)


def _someone(
    logic: Logic, clauses: list[Clause], told: dict[Clause, bool], draw: random.Random
) -> dict[Clause, bool]:
    """Beside what is `told`, as often a person who qualifies as one who does not."""
    wanted = draw.random() < 0.5
    for _ in range(12):
        person = {clause: draw.random() < 0.5 for clause in clauses} | told
        if truth(logic, person) == wanted:
            break
    return person


def labelled(own: Conversation) -> Labelled:
    """With the rule cut as it is marked."""
    case = Case.asked_in(lambda text, asked: rule_around(text, own.rule.logic, asked), own.question)
    units = {unit.start: unit for unit in case.rule.conditions}
    states = dict.fromkeys(case.units) | {units[c.start]: value for c, value in own.known.items()}
    asked = units[own.pending.start] if own.pending else None
    return Labelled(case, own.decision, states, asked, own.question.answer or "")
