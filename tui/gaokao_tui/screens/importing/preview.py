"""What the importer made of a paper, its doubts first, to fix before saving."""

from collections import Counter
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, HorizontalGroup
from textual.widgets import Static

from gaokao_qa import formats
from gaokao_qa.bank import revising
from gaokao_qa.exam import Passage, Picture, Problem, Question
from gaokao_qa.messages import say
from gaokao_tui import blocks
from gaokao_tui.dialogs.simple import Confirm, Prompt
from gaokao_tui.flows import flow
from gaokao_tui.screens.importing.draft import Draft, Part
from gaokao_tui.screens.page import Page
from gaokao_tui.typeset import Block, Prose
from gaokao_tui.widgets.controls import Push
from gaokao_tui.widgets.question_table import question_cells, question_columns
from gaokao_tui.widgets.table import Cell, Table
from gaokao_tui.widgets.text_pane import TextPane


def _cells(part: Part) -> list[Cell]:
    if isinstance(part, Problem):
        texts, style = (
            ["!", say("app_import.doubt"), f"{part.where} {part.message}"],
            "$text-warning",
        )
    elif isinstance(part, Passage):
        texts, style = ["", say("app.passage"), part.title or part.text], "$text-secondary"
    else:
        return question_cells(part)
    return [*((text, style) for text in texts), ""]


class Preview(Page):
    AREA = "app_import"
    AUTO_FOCUS = "Table"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "edit", "edit"),
        Binding("f2", "rename", "rename"),
        Binding("f3", "add", "add"),
        Binding("f4", "pictures", "pictures"),
        Binding("f5", "key_file", "key_file"),
        Binding("delete", "delete", "delete"),
        Binding("ctrl+z", "undo", "undo"),
        Binding("ctrl+s", "save"),
    ]

    def __init__(self, drafts: list[Draft]) -> None:
        super().__init__()
        self._drafts, self._total = drafts, len(drafts)
        self._table: Table[Part] = Table(question_columns(), _cells, empty=say("app.nothing_found"))
        self._detail = TextPane()

    @property
    def _draft(self) -> Draft:
        return self._drafts[0]

    @property
    def has_unsaved(self) -> bool:
        return True

    def body(self) -> ComposeResult:
        with HorizontalGroup(classes="tools"):
            yield Static(id="counts")
            yield Push(say("app_import.save"), "save", id="save", classes="primary")
            if self._total > 1:
                yield Push(say("app_import.skip"), "skip", id="skip")
                yield Push(say("app_import.save_all"), "save_all", id="save-all")
        yield Container(self._table, self._detail, classes="split")

    def on_mount(self) -> None:
        self._reload(0)

    def _reload(self, cursor: int | None = None) -> None:
        paper = self._draft.paper
        self.set_subject(paper.title)
        if self._total > 1:
            place = self._total - len(self._drafts) + 1
            self.set_status(say("app_import.place", place=place, total=self._total))
        keyed = Counter(question.answer is not None for question in paper.questions)
        counts = say(
            "app_import.counts",
            questions=len(paper.questions),
            keyless=keyed[False],
            problems=len(paper.problems),
        )
        style = "$text-warning" if paper.problems else "$text-success"
        self.query_one("#counts", Static).update(Prose(Block(counts, style)))
        self._table.show(self._draft.parts(), cursor)

    def _target(self) -> Passage | Question | None:
        part = self._table.current
        return self._draft.question_with(part) if isinstance(part, Problem) else part

    def _pictures(self) -> list[Picture]:
        target = self._target()
        if isinstance(target, Question):
            return blocks.pictures_of(target)
        return target.pictures if target else []

    def on_table_moved(self) -> None:
        part, target = self._table.current, self._target()
        shown = []
        if isinstance(part, Problem):
            shown = [Block(part.where, "bold $text-warning"), Block(part.message), blocks.GAP]
        if isinstance(target, Question):
            shown += blocks.question_blocks(target)
        elif target:
            shown += [*blocks.picture_notice(target.pictures), *blocks.passage_blocks(target)]
        self._detail.show(*shown)
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "pictures":
            return bool(self._pictures())
        if action == "key_file":
            return self._draft.source is not None
        return self._draft.edited if action == "undo" else True

    @flow
    async def action_edit(self) -> None:
        from gaokao_tui.dialogs.editors import QuestionEditor, TextEditor

        target = self._target()
        if isinstance(target, Question):
            editor = QuestionEditor(target, self._draft.paper.passages)
            self._draft.put(target, await self.ask(editor))
        elif target:
            text = await self.ask(TextEditor(say("app_edit.edit_passage"), target.text))
            self._draft.put(target, revising.revise_passage(target, text))
        else:
            self.notify(say("app_import.nothing_to_edit"))
        self._reload()

    @flow
    async def action_add(self) -> None:
        from gaokao_tui.dialogs.editors import QuestionEditor, TextEditor

        choices = [(name, say(f"app_import.add_{name}"), "") for name in ("question", "passage")]
        if await self.choose(say("app_keys.add"), choices) == "passage":
            self._draft.add_passage(await self.ask(TextEditor(say("app_import.add_passage"))))
            return self._reload(len(self._draft.parts()) - 1)
        target = self._target()
        after = target if isinstance(target, Question) else None
        editor = QuestionEditor(self._draft.blank_question(after), self._draft.paper.passages)
        question = await self.ask(editor)
        self._draft.add_question(question, after)
        self._reload(self._draft.parts().index(question))

    def action_delete(self) -> None:
        part = self._table.current
        if isinstance(part, Passage | Question):
            self._draft.put(part, None)
            self._reload()

    def action_undo(self) -> None:
        self._draft.undo()
        self._reload()

    @flow
    async def action_rename(self) -> None:
        prompt = Prompt(say("app_keys.rename"), say("app.paper_title"), self._draft.paper.title)
        self._draft.rename(await self.ask(prompt))
        self._reload()

    @flow
    async def action_pictures(self) -> None:
        await self.open_pictures(self._pictures())

    @flow
    async def action_key_file(self) -> None:
        source = self._draft.source
        assert source
        await self._may_lose_fixes()
        key = await self.file_to_open(say("app_keys.key_file"), formats.SUFFIXES)
        reading = say("app_import.reading", name=key.name)
        paper = await self.wait_for(reading, lambda: formats.read_paper(source, key))
        # In a folder, the key file is no longer a paper of its own.
        others = [draft for draft in self._drafts[1:] if draft.source != key]
        self._drafts = [Draft(paper, source), *others]
        self._reload(0)

    async def _may_lose_fixes(self) -> None:
        if self._draft.edited:
            await self.ask(
                Confirm(self.heading(), say("app_edit.discard"), say("app.discard"), True)
            )

    @flow
    async def action_back(self) -> None:
        question = say("app_import.leave")
        await self.ask(Confirm(self.heading(), question, say("app.discard"), self._draft.edited))
        super().action_back()

    @flow
    async def action_skip(self) -> None:
        await self._may_lose_fixes()
        self._next()

    @flow
    async def action_save(self) -> None:
        saved = await self.wait_for(say("app_import.saving"), lambda: self._draft.save(self.bank))
        self.notify(saved.summary())
        self._next()

    @flow
    async def action_save_all(self) -> None:
        def save() -> None:
            for draft in self._drafts:
                draft.save(self.bank)

        await self.wait_for(say("app_import.saving"), save)
        self.notify(say("app_import.all_saved", count=len(self._drafts)))
        super().action_back()

    def _next(self) -> None:
        if len(self._drafts) == 1:
            return super().action_back()
        self._drafts.pop(0)
        self._reload(0)
        self._table.focus()
