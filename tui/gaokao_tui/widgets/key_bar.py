"""The screen's keys, each of which can also be clicked."""

from rich.cells import cell_len
from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.dom import DOMNode
from textual.widgets import Static

from gaokao_qa.messages import say

_NAMES = {"escape": "Esc", "delete": "Del", "left": "←", "right": "→", "down": "↓"}


class KeyBar(Static):
    """Unlike Textual's footer it wraps, and a binding's description is a key of app_keys.toml."""

    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._drawn: tuple[int, list[Binding]] = (0, [])
        self._places: list[tuple[int, range, Binding]] = []

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self._draw())
        self._draw()

    def on_resize(self) -> None:
        self._draw()

    def _draw(self) -> None:
        width = self.app.size.width
        bindings = [
            binding
            for node in (self.screen, self.app)
            for binding in _described(node)
            if node.check_action(binding.action.partition("(")[0], ())
        ]
        if (width, bindings) == self._drawn:
            return
        self._drawn, self._places = (width, bindings), []
        lines = [Content()]
        for binding in bindings:
            key, label = f" {_name(binding)}", f" {say(f'app_keys.{binding.description}')} "
            if lines[-1].cell_length + cell_len(key + label) > width:
                lines.append(Content())
            left = lines[-1].cell_length
            lines[-1] += Content.assemble((key, "bold $text-primary"), label)
            self._places.append((len(lines) - 1, range(left, lines[-1].cell_length), binding))
        self.update(Content("\n").join(lines), layout=len(lines) != self.size.height)

    async def on_click(self, event: events.Click) -> None:
        for y, columns, binding in self._places:
            if event.y == y and event.x in columns:
                node = self.app if binding in _described(self.app) else self.screen
                node.call_later(self.app.run_action, binding.action, node)


def _described(node: DOMNode) -> list[Binding]:
    bindings = [
        binding
        for owner in type(node).__mro__
        for binding in vars(owner).get("BINDINGS", ())
        if isinstance(binding, Binding) and binding.show and binding.description
    ]
    return sorted(bindings, key=lambda binding: binding.key != "escape")


def _name(binding: Binding) -> str:
    if binding.key == "space":
        return say("app_keys.space")
    return _NAMES.get(binding.key, binding.key.title())
