import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gaokao_qa import stored_arrays
from gaokao_qa.bank import browse
from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Question
from gaokao_qa.knowledge import browsing, quiz
from gaokao_qa.knowledge.checking import check
from gaokao_qa.knowledge.dates import parse_period, periods_in, spoken
from gaokao_qa.knowledge.graph_file import parse_graph
from gaokao_qa.knowledge.linking import entries_in, tokens
from gaokao_qa.knowledge.opening import shipped_entries
from gaokao_qa.knowledge.subject import is_history
from gaokao_qa.knowledge.unknown import unknown_name

FAULTY = """# 试验
## 甲乱
类型：事件
时间：1900
关系：导致 乙乱；影响 无此条目
## 乙乱
类型：事件
别名：甲乱
时间：1800
"""


def test_the_shipped_graph_is_sound_and_large_enough():
    report = check()
    assert report.faults == []
    assert (report.entities >= 1200, report.statements >= 4000, report.relations >= 3000) == (
        True,
    ) * 3


def test_check_names_each_fault_and_compares_dates(cli, tmp_path):
    (tmp_path / "own.md").write_text(FAULTY, encoding="utf-8")
    events = [{"year": 1900, "text": "甲乱爆发。"}, {"year": 1801, "text": "乙乱爆发。"}]
    (tmp_path / "events").write_text("\n".join(map(json.dumps, events)), encoding="utf-8")
    status, out, _ = cli(
        "graph", "check", tmp_path / "own.md", "--events", tmp_path / "events", "--json"
    )
    report = json.loads(out)
    assert (status, report["dates_compared"], report["dates_agreeing"]) == (1, 2, 1)
    assert [each["where"] for each in report["faults"]] == ["own.md:6 乙乱", *["own.md:2 甲乱"] * 2]


@pytest.mark.parametrize(
    ("line", "key"),
    [
        ("类型：动物", "bad_kind"),
        ("时间：1900—1800", "bad_period"),
        ("关系：喜欢 乙", "bad_relation"),
        ("- 心得：很好", "bad_line"),
    ],
)
def test_a_fault_in_a_graph_file_names_its_line(line, key):
    with pytest.raises(GaokaoError, match="第 3 行") as error:
        parse_graph(f"# 题\n## 甲\n{line}\n", Path("own.md"))
    assert error.value.key == f"graph.{key}"


@pytest.mark.parametrize(
    ("written", "years", "said"),
    [
        ("1919-05-04", (1919, 1919), "1919年5月4日"),
        ("约前2070—约前1600", (-2070, -1600), "约公元前2070年—约公元前1600年"),
        ("1949—", (1949, 9999), "1949年至今"),
        ("1851-1864", (1851, 1864), "1851年—1864年"),
        ("1898年6月", (1898, 1898), "1898年6月"),
    ],
)
def test_dates_of_entries(written, years, said):
    period = parse_period(written)
    assert (period[:2], spoken(period)) == (years, said)


@pytest.mark.parametrize(
    ("text", "years"),
    [
        ("19世纪六七十年代", [(1860, 1879)]),
        ("公元前5世纪", [(-500, -401)]),
        ("1927-37年和20世纪初", [(1927, 1937), (1900, 1925)]),
        ("距今5000年,有300人", []),
    ],
)
def test_dates_in_questions(text, years):
    assert [period[:2] for period in periods_in(text)] == years


@pytest.mark.parametrize("typed", ["戊戌变法", "百日维新", "戊戌變法", "无需变法", "“戊戌”变法"])
def test_a_name_links_however_it_is_typed(graph, typed):
    assert entries_in(graph, f"说说{typed}吧") == [graph.find("戊戌变法")]


def test_a_name_across_two_words_does_not_link(graph):
    assert entries_in(graph, "这说明朝廷缺钱") == []


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text("戊戌变法条约第三次《》李的前世纪年1 9-·\n\0😀\ud800a", max_size=30))
def test_any_text_is_cut_in_order(graph, text):
    edges = [edge for token in tokens(graph, text) for edge in (token.start, token.end)]
    assert edges == sorted(edges)
    assert unknown_name(graph, text) != ""


@pytest.mark.parametrize(
    ("stem", "options", "expected"),
    [
        (
            "某地出土的汉简记载，百姓每年要向官府登记人口。这反映了",
            ["赋役以户籍为据", "商业繁荣"],
            True,
        ),
        ("1936年，某厂产量比十年前增加一倍。这说明当时", ["工业有所发展", "市场萎缩"], True),
        ("下列各句中，加点成语使用恰当的一项是", ["他对明朝掌故如数家珍", "他总是胸有成竹"], False),
        ("已知函数f(x)=2x+1，则f(3)等于", ["7", "6"], False),
        ("该地气温低、降水少，植被以草原为主，其原因是", ["深居内陆", "纬度低"], False),
        ("企业依法经营，保护消费者权益，这启示我们", ["诚信为本", "利润至上"], False),
    ],
)
def test_history_is_told_from_other_subjects(stem, options, expected):
    assert is_history(Question("1", stem, "choice", options=options)) is expected


def test_an_entity_shows_its_neighbours_from_both_sides(graph):
    page = browsing.page(graph, "百日維新")
    assert (page.heading.name, page.heading.year) == ("戊戌变法", 1898)
    assert ("领导者", "康有为") in [(each.relation, each.heading.name) for each in page.neighbours]
    assert "模型编写" in page.source
    assert browsing.page(graph, "天山条约") is None


def test_a_timeline_is_in_order_and_within_its_years(graph):
    years = [each.year for each in browsing.timeline(graph, "1840—1919")]
    assert (years == sorted(years), years[0], years[-1]) == (True, 1840, 1919)


def test_a_wrong_question_links_to_what_its_key_names(graph):
    question = Question(
        "1", "清朝割让香港岛是依据", "choice", options=["《马关条约》", "《南京条约》"], answer="B"
    )
    assert browsing.entities_of(graph, question)[0].name == "南京条约"


def test_practice_questions_have_one_right_option_and_are_saved(graph, bank):
    paper = quiz.make(graph, "唐朝", 12, seed=1)
    assert paper == quiz.make(graph, "唐朝", 12, seed=1)
    summaries = {entry.summary.rstrip("。"): entry.name for entry in shipped_entries()}
    described = [q for q in paper.questions if q.stem.startswith("“")]
    for question in described:
        assert len(set(question.options)) == 4
        keyed = question.options[ord(question.answer) - ord("A")].strip("《》")
        assert keyed == summaries[question.stem[1:].rpartition("。”")[0]]
    assert described
    first, second = quiz.save(bank, paper), quiz.save(bank, quiz.make(graph, "唐朝", 3, seed=2))
    assert [len(browse.paper(bank, each.paper_id).questions) for each in (first, second)] == [12, 3]
    with pytest.raises(GaokaoError):
        quiz.make(graph, "红烧肉")


def test_a_damaged_cache_is_built_again(tmp_path, monkeypatch):
    monkeypatch.setenv("GAOKAO_QA_CACHE", str(tmp_path))
    stored_arrays.cached("test", "1", lambda: {"a": stored_arrays.packed("旧")})
    (path,) = (tmp_path / "indexes").iterdir()
    path.write_bytes(path.read_bytes()[:-3])
    arrays = stored_arrays.cached("test", "1", lambda: {"a": stored_arrays.packed("新")})
    assert stored_arrays.unpacked(arrays["a"]) == "新"
