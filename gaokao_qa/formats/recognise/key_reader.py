"""Follow the numbers through a stretch of keys, giving each line to its question."""

import re

from gaokao_qa.formats.lines import Line
from gaokao_qa.formats.recognise.drafts import Draft, Problems, excerpt
from gaokao_qa.formats.recognise.headings import TEXT, heading_name
from gaokao_qa.formats.recognise.key_cursor import KeyCursor
from gaokao_qa.formats.recognise.key_runs import Keys, is_range, lone_key, run_keys, short_keys
from gaokao_qa.formats.recognise.tokens import NOTES, Token
from gaokao_qa.formats.recognise.vocabulary import LETTERS, TRUTH, narrow
from gaokao_qa.messages import say

ITEM = re.compile(
    r"(?:^|(?<=[\s。;]))(?:第(?=\d+题[,:]))?(\d{1,4}) ?"
    r"(?:[.、:|]|题[,:]|(?:(?<=^\d)|(?<=^\d\d))\)|(?=\(1\)))"
)
KEY_FIRST = re.compile(rf"\s*({LETTERS}|{TRUTH})(?![a-zA-Z\u4e00-\u9fff])[\s。.]*")
_SAID = re.compile(r" *(?:答案?|解):")
_EXPLAINS = re.compile(r"本题|考查|故选|[A-D]项")


def _is_explained(draft: Draft) -> bool:
    """A 导语 is about the whole group."""
    return any(not line.text.startswith("【导语】") for line in draft.explanation)


class KeyReader:
    def __init__(self, drafts: list[Draft], problems: Problems) -> None:
        self._drafts = drafts
        self._problems = problems
        self._cursor = KeyCursor(drafts)
        self.by_number = True
        self.current: Draft | None = None
        self.explaining = False
        # If it is this line's number again, this line belongs to a list inside an answer.
        self.upcoming = 0
        self._listed = 0
        self.revisiting = False
        self._in_reprint = False
        self._lost = False

    def turn_to(self, index: int) -> None:
        self._cursor.index, self.current, self._listed = index, self._drafts[index], 0
        self.revisiting, self._lost = bool(self.current.answer), False

    def leave(self) -> None:
        self.current, self.explaining, self._cursor.section = None, False, []

    def heading(self, token: Token) -> None:
        self.leave()
        name = heading_name(token.text)
        if token.level == TEXT or not name:
            return
        self._cursor.enter(name)
        # Keys may follow on the heading's own line.
        if rest := re.search(r"(?<=[\s:)题])(?:\d{1,3} ?[.、~—-].+|[A-H√×][A-H√× ]+$)", token.text):
            if keys := run_keys(rest[0]):
                self._short_keys(keys)
            elif not rest[0][0].isdigit():
                self.add(Line(rest[0]))
            elif re.match(r"\d+ ?[.、](?!\d)", rest[0]):
                self._items(token.line.cut(rest.start()))

    def reprinted(self, number: int) -> None:
        behind, ahead = self._cursor.around(number)
        if (index := behind if ahead is None else ahead) is not None:
            self.turn_to(index)
            self.explaining, self._in_reprint = False, True

    def label(self, token: Token) -> None:
        self.explaining = token.look != "answer"
        if token.number:
            behind, ahead = self._cursor.around(token.number)
            index = behind if ahead is None or (self.explaining and behind is not None) else ahead
            if self.explaining and self._cursor.is_next(ahead):
                index = ahead
            if index is None:
                self.current = None
            else:
                self.turn_to(index)
        elif self.explaining and self.by_number and (token.label == "导语" or self.current is None):
            # What is said of a whole group goes before its first explanation.
            start = self._cursor.group_start()
            if start is not None:
                self.turn_to(start)

    def read(self, token: Token) -> None:
        if token.look == "property":
            if self.current:
                self.current.set_property(token.label, token.content.text)
            return
        if token.look in NOTES:
            self.label(token)
        if self.by_number and (keys := token.keys or lone_key(token.text)):
            self._short_keys(keys)
        elif token.look == "answer" and is_range(token.text[token.start :].strip()):
            self._problems.at(say("import.key_part"), "bad_run", text=excerpt(token.line.text))
        elif token.look == "explanation":
            if part := re.fullmatch(r"小问 ?(\d+) ?详解", token.label):
                self.add(token.content.splice(0, 0, f"【小问{part[1]}】"))
            elif token.label.endswith(("解析", "详解", "xplanation")) or (
                self.by_number and ITEM.match(narrow(token.content.text))
            ):
                self._items(token.content, labelled=True)
            else:
                self.add(token.line)
        elif token.look == "number" and self.by_number and not ITEM.match(token.text):
            self._items(token.content.strip("，,").splice(0, 0, f"{token.number}. "))
        else:
            labelled = token.look == "answer"
            self._items(token.content if labelled else token.line, labelled)

    def _short_keys(self, keys: Keys) -> None:
        for number, key in keys:
            behind, ahead = self._cursor.around(number)
            unanswered = behind is not None and not self._drafts[behind].answer
            index = (
                behind
                if ahead is None or (unanswered and not self._cursor.is_next(ahead))
                else ahead
            )
            if index is None:
                self._problems.about(str(number), "key_without_question", text=key)
                continue
            self.turn_to(index)
            self.add(Line(key))
        if len(self._drafts) > 1:
            self.current = None

    def _items(self, line: Line, labelled: bool = False) -> None:
        text, done = narrow(line.text), 0
        for match in ITEM.finditer(text) if self.by_number else ():
            number, rest = int(match[1]), text[match.end() : match.end() + 80]
            if match.start() and match[0][0] != "第":
                index = self._within_line(
                    number, text[max(match.start() - 2, 0) : match.start()], rest
                )
            else:
                index = self._at_line_start(number, rest, labelled)
            if index is None:
                self._listed = number if number in (1, self._listed + 1) else self._listed
                continue
            self.add(line.cut(done, match.start()))
            self.turn_to(index)
            self.explaining &= self.revisiting and not KEY_FIRST.match(rest)
            said = _SAID.match(rest)
            done = match.end() + (said.end() if said else 0)
            self._listed = int(bool(re.match(r"1[.、](?!\d)", text[done : done + 3])))
        self.add(line.cut(done))

    def _within_line(self, number: int, before: str, rest: str) -> int | None:
        """The question that a number names; None if it is only part of an answer."""
        _, ahead = self._cursor.around(number)
        if not self._cursor.is_next(ahead):
            return None
        if KEY_FIRST.match(rest):
            return ahead
        decimal = rest[:1].isdecimal() and not before.endswith(("  ", "\t"))
        listed = self._listed and (number == self._listed + 1 or not before[-1].isspace())
        return None if self.explaining or decimal or listed else ahead

    def _at_line_start(self, number: int, rest: str, labelled: bool) -> int | None:
        behind, ahead = self._cursor.around(number)
        keyed, is_next = bool(KEY_FIRST.match(rest)), self._cursor.is_next(ahead)
        in_list = 0 < self._listed == number - 1 and not keyed
        may_go_back = not in_list and (not is_next or _EXPLAINS.search(rest))
        if behind is not None and may_go_back and self._takes(behind, rest, labelled):
            return behind
        if ahead is None:
            if keyed and len(rest) < 9 and behind is None and not self.explaining:
                self._problems.about(str(number), "key_without_question", text=rest.strip())
                self.current, self._lost = None, True
            return None
        opens_list = number == 1 and labelled and self.current and not keyed
        if opens_list or (in_list and (not is_next or self.upcoming == number)):
            return ahead if opens_list and self._in_reprint else None
        near = ahead - self._cursor.index <= 4 and number > 1 and not rest[:1].isdecimal()
        return ahead if is_next or near or keyed or self.current is None else None

    def _takes(self, index: int, rest: str, labelled: bool) -> bool:
        """Whether a question already passed still lacks what this line would give it."""
        draft = self._drafts[index]
        if not draft.answer:
            return labelled or self.current is None or bool(KEY_FIRST.match(rest))
        if _is_explained(draft):
            return False
        opened = (
            not self._cursor.section
            if self.current is None
            else (self.explaining and not _is_explained(self.current))
        )
        return opened or bool(_EXPLAINS.search(rest) or KEY_FIRST.match(rest)) or not rest.strip()

    def add(self, line: Line) -> None:
        if not (line := line.strip()).text:
            return
        draft = self.current
        if draft is None:
            self._without_number(line)
        elif self.explaining:
            draft.explanation.append(line)
        elif self.revisiting:
            self._again(draft, line)
        else:
            draft.answer.append(line)

    def _again(self, draft: Draft, line: Line) -> None:
        """A second entry for a question repeats its key, or explains it."""
        if key := KEY_FIRST.match(narrow(line.text)):
            first = KEY_FIRST.match(narrow(draft.answer[0].text))
            if first and first[1] != key[1]:
                self._problems.about(draft.number, "two_keys", first=first[1], second=key[1])
            line = line.cut(key.end())
        if line.text and line.text not in (each.text for each in draft.answer):
            draft.explanation.append(line)

    def _without_number(self, line: Line) -> None:
        section = self._cursor.to_come()
        text = narrow(line.text)
        counts = (len(section), len(re.findall(r"[^\s,、]", text)), len(text.split()))
        keys = next((k for n in counts if 0 < n <= len(section) and (k := short_keys(text, n))), [])
        if keys:
            for index, key in zip(section, keys, strict=False):
                self.turn_to(index)
                self.add(Line(key))
            self.current = None
        elif len(self._cursor.section) == 1 and section:
            self.turn_to(section[0])
            self.add(line)
        elif not self._lost and not re.match(r"\(?(?:每小?题|本大?题|共\d|评分|说明|注)", text):
            self._problems.at(say("import.key_part"), "unplaced_key", text=excerpt(line.text))
            self._lost = True
