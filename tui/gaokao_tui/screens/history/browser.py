"""Looking through the graph: a timeline or search results, and an entity with its neighbours."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, HorizontalGroup, Vertical
from textual.content import Content
from textual.widgets import Input

from gaokao_qa.bank import graph_notes
from gaokao_qa.knowledge import browsing
from gaokao_qa.knowledge.browsing import Heading, Neighbour
from gaokao_qa.knowledge.dates import parse_period
from gaokao_qa.knowledge.graph import Graph
from gaokao_qa.knowledge.opening import open_graph
from gaokao_qa.messages import say
from gaokao_tui.blocks import GAP, HEADING, MUTED, labelled
from gaokao_tui.flows import flow, start
from gaokao_tui.screens.page import Page
from gaokao_tui.typeset import Block
from gaokao_tui.typeset.cells import shown
from gaokao_tui.widgets.table import Cell, Column, Table
from gaokao_tui.widgets.text_pane import TextPane


@dataclass(frozen=True)
class Listing:
    title: str
    # What practice questions are drawn from; None for the entity under the cursor.
    scope: str | None
    headings: Sequence[Heading]
    cursor: int = 0


async def enter(page: Page) -> None:
    graph = await _graph(page)
    first = browsing.topics(graph)[0]
    page.app.push_screen(Browser(graph, _timeline(graph, first)))


async def open_notes(page: Page, file: str) -> None:
    """The entities that a teacher's file speaks of, whether or not the shipped graph has them."""
    graph = await _graph(page)
    names = (record["name"] for record in graph_notes.records(page.bank) if record["file"] == file)
    numbers = dict.fromkeys(graph.find(name) for name in names if name)
    headings = [browsing.heading(graph, number) for number in numbers if number is not None]
    page.app.push_screen(Browser(graph, Listing(file, None, headings)))


async def open_entities(page: Page, headings: Sequence[Heading], cursor: int = 0) -> None:
    listing = Listing(say("app_keys.entities"), None, headings, cursor)
    page.app.push_screen(Browser(await _graph(page), listing))


async def _graph(page: Page) -> Graph:
    return await page.wait_for(say("app_graph.opening"), lambda: open_graph(page.bank.path))


def _timeline(graph: Graph, scope: str, people: bool = False) -> Listing:
    title = say("app_graph.timeline", scope=scope or say("app_graph.everything"))
    return Listing(title, scope, browsing.timeline(graph, scope, people))


def _around(graph: Graph, heading: Heading) -> Listing:
    listing = _timeline(graph, heading.name, people=True)
    headings = listing.headings if heading in listing.headings else [heading, *listing.headings]
    return replace(listing, headings=headings, cursor=headings.index(heading))


def _found(graph: Graph, text: str) -> Listing:
    if parse_period(text):
        return _timeline(graph, text)
    return Listing(say("app_graph.found", text=text), text, browsing.search(graph, text))


def _heading_cells(heading: Heading) -> list[Cell]:
    return [(_year(heading.year), "$text-secondary"), heading.name, (heading.kind, MUTED)]


def _year(year: int | None) -> str:
    if year is None or year > 0:
        return str(year or "")
    return say("app_graph.bc", year=-year) if year > -10_000 else say("app_graph.prehistory")


def _neighbour_cells(neighbour: Neighbour) -> list[Cell]:
    return [(neighbour.relation, MUTED), neighbour.heading.name, (neighbour.heading.when, MUTED)]


def _entity_blocks(entity: browsing.Page) -> list[Block]:
    head = entity.heading
    facts = " · ".join(filter(None, [head.kind, head.when, entity.place]))
    blocks = [Block(head.name, HEADING), Block(facts, "$text-secondary")]
    if entity.aliases:
        blocks.append(labelled("app_graph.aliases", "、".join(entity.aliases), MUTED))
    blocks += [Block(head.summary)] if head.summary else []
    label = None
    for point in entity.points:
        if point.label != label:
            label = point.label
            blocks += [GAP, Block(label, "bold $text-accent")] if label else [GAP]
        blocks.append(Block(point.text, label="· "))
        if point.from_notes:
            blocks.append(Block(point.source, "$text-success", label="  "))
    return [*blocks, GAP, labelled("app.source", entity.source, MUTED)]


class Browser(Page):
    AREA = "app_graph"
    AUTO_FOCUS = "#search"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "follow"),
        Binding("up", "move(-1)"),
        Binding("down", "move(1)"),
        Binding("pageup", "turn(-1)"),
        Binding("pagedown", "turn(1)"),
        Binding("f2", "topic", "topic"),
        Binding("f3", "timeline", "timeline"),
        Binding("f5", "quiz", "quiz"),
    ]

    def __init__(self, graph: Graph, listing: Listing) -> None:
        super().__init__()
        self._graph, self._listing = graph, listing
        # Where Esc goes back to, from a neighbour that was followed.
        self._trail: list[Listing] = []
        self._untyped = listing
        self._search = Input(placeholder=say("app_graph.placeholder"), id="search", compact=True)
        columns = [Column(width=7, right=True), Column(), Column(width=4)]
        self._list = Table(columns, _heading_cells, empty=say("app.nothing_found"), id="entities")
        self._entity = TextPane()
        columns = [Column(width=10), Column(), Column(width=22, needs=64)]
        self._neighbours = Table(columns, _neighbour_cells, clicks=1, id="neighbours")

    def body(self) -> ComposeResult:
        self._neighbours.border_title = say("app_graph.neighbours")
        yield HorizontalGroup(self._search, classes="tools")
        yield Horizontal(self._list, Vertical(self._entity, self._neighbours, id="entity"))

    def on_mount(self) -> None:
        self.set_status(say("app_graph.model_written"), "$text-warning")
        self._present(self._listing)

    def _present(self, listing: Listing) -> None:
        self._listing = listing
        self._list.border_title = Content(shown(listing.title))
        self._list.show(listing.headings, listing.cursor)

    def _go(self, listing: Listing) -> None:
        self._trail.append(replace(self._listing, cursor=self._list.cursor))
        self._present(listing)
        self._search.focus()

    def on_table_moved(self, event: Table.Moved) -> None:
        if event.table is self._list:
            heading = self._list.current
            entity = browsing.page(self._graph, heading.name) if heading else None
            self._entity.show(*(_entity_blocks(entity) if entity else ()))
            self._neighbours.show(entity.neighbours if entity else (), 0)

    def on_input_changed(self) -> None:
        start(self, self._find, "search")

    async def _find(self) -> None:
        text = self._search.value.strip()
        self._trail.clear()
        self._present(await asyncio.to_thread(_found, self._graph, text) if text else self._untyped)

    def on_input_submitted(self) -> None:
        self.action_follow()

    def action_follow(self) -> None:
        if neighbour := self._neighbours.current:
            if self._neighbours.has_focus:
                self._go(_around(self._graph, neighbour.heading))
            else:
                self._neighbours.focus()

    def action_back(self) -> None:
        if self._neighbours.has_focus:
            self._search.focus()
        elif self._trail:
            self._present(self._trail.pop())
        else:
            super().action_back()

    def action_move(self, rows: int) -> None:
        self._list.action_move(rows)

    def action_turn(self, pages: int) -> None:
        self._entity.turn(pages)

    @flow
    async def action_topic(self) -> None:
        topics = [(topic, topic, "") for topic in browsing.topics(self._graph)]
        everything = ("", say("app_graph.everything"), "")
        scope = await self.choose(say("app_keys.topic"), [*topics, everything])
        self._untyped = await self.wait_for(
            say("app.working"), lambda: _timeline(self._graph, scope)
        )
        with self._search.prevent(Input.Changed):
            self._search.clear()
        self._trail.clear()
        self._present(self._untyped)

    def action_timeline(self) -> None:
        if heading := self._list.current:
            self._go(_around(self._graph, heading))

    @flow
    async def action_quiz(self) -> None:
        from gaokao_tui.screens.history.quiz import make_quiz

        if heading := self._list.current:
            scope = self._listing.scope
            await make_quiz(self, self._graph, heading.name if scope is None else scope)
