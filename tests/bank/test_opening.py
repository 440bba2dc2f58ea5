import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from gaokao_qa.bank import (
    Bank,
    browse,
    importing,
    schema,
    search,
    settings,
    students,
    suggestions,
    trash,
)
from gaokao_qa.errors import GaokaoError
from gaokao_qa.practice import reports, selection, sessions

WRITER = """
import os, sys
from gaokao_qa.bank import Bank, importing, storing
from gaokao_qa.exam import Paper, Question

def paper(name):
    return Paper(name, questions=[Question(str(n), f"{name} 第{n}问" * 30) for n in range(SIZE)])

name = sys.argv[1]
SIZE = 3000 if name == "killed" else 5
with Bank.open() as bank:
    for n in range(1 if name == "killed" else 20):
        importing.add_paper(bank, paper(f"{name}{n}"))
    if name == "killed":
        storing.refresh = lambda *_: os._exit(9)
        importing.add_paper(bank, paper("unfinished"))
"""


def test_a_version_1_bank_opens_whole(tmp_path):
    dump = Path(__file__).with_name("data") / "version-1.sql"
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        connection.executescript(dump.read_text(encoding="utf-8"))
    with Bank.open(tmp_path / "old.db") as bank:
        assert [(each.title, each.questions) for each in browse.papers(bank)] == [
            ("小测", 2),
            ("综合练习", 5),
        ]
        first, *_, pictured, _ = browse.paper(bank, 1).questions
        assert (first.answer, first.tags) == ("B", ["近代史", "易错"])
        assert pictured.pictures[0].data.startswith(b"\x89PNG")
        assert pictured.passage.marks[0].style == "emphasis"
        assert [search.questions(bank, text).total for text in ("xhgm", "缆绳")] == [1, 2]
        assert [each.answer.weights for each in suggestions.findings(bank, 1)] == ["span@0001"]
        [student] = students.profiles(bank)
        assert selection.counts(bank, student.id).mistakes == 1
        assert sessions.unfinished(bank, student.id).card()[:3] == ["right", "wrong", "blank"]
        assert reports.build(bank, 1).students[0].points == 2
        assert settings.get(bank, "pinyin") is True
        assert trash.undo(bank)
        assert browse.count(bank) == 6


def test_a_version_1_bank_still_knows_its_questions_and_edits(tmp_path, paper):
    dump = Path(__file__).with_name("data") / "version-1.sql"
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        connection.executescript(dump.read_text(encoding="utf-8"))
    with Bank.open(tmp_path / "old.db") as bank:
        imported = importing.add_paper(bank, paper)
        assert (imported.is_new, imported.added) == (False, 0)
        assert "易错" in browse.entry(bank, 1).question.tags


def test_a_newer_bank_is_refused_untouched(bank, paper_id):
    bank.run(f"pragma user_version = {schema.VERSION + 1}")
    bank.close()
    before = bank.path.read_bytes()
    with pytest.raises(GaokaoError) as error:
        Bank.open()
    assert error.value.key == "bank.newer"
    assert bank.path.read_bytes() == before


def test_other_files_are_refused_untouched(tmp_path):
    (tmp_path / "notes.txt").write_text("不是数据库" * 50, encoding="utf-8")
    with closing(sqlite3.connect(tmp_path / "other.db")) as connection:
        connection.execute("create table things (name)")
    for path in (tmp_path / "notes.txt", tmp_path / "other.db"):
        before = path.read_bytes()
        with pytest.raises(GaokaoError) as error:
            Bank.open(path)
        assert (error.value.key, path.read_bytes()) == ("bank.foreign", before)
    with pytest.raises(GaokaoError):
        Bank.open(tmp_path)


def test_a_killed_import_leaves_what_was_confirmed_and_nothing_else():
    assert subprocess.run([sys.executable, "-c", WRITER, "killed"], check=False).returncode == 9
    with Bank.open() as bank:
        assert [each.title for each in browse.papers(bank)] == ["killed0"]
        assert browse.count(bank) == 3000
        assert search.questions(bank, "unfinished").total == 0
        assert bank.value("pragma integrity_check") == "ok"


def test_processes_create_and_fill_one_bank_at_once():
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, name]) for name in "aab"]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    with Bank.open() as bank:
        assert (len(browse.papers(bank)), browse.count(bank)) == (40, 200)


def test_threads_share_a_bank(bank, paper):
    with ThreadPoolExecutor(4) as pool:
        imported = list(pool.map(lambda _: importing.add_paper(bank, paper), range(8)))
    assert sum(each.added for each in imported) == browse.count(bank) == 6


def test_searching_loads_no_heavy_library(paper_id):
    heavy = {"pandas", "numpy", "jieba", "pypinyin", "fsrs", "docx", "openpyxl"}
    code = (
        "import sys; from gaokao_qa.cli.main import main; main(['search', 'xinhai', '--json']);"
        f"print({heavy} & set(sys.modules)); import numpy"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True)
    assert done.stdout.decode("utf-8").splitlines()[1:] == ["set()"]
