"""Answer sheets: a student a row, a question a column."""

import re
import unicodedata
from collections import Counter
from pathlib import Path

from gaokao_qa.bank import Bank, browse, exporting, students
from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Problem, Question
from gaokao_qa.formats.workbook import read_rows
from gaokao_qa.messages import say
from gaokao_qa.practice import sheet_header
from gaokao_qa.practice.collected import Collected, Given
from gaokao_qa.practice.grading import chosen_letters, truth_value, worth
from gaokao_qa.practice.sheet_header import Header
from gaokao_qa.practice.workbook import write_workbook

SUFFIXES = (".xlsx", ".csv", ".tsv")

_HEADER_WITHIN = 20
_NOT_A_STUDENT = re.compile(
    r"(?:标准|正确|参考)?答案|平均分?|[合总]计|满分|分值|[正得]\w率|key|average|total"
)
_NO_ANSWER = ("", "-", "--", "—", "/", "未答", "未作答", "空", "缺考")
_FIGURE = re.compile(r"\d+(?:\.\d+)?")

Row = tuple[int, list[str]]


def write_blank(bank: Bank, paper_id: int, path: Path) -> None:
    """An empty sheet for a paper. An open question's column asks for the teacher's mark."""
    exporting.check_target(bank, path)
    questions = browse.paper(bank, paper_id).questions
    headings = [
        f"{label} {sheet_header.SCORE}" if question.kind == "open" else label
        for question, label in zip(questions, sheet_header.labels(questions), strict=True)
    ]
    write_workbook({say("report.answers"): [["姓名", "学号", *headings]]}, path)


def collect(bank: Bank, path: Path, paper_id: int) -> Collected:
    """Take in every worksheet that has a header. A corrected sheet replaces the earlier one."""
    tables = read_rows(path)
    with bank.writing():
        intake = _Intake(bank, paper_id, path)
        found = [intake.take_table(table) for _, table in tables]
        if not any(found):
            raise GaokaoError("practice.no_header", path=path)
        if not intake.collected.students:
            raise GaokaoError("practice.no_students", path=path)
    return intake.collected


class _Intake:
    def __init__(self, bank: Bank, paper_id: int, path: Path) -> None:
        self._bank = bank
        self._paper_id = paper_id
        self._path = path
        self._questions = browse.paper(bank, paper_id).questions
        self._labels = sheet_header.labels(self._questions)
        self._names: Counter[tuple[str, str]] = Counter()
        self.collected = Collected()

    def take_table(self, table: list[list[str]]) -> bool:
        rows = [(number, row) for number, row in enumerate(table, 1) if "".join(row).strip()]
        positions = sheet_header.positions_of(self._questions)
        for at, (_, cells) in enumerate(rows[:_HEADER_WITHIN]):
            if (header := sheet_header.read_header(cells, positions)).usable:
                body = [row for row in rows[at + 1 :] if row[1] != cells]
                self._check_columns(header, cells, body)
                for number, row in body:
                    self._take_row(header, number, row)
                return True
        return False

    def _check_columns(self, header: Header, headings: list[str], body: list[Row]) -> None:
        for heading in header.unknown:
            self._note(say("practice.column", name=heading), "unknown_column")
        given = header.responses | header.scores
        if missing := [label for at, label in enumerate(self._labels) if at not in given]:
            numbers = ", ".join(missing[:20]) + "…" * (len(missing) > 20)
            self._note(self._path.name, "missing_columns", numbers=numbers)
        for position, column in header.responses.items():
            question = self._questions[position]
            values = {_cell(row, column) for _, row in body} - set(_NO_ANSWER)
            all_figures = values and all(map(_FIGURE.fullmatch, values))
            if question.options and all_figures and not values <= set(question.options):
                raise GaokaoError(
                    "practice.scores_not_answers", path=self._path, name=headings[column]
                )

    def _take_row(self, header: Header, number: int, row: list[str]) -> None:
        where = say("practice.row", number=number)
        name, code = _cell(row, header.name), _cell(row, header.code).lstrip("0")
        if any(_NOT_A_STUDENT.fullmatch(text.lower()) for text in (name, code, _cell(row, 0))):
            return
        if not (name or code):
            return self._note(where, "nameless")
        columns = [*header.responses.values(), *header.scores.values()]
        if all(_cell(row, column) in _NO_ANSWER for column in columns):
            return self._note(where, "absent", name=name or code)
        student = self._student(where, name, code, _cell(row, header.group))
        self.collected.students += 1
        for position in sorted(header.responses | header.scores):
            question = self._questions[position]
            facts = {"name": student.name, "number": self._labels[position]}
            response = self._response(
                question, _cell(row, header.responses.get(position)), where, facts
            )
            mark = self._mark(question, _cell(row, header.scores.get(position)), where, facts)
            if position in header.responses or mark is not None:
                uid = f"sheet {self._paper_id} {student.id} {question.id}"
                given = Given(uid, response, mark, "sheet")
                self.collected.store(self._bank, student.id, self._paper_id, question, given)

    def _student(self, where: str, name: str, code: str, class_name: str) -> students.Student:
        """Namesakes with nothing else to tell them apart go by their order in the sheet."""
        self._names[who := (students.folded(name), code or class_name)] += 1
        numbered = name if self._names[who] == 1 else f"{name or code} ({self._names[who]})"
        student = students.identify(self._bank, numbered, code=code, class_name=class_name)
        if name != numbered or (name and students.folded(student.name) != who[0]):
            self._note(where, "known_as", name=student.name)
        return student

    def _response(self, question: Question, text: str, where: str, facts: dict[str, str]) -> str:
        if text in _NO_ANSWER and text not in (question.answer, *question.options):
            return ""
        if question.kind in ("cloze", "open"):
            return text
        understood = chosen_letters(question, text) if question.options else truth_value(text)
        if understood is None:
            self._note(where, "unclear", value=text, **facts)
        return understood or text

    def _mark(
        self, question: Question, text: str, where: str, facts: dict[str, str]
    ) -> float | None:
        if text in _NO_ANSWER:
            return None
        figure = unicodedata.normalize("NFKC", text).removesuffix("分").replace(",", ".")
        points = worth(question.points)
        if _FIGURE.fullmatch(figure) and float(figure) <= points:
            return float(figure) / (points or 1)
        self._note(where, "bad_score", value=text, points=points, **facts)
        return None

    def _note(self, where: str, key: str, **values: object) -> None:
        self.collected.problems.append(Problem(where, say(f"practice.{key}", **values)))


def _cell(row: list[str], column: int | None) -> str:
    return row[column].strip() if column is not None and column < len(row) else ""
