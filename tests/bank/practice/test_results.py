import json
import random

import pytest

from gaokao_qa.bank import Bank, editing, exporting, importing, students
from gaokao_qa.errors import GaokaoError
from gaokao_qa.formats import read_paper
from gaokao_qa.practice import reports, results, sessions

CLASS = """姓名,1,2,3,5 得分
甲,B,AC,√,4
乙,B,AC,×,2
丙,C,A,√,1
丁,C,,×,0
"""


@pytest.fixture
def homework(bank, paper_id, tmp_path):
    """A student with a bank of their own answers an export, and hands in a result file."""

    def do(answers, format_name="pack-no-keys", part=paper_id, name="学生甲"):
        folder = tmp_path / f"home{len(list(tmp_path.glob('home*')))}"
        with Bank.open(folder / "bank.db") as own:
            handout = folder / exporting.file_name("作业", format_name)
            exporting.export(bank, part, format_name, handout)
            importing.add_paper(own, read_paper(handout))
            student = students.add(own, name).id
            session = sessions.start(own, student)
            for position, response in enumerate(answers):
                session.answer(response, position)
            results.export_results(own, student, folder / "mine.gkresult")
        return folder / "mine.gkresult"

    return do


@pytest.fixture
def sheet(bank, paper_id, tmp_path):
    def collect(text, encoding="utf-8"):
        (tmp_path / "class.csv").write_text(text, encoding=encoding)
        return results.collect(bank, tmp_path / "class.csv", paper_id)

    return collect


def scores(bank, paper_id=1):
    return {each.name: each.points for each in reports.build(bank, paper_id).students}


@pytest.mark.parametrize("format_name", ["pack-no-keys", "pack", "student"])
def test_results_are_graded_by_the_teachers_keys_once(bank, homework, format_name):
    path = homework(["B", "AB", "正确", ["海内存知己", "白毛"]], format_name)
    assert [results.collect(bank, path).added for _ in range(2)] == [4, 0]
    assert scores(bank) == {"学生甲": 4}
    assert students.profiles(bank) == []


def test_results_find_a_question_that_was_edited_before_and_since(bank, homework, edit):
    edit(1, stem="发作业前改过的题干")
    path = homework(["B"])
    edit(1, stem="发作业后又改了", options=["武昌", "南京", "广州", "长沙"])
    results.collect(bank, path)
    assert reports.build(bank, 1).students[0].responses[0] == "A"
    assert scores(bank) == {"学生甲": 2}


def test_results_go_to_the_paper_that_was_handed_out(bank, homework):
    quiz = editing.assemble(bank, "小测", [3, 1])
    assert results.collect(bank, homework(["正确", "B"], part=quiz)).paper_ids == [quiz]
    assert (scores(bank, quiz), scores(bank)) == ({"学生甲": 3}, {})


def test_namesakes_are_kept_apart(bank, homework):
    results.collect(bank, homework(["B"]))
    assert results.collect(bank, homework(["A"])).problems
    assert scores(bank) == {"学生甲": 2, "学生甲 (2)": 0}


def test_results_for_an_unknown_paper_add_nobody(homework, tmp_path):
    with Bank.open(tmp_path / "other.db") as other:
        with pytest.raises(GaokaoError):
            results.collect(other, homework(["B"]))
        assert not other.rows("select * from students")


def test_a_damaged_result_file_gives_a_message(bank, homework):
    path, chance = homework(["B", "AC"]), random.Random(0)
    text, refused = path.read_text(encoding="utf-8"), 0
    for _ in range(150):
        data = json.loads(text)
        question = data["papers"][0]["questions"][0]
        record = chance.choice([data, data["papers"][0], question, question["attempts"][0]])
        record[chance.choice(list(record))] = chance.choice([None, 1e99, "x", [], [[1]], {}, -1])
        path.write_text(json.dumps(data), encoding="utf-8")
        try:
            results.collect(bank, path)
        except GaokaoError:
            refused += 1
    assert refused > 75


def test_the_figures_of_a_class(bank, sheet, edit):
    sheet(CLASS)
    report = reports.build(bank, 1)
    assert [(each.name, each.points, each.rank) for each in report.students] == [
        ("甲", 10, 1),
        ("乙", 7, 2),
        ("丙", 2, 3),
        ("丁", 0, 4),
    ]
    assert (report.mean, report.possible) == (4.75, 12)
    first = report.questions[0]
    assert (first.difficulty, first.discrimination, first.distractors) == (0.5, 1, ["C"])
    assert first.choices == {"A": 0, "B": 2, "C": 2, "D": 0}
    assert (report.tags[0].label, report.tags[0].accuracy) == ("文学", 0.469)
    assert edit(1, answer="C") == 4
    assert reports.build(bank, 1).questions[0].discrimination == -1


def test_tied_students_share_a_groups_places(bank, sheet):
    sheet("姓名,1,4\n甲,B,\n乙,A,海内存知己；白毛浮绿水\n丙,A,\n")
    assert reports.build(bank, 1).questions[0].discrimination == 0.5


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLASS, "gbk"),
        (
            CLASS.replace(",1,2,", ",1、首义之城,2.诗人,").replace("B,AC", "B.武昌,A.李白┋C.杜甫"),
            "utf-8",
        ),
        (CLASS.replace(",", "\t").replace("\n", "\r\n"), "utf-16"),
        ("高一（3）班答题表\n\n" + CLASS.replace(",", ";").replace("乙", "\n乙"), "utf-8-sig"),
        (
            CLASS.replace("姓名,1,2,3,5 得分", "学生姓名,第1题,Q2,３（1分）,第5题得分").lower(),
            "utf-8",
        ),
        (CLASS.replace("甲,", "标准答案,B,AC,√,4\n甲,") + "平均分,1,1.5,0.5,1.75\n", "utf-8"),
    ],
)
def test_a_sheet_as_people_save_it(bank, sheet, text, encoding):
    sheet(text, encoding)
    assert scores(bank) == {"甲": 10, "乙": 7, "丙": 2, "丁": 0}


def test_a_corrected_sheet_replaces_the_first(bank, sheet):
    sheet(CLASS)
    collected = sheet(CLASS.replace("丁,C", "丁,B"))
    assert (collected.added, collected.updated, scores(bank)["丁"]) == (0, 1, 2)


def test_namesakes_in_sheets_go_by_number_class_or_order(bank, sheet):
    for _ in range(2):
        sheet("姓名,学号,1\n甲,01,B\n甲,02,A\n")
        sheet("班级,姓名,1\n一班,乙,B\n")
        sheet("班级,姓名,1\n二班,乙,A\n")
        sheet("姓名,1\n丙,B\n丙,A\n")
    sheet("学号,3\n1,√\n")
    assert scores(bank) == {"甲": 3, "乙": 2, "丙": 2, "甲 (2)": 0, "乙 (2)": 0, "丙 (2)": 0}


def test_what_is_unclear_in_a_sheet_is_listed(bank, sheet):
    collected = sheet("姓名,1,9,5得分\n甲,E,A,7\n乙,,,\n,B,,\n")
    places = ["“9”列", "class.csv", "第 2 行", "第 2 行", "第 3 行", "第 4 行"]
    assert [each.where for each in collected.problems] == places
    assert scores(bank) == {"甲": 0}


@pytest.mark.parametrize("text", ["甲,B,AC\n", "姓名,1,2\n", "姓名,1,2\n甲,2,3\n乙,0,3\n"])
def test_a_sheet_that_cannot_be_read_as_answers_is_refused(bank, sheet, text):
    with pytest.raises(GaokaoError):
        sheet(text)
    assert not bank.rows("select * from students")
