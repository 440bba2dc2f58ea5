"""Where a student can look after answering: evidence, and a history question's entities."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from gaokao_qa.bank import Bank
from gaokao_qa.exam import Evidence
from gaokao_qa.messages import say
from gaokao_qa.practice.sessions import Item
from gaokao_tui.blocks import GAP, MUTED, evidence_blocks, labelled
from gaokao_tui.typeset import Block

if TYPE_CHECKING:
    from gaokao_qa.knowledge.browsing import Heading


@dataclass(frozen=True)
class Leads:
    evidence: Sequence[Evidence] = ()
    # Whether a reader could find the evidence that the bank lacks.
    can_seek: bool = False
    entities: Sequence["Heading"] = ()

    def blocks(self) -> list[Block]:
        shown = evidence_blocks([each for each in self.evidence if each.source])
        if in_passage := [each for each in self.evidence if not each.source]:
            key = "by_option" if in_passage[0].option else "in_passage"
            shown.append(Block(say(f"app_practice.{key}"), MUTED))
        if self.can_seek:
            shown.append(Block(say("app_practice.seek"), MUTED))
        if self.entities:
            names = "、".join(each.name for each in self.entities)
            shown.append(labelled("app_practice.entities", names, "$text-secondary"))
        return [GAP, *shown] if shown else []


def find_leads(bank: Bank, item: Item) -> Leads:
    """Loads no model, but may index the graph, so it belongs in a thread."""
    from gaokao_qa.bank import evidence

    key = item.question.answer or ""
    found = [*evidence.stored(bank, item.entry, item.question)]
    found.sort(key=lambda each: each.option not in key)
    entities: list[Heading] = []
    is_mistake = item.grade and item.grade.outcome in ("wrong", "partial")
    if is_mistake and evidence.is_of_history(bank, item.entry):
        from gaokao_qa.knowledge import browsing, opening

        entities = browsing.entities_of(opening.open_graph(bank.path), item.entry.question)
    return Leads(tuple(found), not found and evidence.can_seek(bank, item.entry), tuple(entities))
