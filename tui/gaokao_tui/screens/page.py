"""What every full screen has: a title bar, a key bar, help, and ways to ask the user."""

from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, Vertical
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Static

from gaokao_qa.bank import Bank, settings
from gaokao_qa.exam import Picture
from gaokao_qa.messages import say
from gaokao_tui.blocks import GAP, HEADING
from gaokao_tui.dialogs.base import Dialog
from gaokao_tui.dialogs.busy import Job, in_thread
from gaokao_tui.dialogs.choose import Choose
from gaokao_tui.dialogs.simple import Notice
from gaokao_tui.flows import ask
from gaokao_tui.typeset import Block
from gaokao_tui.typeset.cells import shown
from gaokao_tui.widgets.controls import Line, Push
from gaokao_tui.widgets.key_bar import KeyBar
from gaokao_tui.widgets.message_line import MessageLine

if TYPE_CHECKING:
    from gaokao_tui.app import GaokaoApp

Result = TypeVar("Result")


class Page(Screen[None]):
    app: "GaokaoApp"
    # The catalogue that holds the page's `title` and `help`.
    AREA: str
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "back", "back")]

    def __init__(self, classes: str = "") -> None:
        super().__init__(classes=classes)
        self._subject = Static(id="subject")
        self._status = Static(id="status")
        self.message = MessageLine()

    @property
    def bank(self) -> Bank:
        return self.app.bank

    def compose(self) -> ComposeResult:
        with HorizontalGroup(id="title-bar"):
            if self.check_action("back", ()):
                back = Push(say("app.back"), "back", id="back")
                back.can_focus = False
                yield back
            yield Static(Content(self.heading()), id="heading")
            yield self._subject
            yield self._status
        with Vertical(id="body"):
            yield from self.body()
        yield self.message
        yield KeyBar()

    def heading(self) -> str:
        return say(f"{self.AREA}.title")

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def set_subject(self, text: str) -> None:
        self._subject.update(Content(shown(text)), layout=False)

    def set_status(self, text: str, style: str = "") -> None:
        status = Content.assemble((shown(text), style))
        self._status.update(status, layout=status.cell_length != self._status.size.width)

    def on_screen_suspend(self) -> None:
        self.message.hide()

    def action_back(self) -> None:
        if self.is_active:
            self.app.pop_screen()

    def show_help(self) -> None:
        def points(key: str) -> list[Block]:
            return [Block(line, label="· ") for line in say(key).strip().splitlines()]

        everywhere = [GAP, Block(say("app.everywhere"), HEADING), *points("app.help")]
        help_text = Notice(self.heading(), *points(f"{self.AREA}.help"), *everywhere)
        self.app.push_screen(help_text)

    # The rest is for flows. Each raises Cancelled if the user backs out.

    async def ask(self, dialog: Dialog[Result]) -> Result:
        return await ask(self.app, dialog)

    async def choose(self, title: str, choices: Sequence[tuple[Result, str, str]]) -> Result:
        return (await self.ask(Choose(title, choices)))[0]

    async def wait_for(self, stage: str, work: Callable[[], Result]) -> Result:
        return await in_thread(self.app, Job(stage), work)

    async def wait_for_readers(self, stage: str, work: Callable[[Job], Result]) -> Result:
        job = Job(stage, stop=self.app.readers.stop)
        if isinstance(self.focused, Line) and self.app.readers.is_running:
            # The dialog would swallow what is typed next.
            job.patience = 1.2
        self.app.readers.progress = job.report
        return await in_thread(self.app, job, lambda: work(job), cancellable=True)

    async def file_to_open(
        self, title: str, suffixes: Collection[str], folders: bool = False
    ) -> Path:
        from gaokao_tui.dialogs.files import OpenFile

        return await self._pick(lambda folder: OpenFile(title, folder, suffixes, folders))

    async def file_to_save(self, title: str, name: str) -> Path:
        from gaokao_tui.dialogs.files import SaveFile

        return await self._pick(lambda folder: SaveFile(title, folder, name))

    async def _pick(self, picker: Callable[[Path], Dialog[Path]]) -> Path:
        path = await self.ask(picker(Path(settings.get(self.bank, "folder") or Path.cwd())))
        settings.put(self.bank, "folder", str(path if path.is_dir() else path.parent))
        return path

    async def open_pictures(self, pictures: Sequence[Picture]) -> None:
        from gaokao_tui.pictures import open_picture

        picture = pictures[0]
        if len(pictures) > 1:
            names = [(each, say("app.picture", number=n), "") for n, each in enumerate(pictures, 1)]
            picture = await self.choose(say("app_keys.pictures"), names)
        open_picture(picture, self.app.scratch_folder)
        self.notify(say("app.picture_opened"))
