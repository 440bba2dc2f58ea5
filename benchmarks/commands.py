"""Time every command as a whole process, on an input of the usual size and on ten times as much.

python benchmarks/commands.py DATA_FOLDER [PATTERN]    (after `gaokao-qa prepare`)

`PATTERN` picks rows by their names.
"""

import json
import os
import random
import re
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from bank import synthetic_papers
from timing import OURS, timed

from gaokao_corpora.rules import sample_rules
from gaokao_qa import read_paper
from gaokao_qa.bank import Bank, importing
from gaokao_qa.knowledge.opening import forget_notes

Rows = Iterator[tuple[str, list]]


def saved(name: str, text: str) -> Path:
    Path(name).write_text(text, encoding="utf-8")
    return Path(name)


def last_records(path: Path, count: int) -> Path:
    """A data set's last records, in its own format."""
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".json":
        whole = json.loads(text)
        if isinstance(whole, dict):
            key = next(key for key, value in whole.items() if isinstance(value, list))
            return saved(path.name, json.dumps(whole | {key: whole[key][-count:]}))
        return saved(path.name, json.dumps(whole[-count:]))
    record = r"(?s).*?<qid_.*?\n" if path.suffix == ".doc_query" else r".*\n"
    return saved(path.name, "".join(re.findall(record, text)[-count:]))


def batches(data: Path, times: int) -> Rows:
    for name, file, count in (
        ("CMRC 2018, 5 passages", "span/cmrc2018-dev.json", 5),
        ("CMRC 2017, 10 questions", "cloze/cmrc2017-dev.doc_query", 10),
        ("CMRC 2019, 1 passage", "cloze/cmrc2019-dev.json", 1),
        ("C3, 15 dialogues", "choice/c3-d-dev.json", 15),
        ("history, 10 questions", "history/agieval-history.jsonl", 10),
        ("replies, 10 groups", "dialogue/kdconv-dev.tsv", 100),
    ):
        yield f"`answer`: {name}", ["answer", last_records(data / file, count * times)]
    sharc = last_records(data / "rules/sharc-dev.json", 50 * times)
    yield "`evaluate`: ShARC, 50 records", ["evaluate", sharc]


def questions(data: Path, times: int) -> Rows:
    passages = read_paper(data / "span/cmrc2018-trial.json").passages
    passage = saved("passage.txt", "\n".join(each.text for each in passages)[: 800 * times])
    yield "`ask`: 800 characters", ["ask", passage, "他是哪一年出生的？"]
    options = [f"--option={each}" for each in ("北京", "台湾", "香港", "日本")]
    yield "`ask` with options", ["ask", passage, "他在哪里工作？", *options]
    yield "`generate`: 800 characters", ["generate", passage]
    lines = (data / "dialogue/kdconv.jsonl").read_text(encoding="utf-8").splitlines()
    turns = [turn for line in lines for turn in json.loads(line)["turns"]]
    talk = "\n".join(f"{'甲乙'[at % 2]}：{turn}" for at, turn in enumerate(turns[: 10 * times]))
    yield "`generate --dialogue`: 10 turns", ["generate", saved("talk.txt", talk), "--dialogue"]
    stock = saved("stock.txt", "\n".join(turns[: 900 * times]))
    yield "`reply`: 900 stock replies", ["reply", "甲：这部电影的导演是谁？", "--replies", stock]
    rule = sample_rules()[1].read_text(encoding="utf-8")
    notice = rule + "本办法由县学生资助中心负责解释，未尽事宜另行通知。\n" * 7 * (times - 1)
    yield "`consult`: 190 characters", ["consult", saved("rule.txt", notice), "我能申请吗"]


def bank(data: Path, times: int) -> Rows:
    paper, *others = synthetic_papers(40 * times, 25, seed=1)
    paper.questions += [each for other in others[: times - 1] for each in other.questions]
    paper.passages += [each for other in others[: times - 1] for each in other.passages]
    for number, question in enumerate(paper.questions, 1):
        question.id = question.number = str(number)
    with Bank.open() as opened, opened.writing():
        for each in (paper, *others[times - 1 :]):
            importing.add_paper(opened, each)
    timed(*OURS, "export", "1", "--format", "teacher", "-o", "paper.docx")
    yield "`export` to Word: 25 questions", ["export", "1", "-o", "again.docx"]
    yield "`export` to Excel: 1,000 questions", ["export", "-o", "bank.xlsx"]
    yield "`import` from Word: 25 questions", ["import", "paper.docx", "--db", "other.db"]
    yield "`search`: 1,000 questions", ["search", "xinhai"]
    draw = random.Random(0)
    rows = [["姓名", *map(str, range(1, 26))]]
    rows += [[f"学生{number}", *draw.choices("ABCD", k=25)] for number in range(50 * times)]
    sheet = saved("sheet.csv", "\n".join(map(",".join, rows)))
    yield "`report`: 50 students", ["report", "1", "--results", sheet, "-o", "report.xlsx"]


def history(data: Path, times: int) -> Rows:
    files = sorted(data.glob("history/notes-*.md"))
    notes = "\n".join(path.read_text(encoding="utf-8") for path in files)[: 10_000 * times]
    yield "`graph build`: 10,000 characters", ["graph", "build", saved("notes.md", notes)]
    yield "`history`, with those notes", ["history", "洋务运动为什么失败"]
    yield "`graph show`", ["graph", "show", "洋务运动"]
    yield "`graph quiz`: 10 questions", ["graph", "quiz", "1840—1949", "--count", 10 * times]


def main() -> None:
    data, pattern = Path(sys.argv[1]).resolve(), "".join(sys.argv[2:3])
    cells: dict[str, list[str]] = {}
    for times in (1, 10):
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            os.environ["GAOKAO_QA_DB"] = str(db := Path(folder, "bank.db"))
            for rows in (batches, questions, bank, history):
                for name, arguments in rows(data, times):
                    if re.search(pattern, name):
                        seconds, _ = timed(*OURS, *arguments)
                        cells.setdefault(name, []).append(f"{seconds:.2f} s")
            forget_notes(db)
            os.chdir(data)
    for name, own in cells.items():
        print("|", " | ".join([name, *own]), "|")


if __name__ == "__main__":
    main()
