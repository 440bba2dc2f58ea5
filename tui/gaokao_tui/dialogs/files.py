"""Pick a file or a folder to open, or a place to save."""

from collections.abc import Collection
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.events import Paste
from textual.widgets import Input, Static

from gaokao_qa.errors import GaokaoError
from gaokao_qa.messages import say
from gaokao_tui.dialogs.base import Dialog
from gaokao_tui.dialogs.simple import Confirm
from gaokao_tui.flows import ask, flow
from gaokao_tui.places import Listed, exists, is_folder, listing, places, typed_path
from gaokao_tui.typeset.cells import shown
from gaokao_tui.widgets.controls import Push, field
from gaokao_tui.widgets.table import Cell, Column, Table


class _Browser(Dialog[Path]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "enter"),
        Binding("backspace", "parent"),
        Binding("left", "app.focus('places')"),
        Binding("right", "app.focus('files')"),
    ]

    def __init__(
        self, title: str, accept: str, folder: Path, suffixes: Collection[str], name: Input
    ) -> None:
        super().__init__(title, accept)
        self.add_class("large", "browser", update=False)
        self._folder, self._suffixes, self._name_input = folder, suffixes, name
        self._places: Table[tuple[str, Path]] = Table(
            [Column()], lambda place: [place[0]], clicks=1, id="places"
        )
        self._files: Table[Listed] = Table(
            [Column(), Column(width=8)], self._cells, empty=say("app_files.empty"), id="files"
        )

    def body(self) -> ComposeResult:
        yield Static(id="folder")
        yield Horizontal(self._places, self._files)
        yield field(say("app_files.name"), self._name_input)

    def on_mount(self) -> None:
        self._places.show(places())
        self._go(self._folder if is_folder(self._folder) else Path.home())

    def _cells(self, entry: Listed) -> list[Cell]:
        if entry.path == self._folder.parent:
            return [(say("app_files.parent"), "$foreground-muted"), ""]
        if entry.is_folder:
            return [(f"▸ {entry.path.name}", "bold $text-primary"), ""]
        return [f"  {entry.path.name}", (entry.path.suffix[1:].upper(), "$foreground-muted")]

    def _go(self, folder: Path) -> None:
        folder = folder.resolve()
        try:
            entries = listing(folder, self._suffixes)
        except GaokaoError as error:
            return self.complain(str(error))
        self.complain("")
        came_from, self._folder = Listed(self._folder, True), folder
        above = [Listed(folder.parent, True)] if folder.parent != folder else []
        place = entries.index(came_from) if came_from in entries else 0
        self._files.show(above + entries, len(above) + place)
        self.query_one("#folder", Static).update(Content(shown(str(folder))))

    def action_parent(self) -> None:
        self._go(self._folder.parent)

    def action_enter(self) -> None:
        if self._places.has_focus and self._places.current:
            self._go(self._places.current[1])
            self._files.focus()
        elif entry := self._files.current:
            if entry.is_folder:
                self._go(entry.path)
            else:
                self._take(entry.path)

    def on_input_submitted(self) -> None:
        self.action_accept()

    def action_accept(self) -> None:
        typed = self._name_input.value.strip()
        if not typed:
            self.action_enter()
        elif is_folder(path := typed_path(typed, self._folder)):
            self._name_input.clear()
            self._go(path)
        else:
            self._take(path)

    def _take(self, path: Path) -> None:
        raise NotImplementedError


class OpenFile(_Browser):
    AUTO_FOCUS = "#files"

    def __init__(
        self, title: str, folder: Path, suffixes: Collection[str], folders: bool = False
    ) -> None:
        name = Input(placeholder=say("app_files.type_or_drop"), compact=True)
        super().__init__(title, say("app_files.open"), folder, suffixes, name)
        self._folders = folders

    def buttons(self) -> list[Push]:
        accept, cancel = super().buttons()
        whole = [Push(say("app_files.whole_folder"), "folder", id="whole")] if self._folders else []
        return [accept, *whole, cancel]

    def on_paste(self, event: Paste) -> None:
        self._name_input.value = event.text.strip()
        self._name_input.focus()

    def action_folder(self) -> None:
        self.finish(self._folder)

    def _take(self, path: Path) -> None:
        if exists(path):
            self.finish(path)
        else:
            self.complain(say("files.missing", path=path))


class SaveFile(_Browser):
    AUTO_FOCUS = "Input"

    def __init__(self, title: str, folder: Path, name: str) -> None:
        self._suffix = Path(name).suffix
        entry = Input(name, compact=True)
        super().__init__(title, say("app.save"), folder, [self._suffix], entry)

    @flow
    async def _take(self, path: Path) -> None:
        if path.suffix.lower() != self._suffix:
            path = path.with_name(path.name + self._suffix)
        if not is_folder(path.parent):
            return self.complain(say("app_files.no_folder", path=path.parent))
        question = say("app_files.exists", name=path.name)
        replace = Confirm(say("app.save"), question, say("app_files.replace"), risky=True)
        if exists(path):
            await ask(self.app, replace)
        self.finish(path)
