"""What each column of an answer sheet holds."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field

from gaokao_qa.exam import Question

SCORE = "得分"

_NAME = re.compile(r"(?:学生|考生)?(?:姓名|名字)|学生|考生|(?:student)?name|student")
_CODE = re.compile(r"(?:学生)?(?:学号|考号|准考证号|学籍号|考生号)|(?:student)id")
# Online forms follow the number with the stem.
_NUMBERED = re.compile(
    r"(?:第|题目?|question|no\.?|[qt])?0*(?P<number>\d+)(?:\.0+)?题?"
    r"(?:\((?P<part>\d+)\)|[-._](?P<dotted>\d+))?(?P<inner>[①-⑳]?)题?[.、]?"
    r"(?:\(?(?:[\d.]+分|单选题?|多选题?|判断题?|填空题?|简答题?|答案|作答)\)?)*"
    r"(?:(?<=[.、]).+)?"
)
_SCORED = re.compile(r"\(?(?:得分|分数|score|marks?)\)?(?=(?:\([\d.]+分\))?$)")


@dataclass
class Header:
    name: int | None = None
    code: int | None = None
    group: int | None = None
    # Columns by the position of their question in the paper.
    responses: dict[int, int] = field(default_factory=dict)
    scores: dict[int, int] = field(default_factory=dict)
    # Numbered like questions, though the paper has none such.
    unknown: list[str] = field(default_factory=list)

    @property
    def usable(self) -> bool:
        return (self.name, self.code) != (None, None) and bool(self.responses or self.scores)


def labels(questions: list[Question]) -> list[str]:
    """A column heading for each question; where numbers repeat, the second 1 is 1#2."""
    seen: Counter[str] = Counter()
    headings = []
    for position, question in enumerate(questions, 1):
        number = question.number or str(position)
        seen[number] += 1
        headings.append(number if seen[number] == 1 else f"{number}#{seen[number]}")
    return headings


def read_header(cells: list[str], positions: dict[str, int]) -> Header:
    """`positions` is from `positions_of`. A repeated number is the paper's next one so numbered."""
    header = Header()
    seen: Counter[tuple[str, bool]] = Counter()
    for column, cell in enumerate(cells):
        text = _plain(cell)
        if header.name is None and _NAME.fullmatch(text):
            header.name = column
        elif header.code is None and _CODE.fullmatch(text):
            header.code = column
        elif text in ("班级", "班", "class"):
            header.group = column
        else:
            text, is_score = _SCORED.subn("", text)
            number = _number(text)
            seen[key := (number, bool(is_score))] += 1
            label = number if seen[key] == 1 else f"{number}#{seen[key]}"
            if label in positions:
                (header.scores if is_score else header.responses)[positions[label]] = column
            elif _NUMBERED.fullmatch(text):
                header.unknown.append(cell)
    return header


def positions_of(questions: list[Question]) -> dict[str, int]:
    return {_number(_plain(label)): at for at, label in enumerate(labels(questions))}


def _plain(cell: str) -> str:
    text = re.sub("[^①-⑳]+", lambda run: unicodedata.normalize("NFKC", run[0]), cell)
    return "".join(text.lower().split())


def _number(text: str) -> str:
    if found := _NUMBERED.fullmatch(text):
        part = found["part"] or found["dotted"]
        return found["number"] + (f"({part})" if part else "") + found["inner"]
    return text
