"""Rule texts with their conditions marked. docs/training.md gives the layout."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from gaokao_qa.errors import GaokaoError
from gaokao_qa.files import read_text
from gaokao_qa.readers.rules.logic import Clause, Group, Leaf, Logic, all_of, any_of, negation

_MARK = re.compile(r"\[([a-z]) ([^\[\]]+)]")


@dataclass(frozen=True)
class MarkedRule:
    text: str
    logic: Logic | None
    questions: list[str]
    # Questions that it does not answer.
    strays: list[str]
    # After `!`, a yes means that the condition does not hold.
    follow_ups: dict[Clause, str]
    # Each with the conditions that it settles. Without any, it only teaches cutting.
    scenarios: dict[str, dict[Clause, bool]]


def read_marked(path: Path) -> Iterator[MarkedRule]:
    text = "\n".join(line.rstrip() for line in read_text(path).splitlines())
    for block in re.finditer(r"(?:.+\n?)+", text):
        try:
            yield _rule(block[0])
        except (ValueError, KeyError, SyntaxError, RecursionError):
            line = 1 + text.count("\n", 0, block.start())
            raise GaokaoError("rules.bad_line", path=path, line=line) from None


def _rule(block: str) -> MarkedRule:
    marked, rest = block.split("\n= ")
    clauses = {}
    for mark in _MARK.finditer(marked):
        start = len(_MARK.sub(r"\2", marked[: mark.start()]))
        clauses[mark[1]] = Clause(start, start + len(mark[2]), mark[2])
    formula, *lines = rest.splitlines()
    formula = re.sub(r"(\d)\(", r"at_least(\1,", formula).replace("!", "~")
    fields = {line[0]: line[2:] for line in lines}
    scenarios = {}
    for states, said in (line[1:].split(":", 1) for line in lines if line[0] == ">"):
        scenarios[said.strip()] = {clauses[own[0]]: own[1:] == "+" for own in states.split()}
    return MarkedRule(
        _MARK.sub(r"\2", marked),
        _logic(ast.parse(formula, mode="eval").body, clauses) if clauses else None,
        fields["?"].split(" / "),
        fields["x"].split(" / ") if scenarios else [],
        {clause: fields[letter] for letter, clause in clauses.items() if scenarios},
        scenarios,
    )


def _logic(node: ast.expr, clauses: dict[str, Clause]) -> Logic:
    found: Logic | None = None
    match node:
        case ast.Name(letter):
            found = Leaf(clauses[letter])
        case ast.UnaryOp(_, part):
            found = negation(_logic(part, clauses))
        case ast.BinOp(left, joint, right):
            join = all_of if isinstance(joint, ast.BitAnd) else any_of
            found = join([_logic(left, clauses), _logic(right, clauses)])
        case ast.Call(_, [ast.Constant(int(least)), *parts]):
            found = Group(least, tuple(_logic(part, clauses) for part in parts))
    if found is None:
        raise ValueError(node)
    return found
