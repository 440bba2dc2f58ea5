"""Sort marked lines into headings, material, questions and their notes."""

import re

from gaokao_qa.formats.lines import Line, join
from gaokao_qa.formats.recognise.drafts import Draft, Heading, Material, Problems, excerpt
from gaokao_qa.formats.recognise.headings import TEXT
from gaokao_qa.formats.recognise.keys import read_notes
from gaokao_qa.formats.recognise.sequence import NUMBERED_BLANK
from gaokao_qa.formats.recognise.tokens import NOTES, RANGE, Token, number_end
from gaokao_qa.formats.recognise.vocabulary import ANSWER_ROW, ORDINAL, WRITING, named_kind, narrow

_ONLY_A_LEAD = re.compile(
    r"(?:请你?|认真|仔细)?(?:阅读|读)[^,。]{0,20},?(?:然后|并|按要求)?(?:完成|回答)[^,。]{0,14}[。.:]?(?:\(.*\))?"
    r"|\(?[^,。]{0,14}共用(?:题干|备选答案|选项)\)?:?"
    r"|(?:阅读|从|在)[^。]{0,80}最佳(?:选项|答案)(?:,[^。]{0,25})?[。.]?(?:选项中有.项为多余选项。)?"
)
_INSTRUCTION = re.compile(
    r"每小?题|本(?:大?题|部分|节|卷)|[小各]题|选项|任选|答题[卡纸]|题目要求|所给|括号|^听|^\(.*\d分.*\)$"
    r"|^(?:阅读|根据|请|用|从|将|选[择出]|判断|Choose|Read|Fill|Complete|Directions)"
)
_SECTION_NOTE = re.compile(r"\(?(?:本(?:大?题|部分|节|卷)(?:共|包括)|在?每小题).{0,120}$")
_REFERENCE_DATA = re.compile(r"可能用到的|相对原子质量|参考公式")


class Outline:
    def __init__(self, problems: Problems) -> None:
        self.drafts: list[Draft] = []
        self.materials: list[Material] = []
        self._problems = problems
        self._headings: tuple[Heading, ...] = ()
        self._material: Material | None = None
        # Lines that wait to learn which questions they are for.
        self._pending: list[Token] = []
        self._notes: list[Token] = []
        # The questions since the last notes: those that the next notes are about.
        self._group: list[Draft] = []
        self._body: list[Line] | None = None
        self._sub = 0

    def read(self, tokens: list[Token]) -> None:
        for token in tokens:
            if token.look == "heading":
                self._heading(token)
            elif token.opens == "question":
                self._question(token)
            elif token.opens == "material":
                self._close_notes()
                if any(each.blanks for each in self._pending):
                    self._close_material()
                self._body = None
                self._pending.append(token)
            elif token.opens == "body":
                self._resume(token)
            elif token.look in NOTES or self._notes:
                self._close_material()
                self._notes.append(token)
            elif self._body is None:
                self._pending.append(token)
            else:
                self._body.append(token.line)
                self._sub = token.number if token.look == "sub" else self._sub
        self._close_section()

    def _heading(self, token: Token) -> None:
        self._close_section(token.level)
        kept = tuple(each for each in self._headings if each.level < token.level)
        text = "" if token.level == TEXT else " ".join(token.line.text.split())
        self._headings = (*kept, Heading(token.level, text))

    def _question(self, token: Token) -> None:
        self._close_notes()
        self._close_material()
        if self._material and self._material.last and token.number > self._material.last:
            self._material = None
        previous = self.drafts[-1] if self.drafts else None
        follows = (
            previous and previous.headings[:-1] == self._headings[:-1] and not previous.is_numbered
        )
        if previous and previous.headings == self._headings:
            follows = True
        number = token.number or (previous.value + 1 if previous and follows else 1)
        body = [token.line.cut(number_end(token)).strip()]
        if token.look == "number" and token.label.strip("★☆*_"):
            body = [join([token.line.cut(0, len(token.label)), *body], " ")]
        draft = self._add(str(number), body)
        draft.is_numbered, draft.has_answer_box = bool(token.number), token.label.startswith("(")
        if token.misprint:
            self._problems.about(draft.number, "misprinted", printed=token.misprint)
        self._body, self._sub = draft.body, 0

    def _add(self, number: str, body: list[Line]) -> Draft:
        draft = Draft(number, body, self._headings, self._material)
        self.drafts.append(draft)
        self._group.append(draft)
        return draft

    def _resume(self, token: Token) -> None:
        """Go on to the next sub-question, after the notes on the one before."""
        self._close_notes(self._sub)
        self._group = self.drafts[-1:]
        self._body, self._sub = self.drafts[-1].body if self.drafts else [], -token.number
        self._body.append(token.line)

    def _close_notes(self, sub: int = 0) -> None:
        if not self._notes:
            return
        group = self._group or self.drafts[-1:]
        sub = abs(sub) or max(-self._sub, 0)
        if read_notes(self._notes, group, self._problems, sub) > 1:
            # Keys given for a group at once close its material.
            self._material = None
        self._notes, self._group, self._body, self._sub = [], [], None, 0

    def _close_section(self, next_level: int = 0) -> None:
        self._close_notes()
        lines = [token.line for token in self._pending]
        has_blanks = any(token.blanks for token in self._pending)
        name = self._headings[-1].text if self._headings else ""
        empty = not self.drafts or self.drafts[-1].headings != self._headings
        ends = bool(self._headings) and next_level <= self._headings[-1].level
        if lines and not has_blanks and empty and ends and self._is_one_task():
            # An essay, or a short exercise, often has no number but its section's.
            ordinal = re.search(f"{ORDINAL}|[Ⅰ-Ⅻ]", name[:4])
            self._material, self._pending = None, []
            self._add(ordinal[0] if ordinal else "1", lines).is_numbered = False
        elif (material := self._close_material()) and not has_blanks and self._headings:
            self._problems.at(name or excerpt(lines[0].text), "unplaced", text=_opening(material))
        self._material, self._body = None, None

    def _is_one_task(self) -> bool:
        if all(map(_is_instruction, self._pending)) and len(self._pending[0].text) < 15:
            return False
        names = " ".join(heading.text for heading in self._headings[-2:])
        has_gaps = any(re.search(r"\(\s*+\)|__", token.text) for token in self._pending)
        return bool(has_gaps or WRITING.search(names) or named_kind(names) == "open")

    def _close_material(self) -> Material | None:
        tokens, self._pending = self._pending, []
        while len(tokens) > 1 and self._headings and _SECTION_NOTE.match(tokens[0].text):
            self._headings[-1].instructions.append(tokens.pop(0).line.text)
        material = Material()
        for token in tokens:
            if token.look == "lead":
                material.lead += token.text
                if span := RANGE.search(token.text):
                    material.last = int(span[2])
            if _REFERENCE_DATA.match(token.text):
                self.materials.append(Material([token.line]))
            elif not _ONLY_A_LEAD.fullmatch(token.text):
                material.lines.append(token.line)
        if all(_is_instruction(token) for token in tokens):
            if tokens and self._headings and not self._has_questions():
                self._headings[-1].instructions += [line.text for line in material.lines]
            elif material.lines:
                return self._keep(material, tokens)
            self._material = None if tokens else self._material
            return None
        return self._keep(material, tokens)

    def _has_questions(self) -> bool:
        return bool(self.drafts) and self.drafts[-1].headings == self._headings

    def _keep(self, material: Material, tokens: list[Token]) -> Material:
        self.materials.append(material)
        self._material = material
        for token in tokens:
            for number in token.blanks:
                self._add(str(number), []).is_blank = True
        # A row of numbered blanks under the passage is only a place to write.
        while len(material.lines) > 1 and _is_answer_row(material.lines[-1], material):
            material.lines.pop()
        return material


def _is_answer_row(line: Line, material: Material) -> bool:
    only_blanks = ANSWER_ROW.fullmatch(narrow(line.text))
    return bool(only_blanks) and any(
        NUMBERED_BLANK.search(other.text) and re.search("[a-z]{3}", other.text)
        for other in material.lines
    )


def _is_instruction(token: Token) -> bool:
    if _REFERENCE_DATA.match(token.text) or _ONLY_A_LEAD.fullmatch(token.text):
        return True
    short = len(token.text) < 130 and not token.blanks and not token.line.pictures
    describes = re.search(r"据此|。.*(?:完成|回答).{0,9}题|,.{20,}完成各题", token.text)
    return short and not describes and bool(_INSTRUCTION.search(token.text))


def _opening(material: Material) -> str:
    return excerpt(material.lines[0].text) if material.lines else ""
