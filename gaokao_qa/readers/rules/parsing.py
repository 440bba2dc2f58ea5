"""From a rule text and a question to the conditions that bear on it, and their logic."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from types import ModuleType

from gaokao_qa.errors import GaokaoError
from gaokao_qa.readers.rules import chinese, english
from gaokao_qa.readers.rules.chinese_asides import without_asides
from gaokao_qa.readers.rules.chinese_conditions import denials_apart
from gaokao_qa.readers.rules.chinese_words import LISTED
from gaokao_qa.readers.rules.combining import bearing_on, combined
from gaokao_qa.readers.rules.grammar import Lead, Piece, Provision
from gaokao_qa.readers.rules.logic import (
    Clause,
    Group,
    Logic,
    all_of,
    any_of,
    at_least,
    leaves,
    rewritten,
)
from gaokao_qa.readers.rules.outline import Node, outline
from gaokao_qa.readers.rules.overlap import is_chinese
from gaokao_qa.text.fold import fold

MAX_CHARACTERS = 20_000
MAX_CONDITIONS = 80
_BARS = "申[请报]|报[名考]|参[评加]|享受|受理|范围|之列"
_LONGEST_SENTENCE = 600


@dataclass(frozen=True)
class Rule:
    text: str
    # When the asker qualifies. None if the text states no condition.
    logic: Logic | None
    conditions: tuple[Clause, ...]
    # The title, the outcomes and, of an English text, the other sentences.
    context: tuple[Clause, ...]
    # The question asks whether one is refused, so that qualifying means "no".
    opposite: bool
    # The conditions that are items of a list.
    listed: frozenset[Clause]


@lru_cache(maxsize=16)
def parse_rule(text: str, question: str, fine: bool = False) -> Rule:
    """`fine` also parts a list item from a denial in it, so that each can be asked plainly."""
    if not text.strip():
        raise GaokaoError("rules.empty")
    if len(text) > MAX_CHARACTERS:
        raise GaokaoError("rules.too_long", limit=MAX_CHARACTERS)
    whole, question = Piece.of(text), fold(question)
    reader = _Reader(whole, chinese if is_chinese(text) else english)
    nodes = outline(text, whole.folded)
    found = [each for each in reader.section(nodes, ()) if each.logic]
    found = found or reader.bare_list(nodes)
    found = found or [own for each in reader.unread for own in reader.grammar.last_resort(each)]
    if reader.grammar is chinese:
        found = bearing_on(question, without_asides(found))
    logic = combined(found, question)
    if fine and logic:
        logic = rewritten(logic, lambda leaf: denials_apart(leaf, whole))
    conditions = sorted({leaf.clause for leaf in leaves(logic)})
    if len(conditions) > MAX_CONDITIONS:
        raise GaokaoError("rules.too_many", limit=MAX_CONDITIONS)
    context = [reader.piece(node) for node in nodes[:1] if len(reader.piece(node)) < 80]
    context += [piece for each in found for piece in (*each.topic[-1:], each.outcome)]
    if reader.grammar is english:
        context += reader.unread
    apart = {
        piece.start: piece.clause()
        for piece in context
        if len(piece) > 1 and not any(c.start <= piece.start < c.end for c in conditions)
    }
    opposite = reader.grammar.asks_opposite(question, found)
    listed = frozenset(reader.listed.intersection(conditions))
    return Rule(text, logic, tuple(conditions), tuple(sorted(apart.values())), opposite, listed)


class _Reader:
    def __init__(self, whole: Piece, grammar: ModuleType) -> None:
        self.whole, self.grammar = whole, grammar
        self.unread: list[Piece] = []
        self.listed: set[Clause] = set()

    def piece(self, node: Node) -> Piece:
        return self.whole[slice(*node.span)]

    def section(self, nodes: list[Node], topic: tuple[Piece, ...]) -> list[Provision]:
        found: list[Provision] = []
        for node in nodes:
            sentences, children = self._parts(node)
            heading = sentences.pop() if children and sentences else None
            for sentence in sentences:
                self._read(sentence, topic, found)
            if heading is None:
                found += self.section(children, topic)
            elif lead := self._lead(heading, node, children):
                found += self._list(lead, children, topic)
            elif not self.grammar.is_other_matter(heading):
                if node.style.startswith("heading") and self.grammar is english:
                    self.unread.append(heading)
                else:
                    self._read(heading, topic, found)
                found += self.section(children, (*topic, heading))
            else:
                # Among other matters, only a refusal or an amount for some class is a provision.
                inner = self.section(children, topic)
                barring = [
                    own for own in inner if own.force == "exclude" and own.outcome.find(_BARS)
                ]
                found += barring if found else inner
        return found

    def bare_list(self, nodes: list[Node]) -> list[Provision]:
        """A text that is only a list, under at most a title, lists what is required."""
        while len(nodes) == 1 and nodes[0].children:
            if self.grammar.is_other_matter(self.piece(nodes[0])):
                return []
            nodes = nodes[0].children
        items = [node for node in nodes if node.style and not node.children]
        found = self._list(Lead("require", None, self.whole[:0]), items, ())
        return [each for each in found if each.logic] if len(items) > 1 else []

    def _lead(self, heading: Piece, node: Node, children: list[Node]) -> Lead | None:
        titled = node.style.startswith(("heading", "chapter")) or not node.style
        if self.grammar is english and not children[0].style:
            return None
        if titled and any(
            child.style.startswith(("hanzi", "article")) and child.children for child in children
        ):
            return None
        return self.grammar.lead(heading)

    def _parts(self, node: Node) -> tuple[list[Piece], list[Node]]:
        """A node's sentences and its items, which may follow a colon on the same line."""
        sentences = [own[:_LONGEST_SENTENCE] for own in self.grammar.sentences(self.piece(node))]
        for index, sentence in enumerate(sentences):
            colon = sentence.find(":")
            if colon and self.grammar is chinese and not node.children:
                head, rest = sentence[: colon.start()], sentence[colon.end() :]
                if chinese.lead(head) or chinese.is_other_matter(head):
                    counted = chinese.stated_count(head) is not None or head.find(LISTED)
                    marks = (";", ",(?!且|并|但)", "、") if counted else (";",)
                    items = next((own for mark in marks if len(own := rest.split(mark)) > 1), None)
                    inline = [
                        Node((own.start, own.end), "inline" if items else "")
                        for own in items or [rest]
                    ]
                    later = [Node((own.start, own.end), "later") for own in sentences[index + 1 :]]
                    return [*sentences[:index], head], inline + later
        return sentences, node.children

    def _read(self, sentence: Piece, topic: tuple[Piece, ...], found: list[Provision]) -> bool:
        if found and self.grammar.looks_back(sentence) and isinstance(found[-1].logic, Group):
            count = self.grammar.stated_count(sentence)
            parts = list(found[-1].logic.parts)
            found[-1].logic = at_least(count or len(parts), parts)
            return True
        own = [replace(each, topic=topic) for each in self.grammar.provisions(sentence)]
        found += own
        if not own:
            self.unread.append(sentence)
        return bool(own)

    def _list(self, lead: Lead, nodes: list[Node], topic: tuple[Piece, ...]) -> list[Provision]:
        """The list's own provision, then those of items and notes that stand by themselves."""
        parts: list[Logic] = []
        apart: list[Provision] = []
        count = lead.least
        if len(nodes) == 1 and nodes[0].style == "bare":
            nodes = [replace(nodes[0], style="")]
        for node in nodes:
            sentences, children = self._parts(node)
            if not sentences:
                continue
            stated = [own for own in sentences[1:] if self.grammar.looks_back(own)]
            sentences = [own for own in sentences if own not in stated]
            count = self.grammar.stated_count(stated[0]) if stated else count
            if self.grammar.looks_back(sentences[0]):
                count = self.grammar.stated_count(sentences[0])
            elif logic := all_of(self._item(node, sentences, children, lead, topic, apart)):
                parts.append(logic)
        count = self.grammar.count_by_items([self.piece(n) for n in nodes if n.style], count)
        joined = at_least(count, parts) if count > 1 else (any_of if count else all_of)(parts)
        listed = any(node.style for node in nodes)
        self.listed.update(leaf.clause for leaf in leaves(joined))
        return [
            Provision(lead.force, all_of([lead.logic, joined]), lead.outcome, None, topic, listed),
            *apart,
        ]

    def _item(
        self,
        node: Node,
        sentences: list[Piece],
        children: list[Node],
        lead: Lead,
        topic: tuple[Piece, ...],
        apart: list[Provision],
    ) -> Iterator[Logic | None]:
        first, *rest = sentences
        if children:
            inner = self.grammar.lead(sentences[-1])
            if not node.style or (inner and inner.concludes) or self.grammar.is_other_matter(first):
                apart += self.section([node], topic)
                return
            if len(sentences) > 1 or not (inner or len(first) < 7):
                yield self.grammar.item(first, lead.stem)
            own, *others = self._list(
                inner or replace(lead, least=None, logic=None), children, topic
            )
            apart += others
            yield own.logic
            return
        if node.style in ("", "later") or self.grammar.concludes(first):
            before = len(apart)
            self._read(first, topic, apart)
            if len(apart) == before and node.style != "later":
                yield self.grammar.item(first) if node.style else self.grammar.unmarked(first)
        else:
            apart += self.grammar.bracketed_waivers(first)
            yield self.grammar.item(first, lead.stem)
        for sentence in rest:
            own_provisions: list[Provision] = []
            if not self._read(sentence, topic, own_provisions) and not node.style:
                yield self.grammar.unmarked(sentence)
            # A demand inside an item is part of that item.
            within = [own for own in own_provisions if own.force == "require" and node.style]
            yield from (own.logic for own in within)
            apart += [own for own in own_provisions if own not in within]
