import json

import docx
import pytest

from gaokao_qa.bank import Bank, browse
from gaokao_qa.cli import generate_command
from gaokao_qa.formats import paper_json, parse_text, read_paper


@pytest.fixture(autouse=True)
def _fake_readers(monkeypatch, make_reader):
    monkeypatch.setattr(generate_command, "readers_for", lambda args: make_reader())


@pytest.fixture
def file(tmp_path, science):
    path = tmp_path / "湿地.txt"
    path.write_text(science, encoding="gbk", newline="\r\n")
    return path


def titles():
    with Bank.open() as bank:
        return sorted(each.title for each in browse.papers(bank))


def test_it_saves_only_when_told_and_then_what_was_shown(cli, file):
    status, shown, messages = cli("generate", file)
    assert status == 0 and "___1___" in shown and "--save" in messages and titles() == []
    assert cli("generate", file, "--save")[1] == shown
    with Bank.open() as bank:
        saved = browse.paper(bank, browse.papers(bank)[0].id)
    assert paper_json(saved) == paper_json(parse_text(shown))


def test_a_second_exercise_does_not_replace_the_first(cli, file):
    for blanks in (8, 8, 7):
        assert cli("generate", file, "--save", "--blanks", blanks)[0] == 0
    first, second = titles()
    assert second == f"{first} (2)"


@pytest.mark.parametrize("suffix", [".txt", ".md", ".docx", ".xlsx", ".gift", ".gkpack"])
def test_a_written_exercise_imports_again(cli, file, tmp_path, suffix):
    out = tmp_path / f"练习{suffix}"
    made = json.loads(cli("generate", file, "--json", "-o", out)[1])
    read = paper_json(read_paper(out))
    assert (read["passages"], read["questions"]) == (made["passages"], made["questions"])
    assert read["problems"] == []


def test_the_passages_own_file_is_not_overwritten(cli, file):
    before = file.read_bytes()
    assert "原文件" in cli("generate", file, "-o", file)[2] and file.read_bytes() == before
    assert ".docx" in cli("generate", file, "-o", file.with_suffix(".pdf"))[2]


def test_a_paper_gives_its_longest_modern_passage_or_the_one_named(cli, tmp_path, story, science):
    document, path = docx.Document(), tmp_path / "试卷.docx"
    for number, text in enumerate([story, science], 1):
        lead, question = f"阅读下面的文字，完成第{number}题。", f"{number}．本文写了什么？（2分）"
        for line in [lead, *text.splitlines(), question]:
            document.add_paragraph(line)
    document.save(path)
    _, shown, messages = cli("generate", path)
    assert "地球之肾" in shown and "本文写了什么" not in shown and "第 2 篇" in messages
    assert "小兔子" in cli("generate", path, "--passage", 1)[1]
    assert cli("generate", path, "--passage", 3)[0] == 1


def test_numbered_paragraphs_stay_in_the_passage(cli, file, science):
    lines = [f"{number}. {line}" for number, line in enumerate(science.splitlines(), 1)]
    file.write_text("\n".join(["关于湿地，有三点要说。", *lines]), encoding="utf-8-sig")
    (passage,) = json.loads(cli("generate", file, "--json")[1])["passages"]
    assert [line[:2] for line in passage["text"].split("\n")] == ["关于", "1.", "2.", "3."]


def test_bad_input_gets_one_line(cli, file):
    assert cli("generate", file, "--blanks", 0)[0] == 2
    for text, cause in [("", "没有正文"), ("1．长江注入（　）\nA．渤海　B．东海", "没有文章")]:
        file.write_text(text, encoding="utf-8")
        status, shown, messages = cli("generate", file)
        assert (status, shown, messages.count("\n")) == (1, "", 1) and cause in messages
