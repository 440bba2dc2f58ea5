"""A conversation about a rule. It keeps no state: each turn is worked out from all the replies.

A yes or no settles the condition that it answers. The network reads free text, judges whether the
question concerns the rule, and chooses what to ask. The verdict follows from the rule's logic, so
it is never yes while a required condition is open.
"""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from gaokao_qa.errors import GaokaoError
from gaokao_qa.messages import say
from gaokao_qa.readers.rules.case import MAX_SCENARIO_CHARACTERS, Case
from gaokao_qa.readers.rules.logic import Clause, Group, Logic, Truths, deciding, leaves, truth
from gaokao_qa.readers.rules.overlap import is_chinese
from gaokao_qa.readers.rules.phrasing import question_for
from gaokao_qa.readers.rules.quantities import has_limit, within
from gaokao_qa.readers.rules.records import Condition, Consultation, Decision, Reply, Row, Status
from gaokao_qa.readers.rules.replies import plain_answer
from gaokao_qa.readers.rules.rule import check_length
from gaokao_qa.readers.rules.wording import general_question
from gaokao_qa.text.fold import fold

if TYPE_CHECKING:
    from gaokao_qa.readers import Readers
    from gaokao_qa.readers.rules.reader import RulesReader
    from gaokao_qa.readers.rules.reading import Reading

# Asking costs a keystroke and a misreading costs the verdict, so what is not plain is asked.
_SURE, _SURE_OF_REPLY = 0.9, 0.7
_STATUS: dict[bool | None, Status] = {True: "met", False: "failed", None: "open"}


def consult(
    readers: "Readers",
    rule: str,
    question: str = "",
    scenario: str = "",
    replies: Sequence[Reply] = (),
) -> Consultation:
    """Of several replies about one condition, the last counts."""
    if max(map(len, [scenario, *(reply.text for reply in replies)])) > MAX_SCENARIO_CHARACTERS:
        raise GaokaoError("rules.said_too_much", limit=MAX_SCENARIO_CHARACTERS)
    check_length(rule)
    reader: RulesReader = readers.reader("rules" if is_chinese(rule) else "rules_en")
    case = Case.of(reader.cut, rule, question.strip() or general_question(rule), scenario)
    logic = case.rule.logic
    if logic is None:
        raise GaokaoError("rules.no_conditions")
    talk = _Talk(reader, case)
    for reply in replies:
        talk.hear(reply)

    value = truth(logic, talk.truths)
    grounds = deciding(logic, talk.truths)
    unasked = [clause for clause in grounds if clause not in talk.asked]
    confidence = math.prod(talk.inferred.get(clause, 1.0) for clause in grounds)
    irrelevant = talk.opening.decision["irrelevant"]
    asking, decision = None, _decision(value, case.rule.opposite, bool(unasked))
    conditions = tuple(talk.conditions())
    if talk.opening.is_irrelevant and not replies:
        decision, message, confidence = "irrelevant", say("rules.irrelevant"), irrelevant
    elif decision == "ask":
        asking = case.rule.conditions.index(
            max(unasked, key=lambda own: talk.opening.spans[own][0])
        )
        message = conditions[asking].question
    else:
        named = (conditions[case.rule.conditions.index(clause)] for clause in grounds)
        reasons = say("rules.joint").join(
            say(f"rules.{_reason(own)}", text=own.text) for own in named
        )
        message = say(f"rules.{_STATUS[value]}", reasons=reasons)
        if value is not None and case.rule.opposite:
            message = say(f"rules.opposite_{decision}", reasons=reasons)
    rows = tuple(_rows(logic, talk.truths, case.rule.conditions, 0))
    return Consultation(decision, message, asking, conditions, rows, round(float(confidence), 4))


def _decision(value: bool | None, opposite: bool, can_ask: bool) -> Decision:
    if value is None:
        return "ask" if can_ask else "undecided"
    return "yes" if value != opposite else "no"


def _reason(condition: Condition) -> str:
    return f"{'exception' if condition.exception else 'condition'}_{condition.status}"


class _Talk:
    """What is known of each condition, and which have been asked."""

    def __init__(self, reader: "RulesReader", case: Case) -> None:
        self.reader, self.case = reader, case
        self.askings = {own: question_for(own.text, own.stem) for own in case.rule.conditions}
        self.leaves = {leaf.clause: leaf for leaf in leaves(case.rule.logic)}
        self.truths: dict[Clause, bool | None] = {}
        self.inferred: dict[Clause, float] = {}
        self.asked: set[Clause] = set()
        self.opening: Reading = reader.read_once(case)
        if case.scenario:
            self._infer(self.opening)

    def hear(self, reply: Reply) -> None:
        if not 0 <= reply.condition < len(self.case.rule.conditions):
            raise GaokaoError("rules.no_such_condition", number=reply.condition + 1)
        clause = self.case.rule.conditions[reply.condition]
        asking = self.askings[clause]
        answer, words = plain_answer(reply.text, asking.text)
        # 符合 and 没问题 speak of the condition, whichever way up it was asked.
        flipped = asking.flipped and not re.match(r"\W*不?(?:符合|满足)", reply.text)
        value = None if answer is None else answer != flipped
        if re.match(r"\W*没有?问题", reply.text):
            value = not self.leaves[clause].negated
        if answer is None and len(words) < 12 and re.search(r"\d|[二两三四五六七八九十]", words):
            value = within(fold(clause.text), fold(words)) if has_limit(fold(clause.text)) else None
        twins = {own for own, other in self.askings.items() if other.text == asking.text}
        self.asked |= twins
        for twin in twins:
            same = self.askings[twin].flipped == asking.flipped
            self.truths[twin] = None if value is None else value == same
            self.inferred.pop(twin, None)
        if len(words) > (0 if value is None else 4) and (value is None or answer is not None):
            reading = self.reader.read_once(replace(self.case, scenario=words))
            self._infer(reading)
            if value is None and (read := reading.truths(_SURE_OF_REPLY).get(clause)) is not None:
                self.truths[clause], self.inferred[clause] = read, reading.states[clause].max()

    def _infer(self, reading: "Reading") -> None:
        for clause, value in reading.truths(_SURE).items():
            if clause in self.askings and clause not in self.asked:
                self.truths[clause], self.inferred[clause] = value, reading.states[clause].max()

    def conditions(self) -> Iterator[Condition]:
        for clause, asking in self.askings.items():
            leaf = self.leaves[clause]
            status = _STATUS[truth(leaf, self.truths)]
            yield Condition(
                clause.text,
                clause.start,
                clause.end,
                status,
                leaf.negated,
                asking.text,
                clause in self.inferred,
            )


def _rows(logic: Logic, truths: Truths, clauses: tuple[Clause, ...], depth: int) -> Iterator[Row]:
    status = _STATUS[truth(logic, truths)]
    if isinstance(logic, Group):
        key = "all" if logic.needs_all else "any" if logic.least == 1 else "at_least"
        yield Row(depth, say(f"rules.{key}", count=logic.least), status, None)
        for part in logic.parts:
            yield from _rows(part, truths, clauses, depth + 1)
    else:
        text = (
            say("rules.exception", text=logic.clause.text) if logic.negated else logic.clause.text
        )
        yield Row(depth, text, status, clauses.index(logic.clause))
