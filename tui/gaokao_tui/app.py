"""The app: what all screens share."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, ClassVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.screen import Screen

from gaokao_qa.bank import Bank, settings
from gaokao_qa.messages import say
from gaokao_tui.flows import reporting
from gaokao_tui.reader_process import ReaderProcess
from gaokao_tui.screens.home import Home
from gaokao_tui.themes import DARK, LIGHT
from gaokao_tui.typeset.cells import shown
from gaokao_tui.typeset.wrap import wrap

_TOAST_WIDTH = 44


class GaokaoApp(App[None]):
    TITLE = "gaokao-qa"
    CSS_PATH: ClassVar = ["styles/base.tcss", "styles/dialogs.tcss", "styles/screens.tcss"]
    ENABLE_COMMAND_PALETTE = False
    HORIZONTAL_BREAKPOINTS: ClassVar = [(0, "narrow"), (110, "wide")]
    VERTICAL_BREAKPOINTS: ClassVar = [(0, "short"), (34, "tall")]
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f1", "help", "help"),
        Binding("f9", "switch_theme", show=False),
    ]

    def __init__(self, bank: Bank, readers: ReaderProcess) -> None:
        super().__init__()
        self.bank = bank
        self.readers = readers
        self.animation_level = "none"
        self._scratch: TemporaryDirectory[str] | None = None
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        self.theme = LIGHT.name if settings.get(bank, "theme") == LIGHT.name else DARK.name

    def get_default_screen(self) -> Screen[None]:
        return Home()

    def on_unmount(self) -> None:
        self.readers.stop()
        if self._scratch:
            self._scratch.cleanup()

    @property
    def scratch_folder(self) -> Path:
        self._scratch = self._scratch or TemporaryDirectory(ignore_cleanup_errors=True)
        return Path(self._scratch.name)

    async def run_action(self, *args: Any, **kwargs: Any) -> bool:
        with reporting(self):
            return await super().run_action(*args, **kwargs)
        return True

    def notify(self, message: str, **options: Any) -> None:  # type: ignore[override]
        lines = (shown(message[start:end]) for start, end in wrap(message, _TOAST_WIDTH))
        super().notify("\n".join(line.rstrip() for line in lines), **options | {"markup": False})

    def action_help(self) -> None:
        if show_help := getattr(self.screen, "show_help", None):
            show_help()

    def action_help_quit(self) -> None:
        self.notify(say("app.how_to_quit"))

    def action_switch_theme(self) -> None:
        self.theme = LIGHT.name if self.theme == DARK.name else DARK.name
        settings.put(self.bank, "theme", self.theme)
