"""The app: what all screens share."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.screen import Screen

from gaokao_qa.bank import Bank, settings
from gaokao_qa.messages import say
from gaokao_tui.dialogs.simple import Confirm
from gaokao_tui.flows import reporting
from gaokao_tui.reader_process import ReaderProcess
from gaokao_tui.screens.home import Home
from gaokao_tui.screens.page import Page
from gaokao_tui.themes import DARK, LIGHT


class GaokaoApp(App[None]):
    TITLE = "gaokao-qa"
    CSS_PATH: ClassVar = ["styles/base.tcss", "styles/dialogs.tcss", "styles/screens.tcss"]
    ENABLE_COMMAND_PALETTE = False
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

    def on_resize(self, event: events.Resize) -> None:
        # Textual's own breakpoints are set on each screen after it is drawn, which draws it twice.
        wide, tall = event.size.width >= 110, event.size.height >= 34
        self.update_classes({"wide": wide, "narrow": not wide, "tall": tall, "short": not tall})

    def on_unmount(self) -> None:
        self.readers.stop()
        if self._scratch:
            self._scratch.cleanup()

    @property
    def scratch_folder(self) -> Path:
        self._scratch = self._scratch or TemporaryDirectory(ignore_cleanup_errors=True)
        return Path(self._scratch.name)

    async def run_action(self, *args: Any, **kwargs: Any) -> bool:
        # A key can arrive while a screen's widgets are still being made.
        if self.screen_stack and self.screen.is_mounted:
            with reporting(self):
                return await super().run_action(*args, **kwargs)
        return True

    def notify(self, message: str, **_: Any) -> None:
        """Tell the user, on whichever page is in front once the current action is over."""

        def tell() -> None:
            pages = [screen for screen in self.screen_stack if isinstance(screen, Page)]
            pages[-1].message.tell(message)

        self.call_later(tell)

    async def action_quit(self) -> None:
        if any(getattr(screen, "has_unsaved", False) for screen in self.screen_stack):
            question = Confirm(
                say("app_keys.quit"), say("app_edit.discard"), say("app.discard"), True
            )
            self.push_screen(question, lambda sure: self.exit() if sure else None)
        else:
            self.exit()

    def action_help(self) -> None:
        if isinstance(self.screen, Page):
            self.screen.show_help()

    def action_help_quit(self) -> None:
        self.notify(say("app.how_to_quit"))

    def action_switch_theme(self) -> None:
        self.theme = LIGHT.name if self.theme == DARK.name else DARK.name
        settings.put(self.bank, "theme", self.theme)
