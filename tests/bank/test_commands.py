import io
import json

import openpyxl
import pytest

from gaokao_qa.formats import read_paper

TEXT = """周练

1．辛亥革命首先爆发于哪座城市？
A．南京
B．武昌
【答案】B

2．黄河注入哪片海？
A．渤海
B．东海
【答案】A
"""


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (path := tmp_path / "周练.txt").write_text(TEXT, encoding="gbk")
    return path


def test_a_dry_run_makes_no_bank(cli, source, tmp_path):
    status, out, _ = cli("import", source, "--dry-run", "--json")
    assert (status, [each["answer"] for each in json.loads(out)["questions"]]) == (0, ["B", "A"])
    assert not (tmp_path / "bank.db").exists()


def test_one_bad_file_does_not_stop_the_others(cli, source):
    status, out, err = cli("import", "missing.docx", source)
    assert (status, "新增 2 题" in out, "missing.docx" in err) == (1, True, True)


def test_a_folder_or_a_pattern_imports_without_lock_files(cli, source, tmp_path):
    (tmp_path / "~$周练.txt").write_bytes(b"\0\1")
    for given in (tmp_path, "*.txt"):
        status, out, _ = cli("import", given, "--json")
        assert (status, len(out.splitlines())) == (0, 1)
    assert cli("import", source, source, "--key", source)[0] == 2


def test_piped_text_imports_once(cli, source, monkeypatch):
    for _ in range(2):
        monkeypatch.setattr(
            "sys.stdin", io.TextIOWrapper(io.BytesIO(source.read_bytes()), encoding="gbk")
        )
        assert cli("import", "-")[0] == 0
    assert json.loads(cli("search", "--json")[1])["questions"] == 2


def test_search_lists_papers_and_finds_questions(cli, source):
    cli("import", source)
    assert json.loads(cli("search", "--json")[1])["questions"] == 2
    assert json.loads(cli("search", "xhgm", "--json")[1])["options"] == ["南京", "武昌"]
    assert "黄河注入" in cli("search", "黃河", "--paper", "周")[1]
    assert cli("search", "长江")[:2] == (0, "")
    assert cli("search", "河", "--paper", "9")[0] == 1


def test_export_gives_keys_only_when_asked(cli, source, tmp_path):
    cli("import", source)
    assert cli("export", "-o", "out.docx")[0] == cli("export", "1", "--format", "teacher")[0] == 0
    assert read_paper(tmp_path / "out.docx").questions[0].answer is None
    assert read_paper(tmp_path / "周练-教师版.docx").questions[0].answer == "B"
    cli("export", "--format", "teacher")
    assert (tmp_path / "周练-教师版 (2).docx").exists()
    assert [cli("export")[0], cli("export", "-o", "x.pdf")[0], cli("export", "-o", source)[0]] == [
        2,
        1,
        1,
    ]


def test_from_a_blank_sheet_to_a_report(cli, source):
    cli("import", source)
    assert cli("report")[0] == 1
    assert cli("report", "--blank-sheet", "sheet.xlsx")[0] == 0
    book = openpyxl.load_workbook("sheet.xlsx")
    book.active.append(["学生甲", 1, "B", "A"])
    book.active.append(["+学生乙", 2, "A", "A"])
    book.save("sheet.xlsx")
    assert cli("report", "--blank-sheet", "sheet.xlsx")[0] == 1
    assert cli("report", "--results", "sheet.xlsx", "-o", "sheet.xlsx")[0] == 1
    status, out, _ = cli("report", "--results", "sheet.xlsx", "-o", "report.xlsx", "--json")
    assert (status, json.loads(out)["mean"]) == (0, 1.5)
    scores = openpyxl.load_workbook("report.xlsx")["成绩"]
    assert [row[:3] for row in scores.values][1:] == [("学生甲", 1, 2), ("+学生乙", 2, 1)]
    assert "Discrimination" in cli("report", "--lang", "en")[1]
