"""A question about a rule, with all that the user has said, cut into units and turns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from gaokao_qa.exam import Question, Turn
from gaokao_qa.readers.rules.everyday import in_words_of
from gaokao_qa.readers.rules.logic import Clause, Logic, negation
from gaokao_qa.readers.rules.overlap import is_chinese
from gaokao_qa.readers.rules.piece import Piece
from gaokao_qa.readers.rules.replies import plain_answer
from gaokao_qa.readers.rules.rule import Cutter, Rule

MAX_SCENARIO_CHARACTERS = 2000
_LONGEST_QUESTION = 200
_MOST_TURNS = 40

# A follow-up question, and whether it was answered yes; None is "not sure".
Exchange = tuple[str, bool | None]


def exchanges_in(turns: Sequence[Turn]) -> tuple[tuple[Exchange, ...], list[str]]:
    """And whatever the replies say beside yes or no."""
    history, told = [], []
    for asked, reply in zip(turns[::2], turns[1::2], strict=False):
        value, rest = plain_answer(reply.text, asked.text)
        history.append((asked.text[:300], value))
        told.append(rest)
    return tuple(history), told


@dataclass(frozen=True)
class Case:
    rule: Rule
    question: str
    scenario: str = ""
    history: tuple[Exchange, ...] = ()

    @classmethod
    def of(
        cls,
        cut: Cutter,
        text: str,
        question: str,
        scenario: str = "",
        history: tuple[Exchange, ...] = (),
    ) -> "Case":
        """我是烈士子女，能加分吗 tells as well as asks."""
        told, asked = re.findall(r"(?s)(.{4,}[，,。；;](?=.{3})|)(.*)", question.strip())[0]
        if told and is_chinese(question) and re.search("[吗么?？]|能|可以|是否", asked):
            scenario = "。".join(filter(None, [scenario, told]))
            question = question if re.search("想|打算|准备|关于|[吗?？]", told) else asked
        question, scenario = (
            question[-_LONGEST_QUESTION:],
            scenario.strip()[:MAX_SCENARIO_CHARACTERS],
        )
        return cls(cut(text, question), question, scenario, history[-_MOST_TURNS:])

    @classmethod
    def asked_in(cls, cut: Cutter, question: Question) -> "Case":
        """An answer in words, not yes or no, counts as part of the scenario."""
        history, told = exchanges_in(question.turns)
        text = question.passage.text if question.passage else ""
        scenario = "。".join(filter(None, [question.scenario, *told]))
        return cls.of(cut, text, question.stem, scenario, history)

    @cached_property
    def units(self) -> list[Clause]:
        """The conditions, and the other clauses that the network reads, in the rule's order."""
        rule = self.rule
        units = sorted({*rule.conditions, *rule.context})
        return units or [Piece.of(rule.text).clause()]

    @cached_property
    def said(self) -> str:
        """The scenario as the network reads it."""
        return self.reworded(self.scenario)

    def reworded(self, text: str) -> str:
        return in_words_of(" ".join(own.text for own in self.rule.conditions), text)

    @cached_property
    def told(self) -> list[Piece]:
        """The scenario's clauses."""
        breaks = r"[。;!?]|\.(?!\d)|(?<=[^ -~]),|,(?=[^ -~])|,? but |(?<=[^ -~]) +(?=[^ -~])"
        return Piece.of(self.said).split(breaks)[:_MOST_TURNS]

    @cached_property
    def logic(self) -> Logic | None:
        """When the answer to the question is yes."""
        return negation(self.rule.logic) if self.rule.opposite else self.rule.logic
