"""Question banks as tables, a question a row: 考试宝, 学习通 and our own export."""

import re
from dataclasses import dataclass, field

from gaokao_qa.exam import Paper, Passage
from gaokao_qa.formats.recognise.drafts import Problems, excerpt
from gaokao_qa.formats.recognise.vocabulary import narrow
from gaokao_qa.formats.sheet_row import row_question
from gaokao_qa.formats.workbook import Sheet
from gaokao_qa.messages import say

_COLUMNS = {
    "stem": r"(?:大题|试题)?题干(?:内容)?|question|stem"
    r"|(?:试题|题目|问题)(?:内容|名称|描述|标题|正文)?",
    "sub_stem": r"小题题干",
    "kind": r"(?:大题|试题)?题型|(?:题目|试题|大题)?类型|题类|type|kind",
    "sub_kind": r"小题(?:类型|题型)",
    "answer": r"(?:正确|参考|标准|试题)?答案|正确选项|(?:correct)?answer|key",
    "explanation": r"(?:答案|试题|题目)?解析|答案说明|详解|explanation",
    "options": r"(?:试题|题目)?选项(?:内容)?|[备可候]选(?:答案|项)|options|choices",
    "number": r"题号|序号|编号|number|no\.?",
    "section": r"章节|大题|目录|单元|section|chapter",
    "tags": r"知识点|标签|考点|分类|tags?",
    "difficulty": r"难度(?:系数)?|难易程?度|difficulty",
    "points": r"(?:建议)?分[值数]|points",
    "passage": r"(?:阅读)?材料|文章|passage",
    "passage_title": r"材料标题",
    "title": r"试卷(?:名称)?",
}
_OPTION = re.compile(r"(?:选项|答案|备选答案|option|choice)([a-z]|\d{1,2})|([a-z])(?:选项|项)?")
_HEADER_ROWS = 30


@dataclass
class _Header:
    columns: dict[str, list[int]] = field(default_factory=dict)
    options: dict[int, int] = field(default_factory=dict)

    @property
    def is_ours(self) -> bool:
        return "passage_title" in self.columns


def _header(row: list[str]) -> _Header | None:
    header = _Header()
    for index, cell in enumerate(row):
        name = re.sub(r"\([^()]*\)|[\s*_:\ufeff]", "", narrow(cell[:200])).lower()
        if option := _OPTION.fullmatch(name):
            label = option[1] or option[2]
            header.options[int(label) - 1 if label.isdigit() else ord(label) - ord("a")] = index
        elif key := next((k for k, names in _COLUMNS.items() if re.fullmatch(names, name)), None):
            header.columns.setdefault(key, []).append(index)
    # CMMLU, like any table that pandas wrote, numbers its rows in a column with no heading.
    if header.columns.get("stem") == [1] and row[0].strip("\ufeff ") in ("", "Unnamed: 0"):
        header.columns.setdefault("number", [0])
    useful = header.options or header.columns.keys() & {"answer", "options", "kind"}
    return header if "stem" in header.columns and useful else None


def has_header(rows: list[list[str]]) -> bool:
    return any(map(_header, [row for row in rows[:200] if any(row)][:_HEADER_ROWS]))


def parse_sheets(sheets: list[Sheet], title: str) -> Paper | None:
    """The questions of every sheet that has a header; None if none has."""
    paper, problems = Paper(title), Problems()
    passages: dict[tuple[str, str], Passage] = {}
    usable = [has_header(rows) for _, rows in sheets]
    if not any(usable):
        return None
    for (name, rows), has_one in zip(sheets, usable, strict=True):
        if has_one:
            _read_sheet(name, rows, paper, passages, problems)
        elif sum(sum(map(bool, row)) > 2 for row in rows) > 1 and "说明" not in name:
            problems.at(name, "sheet_skipped")
    paper.passages, paper.problems = list(passages.values()), list(problems)
    return paper


def _read_sheet(
    name: str,
    rows: list[list[str]],
    paper: Paper,
    passages: dict[tuple[str, str], Passage],
    problems: Problems,
) -> None:
    header, header_row, shared = None, None, ""
    for position, row in enumerate(rows, 1):
        if header is None or row == header_row:
            header, header_row = _header(row), row
            continue
        cells = {
            key: "；".join(filter(None, (_cell(row, at, header) for at in places)))
            for key, places in header.columns.items()
        }
        options = [
            _cell(row, header.options.get(at), header)
            for at in range(max(header.options, default=-1) + 1)
        ]
        while options and not options[-1]:
            options.pop()
        # 学习通 gives a passage as the stem of a row, and its questions as the rows' second stems.
        if cells.get("sub_stem") or (cells.get("sub_kind") and options and "sub_stem" in cells):
            shared = cells["stem"] or shared
            cells |= {
                "passage": shared,
                "stem": cells["sub_stem"],
                "kind": cells.get("sub_kind", ""),
            }
        elif "sub_stem" in cells and re.search("阅读|完[形型]|材料|共用", cells.get("kind", "")):
            shared = cells["stem"]
            continue
        passage = None
        if text := cells.get("passage"):
            heading = cells.get("passage_title", "")
            passage = passages.setdefault(
                (heading, text), Passage(len(passages) + 1, text, heading)
            )
        paper.title = cells.get("title") or paper.title
        filled = [cell for cell in row if cell.strip()]
        if cells["stem"] or options or (header.is_ours and cells.get("kind")):
            cells["number"] = cells.get("number") or str(len(paper.questions) + 1)
            question = row_question(cells, options, name, header.is_ours, problems)
            question.passage = passage
            paper.questions.append(question)
            if not (question.stem or passage):
                problems.about(question.number, "no_stem")
        elif not passage and (len(filled) > 2 or cells.get("answer")):
            problems.at(
                say("import.row", number=position), "row_skipped", text=excerpt(" ".join(filled))
            )


def _cell(row: list[str], index: int | None, header: _Header) -> str:
    text = row[index] if index is not None and index < len(row) else ""
    return text if header.is_ours else text.strip()
