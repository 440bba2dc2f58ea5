"""The buttons under a question."""

from textual.containers import HorizontalGroup

from gaokao_qa.messages import say
from gaokao_tui.screens.practice.sitting import Sitting
from gaokao_tui.widgets.controls import Push

# By the name of each one's label: the screen's action, and whether Enter does the same.
_BUTTONS = {
    "submit": ("submit", True),
    "give_up": ("give_up", False),
    "next": ("onward", True),
    "hand_in": ("onward", True),
    "done": ("onward", True),
    "mark_right": ("mark(1)", False),
    "mark_half": ("mark(0.5)", False),
    "mark_wrong": ("mark(0)", False),
}


def _offered(sitting: Sitting) -> list[str]:
    if sitting.awaits_mark:
        return ["mark_right", "mark_half", "mark_wrong"]
    if sitting.is_open and not sitting.is_exam:
        return ["submit", "give_up"] if sitting.is_typing or sitting.is_multiple else ["give_up"]
    return [("hand_in" if sitting.is_open else "done") if sitting.is_last else "next"]


class Buttons(HorizontalGroup):
    def __init__(self) -> None:
        self._buttons = [Push("", "", id=f"button-{number}") for number in (1, 2, 3)]
        super().__init__(*self._buttons, id="moves")

    def present(self, sitting: Sitting) -> None:
        names = _offered(sitting)
        for index, button in enumerate(self._buttons):
            button.display = index < len(names)
        for name, button in zip(names, self._buttons, strict=False):
            action, is_default = _BUTTONS[name]
            button.become(say(f"app_practice.button_{name}"), action)
            button.set_class(is_default, "primary")
