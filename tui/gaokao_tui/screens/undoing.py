"""A page that lists things from the bank, deletes them, and takes deletions back."""

from collections.abc import Callable
from typing import ClassVar

from textual.binding import Binding, BindingType

from gaokao_qa.bank import trash
from gaokao_qa.messages import say
from gaokao_tui.flows import flow, reporting
from gaokao_tui.screens.page import Page


class UndoingPage(Page):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+z", "undo", "undo", priority=True)]

    def reload(self) -> None:
        raise NotImplementedError

    def on_mount(self) -> None:
        with reporting(self.app):
            self.reload()

    async def delete(self, deleting: Callable[[], trash.Deletion]) -> None:
        deletion = await self.wait_for(say("app.working"), deleting)
        self.notify(say("app.deleted", what=deletion.label))
        self.reload()

    @flow
    async def action_undo(self) -> None:
        deletion = await self.wait_for(say("app.working"), lambda: trash.undo(self.bank))
        self.notify(say("app.restored", what=deletion.label) if deletion else say("app.no_undo"))
        self.reload()
