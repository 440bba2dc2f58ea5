import csv
import io
import json
import random
import zipfile
from dataclasses import replace

import openpyxl
import pytest

from gaokao_qa.bank import browse, exporting, importing
from gaokao_qa.bank.browse import Scope
from gaokao_qa.cli.export_command import FORMATS
from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Paper, Passage, Picture, Question
from gaokao_qa.formats import paper_json, read_paper
from gaokao_qa.formats.keyless import without_key, without_keys
from gaokao_qa.formats.pack import read_pack


@pytest.fixture
def export(bank, tmp_path):
    def write(format_name, part=1):
        path = tmp_path / exporting.file_name("卷/一", format_name)
        exporting.export(bank, part, format_name, path)
        return path

    return write


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(contents):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, member in contents.items():
            archive.writestr(name, member)
    return data.getvalue()


def test_the_command_offers_every_format():
    assert tuple(exporting.FORMATS) == FORMATS


@pytest.mark.parametrize("format_name", ["pack", "teacher"])
def test_everything_comes_back(bank, paper, export, format_name):
    paper.passages.append(Passage(2, "没有题目的材料。\n\n<b>第二段</b> & 结尾"))
    paper.questions[1].section = paper.questions[2].section = "二、常识"
    paper.questions[4].pictures = [Picture("image/x-wmf", b"a formula")]
    paper.questions.append(Question("7", "材料之后的题\nA. 不是选项", number="7"))
    importing.add_paper(bank, paper)
    assert read_paper(export(format_name)) == paper


@pytest.mark.parametrize(
    "format_name", ["student", "teacher", "xlsx", "gift", "pack", "pack-no-keys"]
)
def test_an_export_imports_as_the_same_paper(bank, paper, paper_id, export, format_name):
    path = export(format_name)
    back = read_paper(path)
    expected = paper if exporting.FORMATS[format_name].has_keys else without_keys(paper)
    assert paper_json(back) == paper_json(expected)
    assert importing.add_paper(bank, back, path).unchanged == 6
    assert exporting.gather(bank, Scope()) == paper
    assert export(format_name) == path


@pytest.mark.parametrize("format_name", ["student", "pack-no-keys"])
def test_no_key_leaks(bank, paper, export, format_name):
    paper.questions[3].references, paper.questions[3].tags = ["另一种答案"], ["海内存知己"]
    paper.questions[1].stem = "下列属于唐代诗人的有（ AC ）"
    importing.add_paper(bank, paper)
    everything = b"".join(members(export(format_name)).values())
    for secret in (
        "故选",
        "新军",
        "海内存知己",
        "拟人",
        "修辞",
        "另一种答案",
        " AC ",
        '"AC"',
        "正确",
    ):
        assert secret.encode() not in everything
    assert paper.questions[4].answer_pictures[0].data not in everything
    assert paper.questions[4].pictures[0].data in everything


def test_a_unit_in_brackets_is_not_taken_for_the_key():
    question = Question("1", "电流（A）是多少？", "choice", options=["1", "2"], answer="A")
    assert without_key(question).stem == question.stem


def test_a_formula_is_exported_as_text(bank, export):
    importing.add_paper(bank, Paper("公式", questions=[Question("1", "=1+1", answer="=A1")]))
    cells = [cell for row in openpyxl.load_workbook(export("xlsx")).active for cell in row]
    assert {cell.data_type for cell in cells if str(cell.value).startswith("=")} == {"s"}


def test_anki_notes(bank, paper, export, tmp_path):
    paper.questions[0].stem = '<b>"辛亥"</b>\t革命\n在哪里？'
    importing.add_paper(bank, paper)
    lines = export("anki").read_text(encoding="utf-8").splitlines()
    assert lines[:3] == ["#separator:tab", "#html:true", "#deck:综合练习"]
    notes = list(csv.reader((line for line in lines if line[0] != "#"), delimiter="\t"))
    assert [len(note) for note in notes] == [4] * 5
    _, front, back, tags = notes[0]
    assert "&lt;b&gt;" in front
    assert ("B. 武昌" in back, "故选" in front, tags) == (True, False, "近代史")
    assert "data:image/png" in notes[4][1]
    assert "1 道题" in exporting.export(bank, 1, "anki", tmp_path / "again.txt")[0]


def test_part_of_the_bank_is_numbered_anew(paper_id, export):
    back = read_paper(export("pack", Scope(tag="文学")))
    assert (back.title, [each.number for each in back.questions]) == ("文学", ["1", "2"])


def test_the_bank_and_the_original_are_never_overwritten(bank, paper, tmp_path):
    (source := tmp_path / "原卷.docx").write_bytes(b"original")
    importing.add_paper(bank, paper, source)
    for path in (source, bank.path, tmp_path, tmp_path / "missing" / "out.docx"):
        with pytest.raises(GaokaoError):
            exporting.export(bank, 1, "student", path)
    assert (source.read_bytes(), browse.count(bank)) == (b"original", 6)


def test_a_damaged_pack_is_refused_or_usable(bank, paper_id, export):
    contents, chance = members(export("pack")), random.Random(0)
    refused = 0
    for _ in range(150):
        data = json.loads(contents["gaokao-pack.json"])
        record = chance.choice([data, *data["questions"], *data["passages"]])
        record[chance.choice(list(record))] = chance.choice([None, 7, "x", [], [[9, 1]], {}, ["x"]])
        try:
            paper = read_pack(zipped(contents | {"gaokao-pack.json": json.dumps(data)}), "pack")
        except GaokaoError:
            refused += 1
        else:
            stored = (
                importing.add_paper(bank, replace(paper, title="坏")) if paper.questions else None
            )
            assert not stored or browse.paper(bank, stored.paper_id).questions
    assert refused > 75


def test_a_newer_pack_asks_for_an_upgrade():
    with pytest.raises(GaokaoError) as error:
        read_pack(zipped({"gaokao-pack.json": '{"version": 2}'}), "pack")
    assert error.value.key == "export.newer"
