"""From an English rule text to its conditions and their logic."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from gaokao_qa.readers.rules.english import sentences as grammar
from gaokao_qa.readers.rules.english.outline import Node, outline
from gaokao_qa.readers.rules.english.sentences import Force, Lead, Provision
from gaokao_qa.readers.rules.logic import (
    Clause,
    Group,
    Logic,
    all_of,
    any_of,
    at_least,
    leaves,
    negation,
)
from gaokao_qa.readers.rules.piece import Piece
from gaokao_qa.readers.rules.rule import Rule, check_count, check_length
from gaokao_qa.text.fold import fold

_LONGEST_SENTENCE, _LONGEST_TITLE = 600, 80


@lru_cache(maxsize=16)
def parse_rule(text: str, question: str) -> Rule:
    check_length(text)
    reader = _Reader(whole := Piece.of(text))
    nodes = outline(text, whole.folded)
    found = [each for each in reader.section(nodes) if each.logic] or reader.bare_list(nodes)
    rule = Rule(text, _combined(found), opposite=grammar.asks_opposite(fold(question), found))
    check_count(len(rule.conditions))
    titles = [own for own in map(reader.piece, nodes[:1]) if len(own) < _LONGEST_TITLE]
    context = {
        piece.start: piece.clause()
        for piece in (*titles, *(each.outcome for each in found), *reader.unread)
        if len(piece) > 1 and not any(c.start <= piece.start < c.end for c in rule.conditions)
    }
    listed = frozenset(reader.listed.intersection(rule.conditions))
    return replace(rule, context=tuple(sorted(context.values())), listed=listed)


def _combined(found: list[Provision]) -> Logic | None:
    def having(force: Force) -> list[Logic | None]:
        return [each.logic for each in found if each.force == force]

    needed = filter(None, [any_of(having("grant")), *having("require")])
    in_order = sorted(needed, key=lambda part: next(leaves(part)).clause)
    return all_of([*in_order, *map(negation, having("exclude"))])


class _Reader:
    def __init__(self, whole: Piece) -> None:
        self.whole = whole
        self.unread: list[Piece] = []
        self.listed: set[Clause] = set()

    def piece(self, node: Node) -> Piece:
        return self.whole[slice(*node.span)]

    def section(self, nodes: list[Node]) -> list[Provision]:
        found: list[Provision] = []
        for node in nodes:
            sentences = self._sentences(node)
            heading = sentences.pop() if node.children and sentences else None
            for sentence in sentences:
                self._read(sentence, found)
            if heading and node.children[0].style:
                found += self._list(grammar.lead(heading), node.children)
                continue
            if heading and node.style.startswith("heading"):
                self.unread.append(heading)
            elif heading:
                self._read(heading, found)
            found += self.section(node.children)
        return found

    def bare_list(self, nodes: list[Node]) -> list[Provision]:
        """A text that is only a list, under at most a title, lists what is required."""
        while len(nodes) == 1 and nodes[0].children:
            nodes = nodes[0].children
        items = [node for node in nodes if node.style and not node.children]
        found = self._list(Lead("require", None, self.whole[:0]), items)
        return [each for each in found if each.logic] if len(items) > 1 else []

    def _sentences(self, node: Node) -> list[Piece]:
        return [own[:_LONGEST_SENTENCE] for own in grammar.sentences(self.piece(node))]

    def _read(self, sentence: Piece, found: list[Provision]) -> None:
        if found and grammar.looks_back(sentence) and isinstance(found[-1].logic, Group):
            parts = list(found[-1].logic.parts)
            found[-1].logic = at_least(grammar.stated_count(sentence) or len(parts), parts)
        elif own := grammar.provisions(sentence):
            found += own
        else:
            self.unread.append(sentence)

    def _list(self, lead: Lead, nodes: list[Node]) -> list[Provision]:
        """The list's own provision, then those of items and notes that stand by themselves."""
        parts: list[Logic | None] = []
        apart: list[Provision] = []
        count = lead.least
        for node in nodes:
            sentences = self._sentences(node)
            if stated := [own for own in sentences if grammar.looks_back(own)]:
                count = grammar.stated_count(stated[0])
            if rest := [own for own in sentences if own not in stated]:
                parts.append(all_of(self._item(node, rest, lead, apart)))
        count = grammar.count_by_items([self.piece(n) for n in nodes if n.style], count)
        joined = (any_of if count else all_of)(parts)
        self.listed.update(leaf.clause for leaf in leaves(joined))
        return [Provision(lead.force, all_of([lead.logic, joined]), lead.outcome), *apart]

    def _item(
        self, node: Node, sentences: list[Piece], lead: Lead, apart: list[Provision]
    ) -> Iterator[Logic | None]:
        inner = grammar.lead(sentences[-1]) if node.children else None
        if not node.style or (inner and inner.concludes):
            apart += self.section([node])
        elif inner:
            if len(sentences) > 1:
                yield grammar.item(sentences[0], lead.stem)
            own, *others = self._list(inner, node.children)
            apart += others
            yield own.logic
        else:
            yield grammar.item(sentences[0], lead.stem)
            later: list[Provision] = []
            for sentence in sentences[1:]:
                self._read(sentence, later)
            # A demand inside an item is part of that item.
            yield from (own.logic for own in later if own.force == "require")
            apart += [own for own in later if own.force != "require"]
