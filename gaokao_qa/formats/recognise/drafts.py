"""A paper part-way through recognition: lines sorted into questions, not yet interpreted."""

import re
from dataclasses import dataclass, field

from gaokao_qa.exam import Kind, Problem
from gaokao_qa.formats.lines import Line
from gaokao_qa.formats.recognise.headings import PART
from gaokao_qa.formats.recognise.vocabulary import WRITING, named_kind, split_tags
from gaokao_qa.messages import say


@dataclass(eq=False)
class Heading:
    level: int
    text: str
    instructions: list[str] = field(default_factory=list)


@dataclass(eq=False)
class Material:
    lines: list[Line] = field(default_factory=list)
    # The last question that its lead names, if it names any.
    last: int | None = None
    lead: str = ""


@dataclass(eq=False)
class Draft:
    number: str
    body: list[Line] = field(default_factory=list)
    headings: tuple[Heading, ...] = ()
    material: Material | None = None
    # It is only a numbered blank in its material.
    is_blank: bool = False
    is_numbered: bool = True
    # Its body begins with the brackets that stood before its number.
    has_answer_box: bool = False
    # What the question that it is a part of says before its parts.
    lead: list[Line] = field(default_factory=list)
    # Those that it shares with others.
    options: list[Line] = field(default_factory=list)
    answer: list[Line] = field(default_factory=list)
    explanation: list[Line] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    kind: Kind | None = None
    points: float | None = None

    def set_property(self, label: str, value: str) -> None:
        """Take in a line such as 【知识点】 or 难度：."""
        if label == "题型":
            self.kind = named_kind(value)
        elif label == "分值" and (points := re.match(r"\d+(\.\d+)?", value)):
            self.points = float(points[0])
        elif "难" in label:
            self.tags.append(f"难度：{value}")
        elif label != "我的答案":
            self.tags += split_tags(value.removesuffix("菁优网版权所有"))

    @property
    def value(self) -> int:
        return int(self.number) if self.number.isdecimal() else 0

    @property
    def blank_number(self) -> str:
        """The number that its blank would carry in a passage: 2 for "21(2)"."""
        return self.number.rpartition("(")[2].removesuffix(")")

    @property
    def is_essay(self) -> bool:
        named = [heading.text for heading in self.headings if heading.level > PART]
        topics = [text for text in named if re.search(r"[^\W\d第一二三四五节满分共小题本]", text)]
        last = topics or [heading.text for heading in self.headings]
        return bool(last and WRITING.search(last[-1]))

    @property
    def section(self) -> str:
        named = [each for each in self.headings if each.text]
        instructions = named[-1].instructions if named else []
        return " ".join([*(each.text for each in named), *instructions])


class Problems(list[Problem]):
    def about(self, number: str, key: str, /, **values: object) -> None:
        self.at(say("import.question", number=number), key, **values)

    def at(self, where: str, key: str, /, **values: object) -> None:
        self.append(Problem(where, say(f"import.{key}", **values)))


def excerpt(text: str) -> str:
    text = " ".join(text[:200].split())
    return text if len(text) <= 30 else text[:30] + "…"
