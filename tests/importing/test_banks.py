import openpyxl
import pytest

from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Mark, Paper, Passage, Picture, Question
from gaokao_qa.formats import parse_text, read_paper
from gaokao_qa.formats.gift import write_gift
from gaokao_qa.formats.sheet import write_sheet

XUEXITONG = """题目类型,大题题干,小题类型,小题题干,正确答案,答案解析,知识点,选项A,选项B,选项C
单选题,哪个是鱼,,,b,鲤有鳃,动物；水生,鸽,鲤,
多选题,"哪些是鸟,请选出",,,A、C,,,鸽,鲤,燕
判断题,鲸是鱼,,,B,,,正确,错误,
填空题,一周____天，一天____时,,,AB,,,7,24,
阅读理解,燕子秋天南飞。,,,,,,,,
,,单选题,燕子何时南飞,A,,,秋,春,
"""
WRITERS = pytest.mark.parametrize(
    ("write", "name"), [(write_sheet, "out.xlsx"), (write_gift, "out.gift")]
)


def brief(paper):
    return [(q.kind, q.stem, q.options, q.answer) for q in paper.questions]


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_the_xuexitong_layout(saved):
    paper = read_paper(saved("bank.csv", XUEXITONG))
    assert brief(paper) == [
        ("choice", "哪个是鱼", ["鸽", "鲤"], "B"),
        ("multiple", "哪些是鸟,请选出", ["鸽", "鲤", "燕"], "AC"),
        ("true_false", "鲸是鱼", [], "错误"),
        ("cloze", "一周____天，一天____时", [], "7\n24"),
        ("choice", "燕子何时南飞", ["秋", "春"], "A"),
    ]
    first, *_, last = paper.questions
    assert (first.explanation, first.tags) == ("鲤有鳃", ["动物", "水生"])
    assert (last.passage.text, paper.problems) == ("燕子秋天南飞。", [])


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("encoding", ["gbk", "utf-16", "utf-8-sig"])
def test_titles_blank_rows_separators_and_encodings(saved, separator, encoding):
    text = "常识题库,,\n\n" + XUEXITONG.replace("\n", "\r\n,,,\r\n")
    text = text.replace(",", separator).replace(f"鸟{separator}请", "鸟,请")
    assert read_paper(saved("bank.csv", text.encode(encoding))) == parse_text(XUEXITONG, "bank")


def test_the_kaoshibao_layout(tmp_path):
    rows = [
        ["填表须知：勿改表头"],
        [
            "题干（必填）",
            "题型 （必填）",
            "选项 A",
            "选项B\n(勿删)",
            "正确答案\n（必填）",
            "章节",
            "难度",
        ],
        ["一半是", "单选题", 0.5, 2, "A", "分数", "易"],
        ["冰比水重", "判断题", "√", "×", "B"],
        ["一年有( )个月", "填空题", 12],
        ["由小到大排列", "排序题", "象", "蚁", "BA"],
        ["为什么下雨", "简答题", None, None, "水汽凝结"],
        [None, None, None, None, "A"],
    ]
    paper = read_paper(workbook(tmp_path / "bank.xlsx", 试题=rows, 版本=[[1]]))
    assert brief(paper) == [
        ("choice", "一半是", ["0.5", "2"], "A"),
        ("true_false", "冰比水重", [], "错误"),
        ("cloze", "一年有( )个月", [], "12"),
        ("open", "由小到大排列\nA. 象\nB. 蚁", [], "BA"),
        ("open", "为什么下雨", [], "水汽凝结"),
    ]
    assert (paper.questions[0].section, paper.questions[0].tags) == ("分数", ["难度：易"])
    assert [problem.where for problem in paper.problems] == ["第 8 行"]


def test_a_sheet_for_each_kind_with_options_in_one_cell(tmp_path):
    path = workbook(
        tmp_path / "bank.xlsx",
        多选题=[["序号", "题目", "选项", "答案"], [1, "哪个是花", "A.梅|B.石", "A"]],
        判断题=[["序号", "题目", "答案"], [1, "石是花", False]],
    )
    paper = read_paper(path)
    assert brief(paper) == [
        ("multiple", "哪个是花", ["梅", "石"], "A"),
        ("true_false", "石是花", [], "错误"),
    ]
    assert [question.id for question in paper.questions] == ["1", "1#2"]


def test_a_bank_takes_no_key_file(saved):
    with pytest.raises(GaokaoError, match="答案文件"):
        read_paper(saved("bank.csv", XUEXITONG), saved("key.txt", "1.A"))


def test_aiken():
    paper = parse_text(
        "Which is a fruit?\nA) Leek\nB) Pear\nANSWER: B\n\n2 + 2 is\nA. 4\nB. 5\nANSWER: A"
    )
    assert brief(paper) == [
        ("choice", "Which is a fruit?", ["Leek", "Pear"], "B"),
        ("choice", "2 + 2 is", ["4", "5"], "A"),
    ]
    assert not paper.problems


def test_gift():
    paper = parse_text(r"""// 常识
$CATEGORY: $course$/top/自然

::鱼::[html]<p>哪个是鱼？</p>{~鸽#有羽毛 =鲤 ####看鳃}

哪些是鸟？{~%50%鸽 ~%-100%鲤 ~%50%燕}

冰比水重。{F}

1 \= {=一 =壹} 个。

一打是几个？{#12:0}

配对{=猫 -> 喵 =狗 -> 汪}

谈谈天气。{}

没写完{=甲
""")
    assert brief(paper) == [
        ("choice", "哪个是鱼？", ["鸽", "鲤"], "B"),
        ("multiple", "哪些是鸟？", ["鸽", "鲤", "燕"], "AC"),
        ("true_false", "冰比水重。", [], "错误"),
        ("cloze", "1 = ______ 个。", [], "一|壹"),
        ("cloze", "一打是几个？", [], "12"),
        ("cloze", "配对\n猫 ______\n狗 ______\n（喵 / 汪）", [], "喵\n汪"),
        ("open", "谈谈天气。", [], None),
    ]
    assert (paper.questions[0].explanation, paper.questions[0].section) == (
        "A. 有羽毛\n看鳃",
        "自然",
    )
    assert [problem.where for problem in paper.problems] == ["没写完"]


@pytest.fixture
def paper():
    passage, unused = Passage(1, "第一段。\n\n// 第二段 {a=b}", "题：记"), Passage(2, "无题之文")
    questions = [
        Question(
            "1", "=1+1 等于\\n几？", "choice", "1", passage, ["=2", "%50%~3", "007"], "A", "#加\n法"
        ),
        Question("1#2", "选（B）", "multiple", "1", None, ["A. 甲", "[html]乙"], "B", points=2.5),
        Question(
            "3(2)",
            "",
            "choice",
            "3(2)",
            passage,
            ["甲", "乙"],
            section="二、阅读",
            tags=["甲、乙", "丙"],
        ),
        Question("4", "冰比水重", "true_false", "4", answer="错误"),
        Question("5", "____和____", "cloze", "5", answer="一|壹\n二"),
        Question("6", "____", "cloze", "6", answer="@三|叁"),
        Question("7", "<p>为什么？", "open", "7", answer="因为\n所以", explanation="言之成理"),
    ]
    return Paper("往返: 测验", [passage, unused], questions)


@WRITERS
def test_what_is_written_comes_back_the_same(paper, tmp_path, write, name):
    assert write(paper, tmp_path / name) == []
    assert read_paper(tmp_path / name) == paper


@WRITERS
def test_a_copy_without_keys(paper, tmp_path, write, name):
    write(paper, tmp_path / name, keys=False)
    found = read_paper(tmp_path / name).questions
    assert [(q.kind, q.options, q.answer, q.explanation) for q in found] == [
        (q.kind, q.options, None, "") for q in paper.questions
    ]


@WRITERS
def test_what_a_format_cannot_hold_is_named(paper, tmp_path, write, name):
    paper.questions[0].pictures = [Picture("image/png", b"x")]
    paper.questions[0].stem_marks = [Mark(0, 1, "emphasis")]
    pictures, marks = write(paper, tmp_path / name)
    assert "1 张图片" in pictures and "加点字" in marks


def test_no_cell_is_a_formula(paper, tmp_path):
    write_sheet(paper, tmp_path / "out.xlsx")
    cells = [cell for row in openpyxl.load_workbook(tmp_path / "out.xlsx").active for cell in row]
    assert [cell.data_type for cell in cells if str(cell.value).startswith("=")] == ["s", "s"]
