"""What a student is told about an answer."""

from gaokao_qa.messages import say
from gaokao_qa.practice.sessions import Item
from gaokao_tui.blocks import key_blocks, labelled
from gaokao_tui.typeset import Block

# Each status has a sign as well as a colour, since not everyone can tell colours apart.
STATUSES = {
    "right": ("✓", "success"),
    "wrong": ("✗", "error"),
    "partial": ("½", "warning"),
    "self_mark": ("?", "warning"),
    "no_key": ("-", "secondary"),
    "answered": ("●", "primary"),
}


def feedback_blocks(item: Item, typed: bool) -> list[Block]:
    grade, shown = item.grade, []
    if grade:
        sign, colour = STATUSES[grade.outcome]
        verdict = say(f"app_practice.{grade.outcome}")
        shown.append(Block(verdict, f"bold $text-{colour}", label=f"{sign} "))
        for written, expected in grade.miswritten:
            slip = say("app_practice.miswritten", written=written, expected=expected)
            shown.append(Block(slip, "$text-warning"))
        if typed:
            shown.append(_response(item.response or "", grade.blanks))
    return shown + key_blocks(item.question)


def _response(response: str, blanks: tuple[bool, ...]) -> Block:
    pieces = response.split("\n")
    if len(pieces) == len(blanks) > 1:
        marked = zip(pieces, blanks, strict=True)
        response = "\n".join(f"{piece} {'✓' if right else '✗'}" for piece, right in marked)
    return labelled(
        "app_practice.yours", response if response.strip() else say("app_practice.blank")
    )
