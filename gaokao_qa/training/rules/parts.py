"""The conditions, paraphrases and sentence frames that conversations are generated from."""

import random
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from gaokao_qa.errors import GaokaoError
from gaokao_qa.files import read_text
from gaokao_qa.training.rules.amounts import Limit

_SLOT = re.compile(r"<(\w+?)(2?)>")
_CHOICE = re.compile(r"\{([^{}]*)\}")
_FRAMES = (
    "title all any also none sentence either except and or marker"
    " question stray chatter joint other"
)


@dataclass(frozen=True)
class Fact:
    """One drawing of a condition, with a way each to affirm it, deny it, ask it and skirt it."""

    wording: str
    statements: dict[bool | None, str]
    question: str
    flipped: bool


@dataclass(frozen=True)
class Entry:
    role: str
    topic: str
    limit: list[str]
    fields: list[list[str]]

    @cached_property
    def weight(self) -> int:
        """One with a list in it stands for many conditions, which cannot be learnt by heart."""
        return (
            3 if any(name not in ("L", "地") for name, _ in _SLOT.findall(self.fields[0][0])) else 1
        )


class Parts:
    def __init__(self, path: Path) -> None:
        self.lists: dict[str, list[str]] = {}
        self.entries: list[Entry] = []
        for number, line in enumerate(read_text(path).splitlines(), 1):
            if line.startswith("@"):
                name, _, values = line[1:].partition(" ")
                own = values.split("/" if name in _FRAMES.split() else None)
                self.lists[name] = [value.replace("_", " ") for value in own]
            elif line.strip() and not line.startswith("#"):
                head, *fields = (field.strip() for field in line.split("|"))
                if len(fields) != 5 or len(head.split()) not in (2, 7):
                    raise GaokaoError("rules.bad_line", path=path, line=number)
                role, topic, *limit = head.split()
                self.entries.append(Entry(role, topic, limit, [f.split("/") for f in fields]))

    def fill(self, frame: str, draw: random.Random, values: dict[str, str]) -> str:
        """`values` gains each list's value as it is drawn, so that it holds for later frames."""

        def value(match: re.Match[str]) -> str:
            name = match[1]
            if name not in values:
                values[name], values[f"{name}2"] = draw.sample(self.lists[name], 2)
            return values[name + match[2]]

        text = _CHOICE.sub(lambda match: draw.choice(match[1].split(",")), frame)
        return re.sub("  +", " ", _SLOT.sub(value, text))

    def frame(self, name: str, draw: random.Random, **values: str) -> str:
        return self.fill(draw.choice(self.lists[name]), draw, values)

    def fact(self, entry: Entry, draw: random.Random) -> Fact:
        wordings, affirming, denying, questions, skirting = entry.fields
        values: dict[str, str] = {}
        limit = Limit.drawn(entry.limit, draw) if entry.limit else None

        def said(frames: list[str], within: bool = True) -> str:
            if limit:
                values["L"], values["N"] = limit.in_words(draw), limit.amount(within, draw)
            return self.fill(draw.choice(frames), draw, values)

        plainly = not limit or (denying[0] and draw.random() < 0.15)
        statements = {
            True: said(affirming),
            False: said(denying if plainly else affirming, within=False),
            None: said(skirting, draw.random() < 0.5),
        }
        question = said(questions)
        return Fact(said(wordings), statements, question.lstrip("!"), question.startswith("!"))
