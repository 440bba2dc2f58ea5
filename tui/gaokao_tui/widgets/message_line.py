"""A passing message, above the key bar."""

from textual.timer import Timer
from textual.widgets import Static

from gaokao_tui.typeset import Prose


class MessageLine(Static):
    """Not a toast: where one lies over other widgets, Textual blanks the wide characters that
    straddle their edges."""

    SECONDS = 8
    _timer: Timer | None = None

    def tell(self, message: str) -> None:
        self.hide()
        self.update(Prose(message))
        self.display = True
        self._timer = self.set_timer(self.SECONDS, self.hide)

    def hide(self) -> None:
        if self._timer:
            self._timer.stop()
        self.display = False

    def on_click(self) -> None:
        self.hide()
