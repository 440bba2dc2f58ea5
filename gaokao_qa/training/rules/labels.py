"""A case with what the network should make of it, and such cases out of ShARC records."""

import json
import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from gaokao_qa.exam import Question
from gaokao_qa.files import read_text
from gaokao_qa.formats import read_paper
from gaokao_qa.formats.records import as_record
from gaokao_qa.formats.sharc import decision_of, turns_in
from gaokao_qa.readers.rules.case import Case, Exchange, exchanges_in
from gaokao_qa.readers.rules.hints import Hints, likeness
from gaokao_qa.readers.rules.logic import Clause
from gaokao_qa.readers.rules.overlap import denies
from gaokao_qa.readers.rules.rule import Cutter
from gaokao_qa.text.fold import fold

_DECISIONS = {"Yes": "yes", "No": "no", "More": "ask", "Irrelevant": "irrelevant"}


@dataclass(frozen=True)
class Labelled:
    case: Case
    decision: str
    # None is unknown; a unit that is left out has no label.
    states: dict[Clause, bool | None]
    asked: Clause | None = None
    # The follow-up question, where it is about part of the unit only.
    follow_up: str = ""


@dataclass(frozen=True)
class Record:
    question: Question
    # The follow-up questions that the scenario answers. They label states, and are never input.
    evidence: tuple[Exchange, ...]

    @property
    def decision(self) -> str:
        return _DECISIONS[decision_of(self.question.answer or "")]


def read_records(path: Path) -> list[Record]:
    questions = read_paper(path).questions
    try:
        raw = [as_record(each) for each in json.loads(read_text(path))]
        evidence = [turns_in(each, "evidence") for each in raw]
    except ValueError:  # JSON Lines, which then teaches decisions and answered turns alone
        evidence = [[] for _ in questions]
    return [
        Record(question, exchanges_in(turns)[0])
        for question, turns in zip(questions, evidence, strict=True)
        if question.scenario is not None and question.answer
    ]


def as_given(cut: Cutter, record: Record) -> Labelled:
    case = Case.asked_in(cut, record.question)
    return _labelled(case, record.decision, record.evidence, record.question.answer or "")


def retold(
    cut: Cutter, record: Record, others: list[Record], draw: random.Random
) -> Iterator[Labelled]:
    """The same path through the rule, told otherwise: all as turns, or stopped short."""
    case = Case.asked_in(cut, record.question)
    path = tuple(dict([*case.history, *record.evidence]).items())
    idle = draw.choice(others).question
    unrelated = (
        ""
        if idle.passage == record.question.passage or draw.random() < 0.6
        else idle.scenario or ""
    )
    if path and draw.random() < 0.33:
        stop = draw.randrange(len(path))
        yield _labelled(
            replace(case, scenario=unrelated, history=path[:stop]), "ask", (), path[stop][0]
        )
    else:
        told = replace(case, scenario=unrelated, history=path)
        yield _labelled(told, record.decision, (), record.question.answer or "")


def unrelated(
    cut: Cutter, record: Record, others: list[Record], draw: random.Random
) -> Iterator[Labelled]:
    """The rule, with a question that was asked of another."""
    own, other = record.question, draw.choice(others).question
    if own.passage and other.passage and own.passage.text[:30] != other.passage.text[:30]:
        case = Case.of(
            cut, own.passage.text, other.stem, (other.scenario or "") * (draw.random() < 0.08)
        )
        topic, asks_nothing = Hints(case).of_case()[[12, 14]]
        if topic < 0.6 and not asks_nothing:
            yield Labelled(case, "irrelevant", {})


def _labelled(case: Case, decision: str, evidence: tuple[Exchange, ...], answer: str) -> Labelled:
    """As in Discern, each question labels the unit that it is most like."""
    exchanges = (*evidence, *case.history)
    hints = Hints(replace(case, scenario="", history=(*exchanges, (answer, None))))
    states: dict[Clause, bool | None] = dict.fromkeys(case.units)
    for turn, (asked, value) in enumerate(exchanges, 1):
        for index in np.flatnonzero(hints.about[:, turn]) if value is not None else ():
            same = (
                hints.amounts[index, turn] > 0
                if hints.amounts[index, turn]
                else denies(hints.units[index]) == denies(fold(asked))
            )
            states[case.units[index]] = bool(value == same)
    alike = likeness(hints.covered, hints.used)[:, -1] * np.where(hints.is_condition, 1, 0.8)
    if decision != "ask" or alike.max() < 0.1:
        return Labelled(case, decision, states)
    unit = case.units[alike.argmax()]
    return Labelled(case, decision, states | {unit: None}, unit, answer)
