import json
import sqlite3
from contextlib import closing
from pathlib import Path

import docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gaokao_models.cache import cache_folder
from gaokao_qa.bank import Bank, browse
from gaokao_qa.errors import GaokaoError
from gaokao_qa.knowledge import browsing, notes, outline
from gaokao_qa.knowledge.note_entries import NoteEntries
from gaokao_qa.knowledge.opening import graph_identity, open_graph

REASONS = ["经费没有着落。", "各省拖延不办。"]
LAYOUTS = [
    "## 第6课 戊戌变法\n### 背景\n- 甲午战败。\n### 失败原因\n- {}\n- {}\n"
    "## 辛亥革命\n### 原因\n- 路权之争。",
    "一、百日维新\n1. 背景\n（1）甲午战败。\n2. 失败的原因\n（1）{}\n（2）{}\n"
    "二、辛亥革命\n1. 原因：路权之争。",
    "戊戌變法\n背景：甲午战败。\n失败原因：\n①{}\n②{}\n\n辛亥革命\n原因：路权之争。",
    "1. 戊戌变法失败的原因\n    1. <u>{}</u>\n    2. {}\n2. 辛亥革命的原因：路权之争。",
    "问：戊戌变法为什么失败？\n答：{}\n{}\n问：辛亥革命为什么爆发？\n答：路权之争。",
    "## 戊戌变法\n类型：事件\n- 原因（失败）：{}\n- 原因（失败）：{}",
]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_answer_follows_the_notes(noting, asking, layout):
    noting(layout.format(*REASONS).replace("\n", "\r\n"), encoding="gb18030")
    answer = asking("戊戌变法为什么失败")
    assert answer.answer == "1. {}\n2. {}".format(*REASONS)
    assert {each.source for each in answer.evidence} == {"笔记 笔记.md · 戊戌变法"}
    assert "模型编写" in asking("戊戌变法的意义").evidence[0].source


def test_a_short_last_point_is_kept_before_a_labelled_line(noting, asking):
    noting("# 戊戌变法\n## 失败原因\n1. {}\n2. {}\n\n时间：1898年".format(*REASONS))
    assert REASONS[1] in asking("戊戌变法为什么失败").answer


def test_notes_on_a_like_name_are_left_out(noting, asking):
    noting("第二次鸦片战争的影响：别的事。")
    assert "别的事" not in asking("鸦片战争的影响").answer


def test_notes_without_headings_are_found_by_what_the_graph_says(noting, asking):
    noting("提倡兼爱、非攻、尚贤，又讲节用。\n认为火车比马车快。", "散记.txt")
    assert asking("墨家有哪些主张").evidence[0].text == "提倡兼爱、非攻、尚贤，又讲节用。"
    assert "笔记" not in asking("唐朝为什么衰落").evidence[0].source


def test_word_notes_bring_a_new_entity(bank, asking, tmp_path):
    assert not asking("《青石条约》有什么影响").answerable
    document = docx.Document()
    document.add_heading("《青石条约》", 1)
    document.add_paragraph("时间：1887年")
    document.add_heading("影响", 2)
    document.add_paragraph("两县从此共用一条水渠。", "List Number")
    document.save(tmp_path / "讲义.docx")
    notes.build(bank, tmp_path / "讲义.docx")
    assert asking("青石条约有什么影响").answer == "两县从此共用一条水渠。"
    assert asking("青石条约是哪一年签订的").answer == "1887年"
    assert "青石条约" in [each.name for each in browsing.timeline(open_graph(), "1887")]


def test_a_teachers_date_and_leader_overrule_ours(noting, asking):
    noting("# 戊戌变法\n领导人：光绪帝等\n\n# 其他\n五四运动爆发于1920年。")
    assert asking("戊戌变法是谁领导的").answer == "领导人：光绪帝等"
    assert "1920年" in asking("五四运动是哪一年爆发的").answer


def test_a_table_answers_its_questions_however_they_are_put(bank, table, asking):
    assert not asking("青禾书院的意义").answerable
    assert notes.build(bank, table).statements == 8
    assert asking("青禾书院的意义").answer == "带动了附近各县兴办义学。"
    assert asking("石桥会议失败的原因是什么？").answer == "大户隐瞒田亩，各村拒绝出工。"


def test_a_tables_question_of_several_parts_gets_its_own_answer(noting, asking):
    stem = "有人说：“变法之败，败在太急。”你同意吗？戊戌变法有何意义？"
    noting(f"题目,答案\n{stem},言之成理即可。", "表.csv")
    assert asking(stem).answer == "言之成理即可。"


def test_building_again_replaces_and_removing_leaves_no_copy(cli, noting, asking):
    bare = graph_identity()
    noting("戊戌变法的意义：旧说。")
    first = graph_identity()
    noting("戊戌变法的意义：新说。")
    noting("洋务运动的意义：别处的同名文件。", "别处/笔记.md")
    assert asking("戊戌变法的意义").answer == "新说。"
    listed = [json.loads(line)["name"] for line in cli("graph", "list", "--json")[1].splitlines()]
    assert listed == ["笔记.md", "笔记.md (2)"]
    assert len({bare, first, graph_identity()}) == 3

    assert [cli("graph", "remove", name)[0] for name in (*listed, "无")] == [0, 0, 1]
    assert graph_identity() == bare
    assert not any(
        "新说".encode() in each.read_bytes() for each in (cache_folder() / "indexes").iterdir()
    )


@pytest.mark.parametrize(
    ("name", "text", "key"),
    [
        ("empty.md", "", "no_notes"),
        ("scores.csv", "姓名,分数\n甲,90", "no_header"),
        ("own.md", "## 甲\n类型：事件\n时间：不详", "bad_period"),
    ],
)
def test_a_bad_file_changes_nothing(bank, noting, name, text, key):
    with pytest.raises(GaokaoError) as error:
        noting(text, name)
    assert (error.value.key, notes.sources(bank)) == (f"graph.{key}", [])


def test_a_version_1_bank_takes_notes(tmp_path, table):
    dump = Path(__file__).parents[1] / "bank" / "data" / "version-1.sql"
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        connection.executescript(dump.read_text(encoding="utf-8"))
    with Bank.open(tmp_path / "old.db") as bank:
        notes.build(bank, table)
        assert len(browse.papers(bank)) == 2
    assert open_graph(tmp_path / "old.db").find("石桥会议") is not None


def test_stored_notes_keep_opening(bank):
    """The record as version 2 of the bank first held it."""
    record = (
        '[{"name":"甲乱","kind":"事件","aliases":[],"period":[1900,1900,0,"1900"],"place":"",'
        '"relations":[["导致","辛亥革命"]],"statements":[["旧话。","意义","","","旧.md"]],'
        '"topic":"旧.md","file":"旧.md","line":1,"noted":{"name":"旧.md"}}]'
    )
    bank.run("insert into note_sources values (1, '旧.md', '', 'x', 1, 1, 0, ?)", record)
    page = browsing.page(open_graph(), "甲乱")
    assert (page.points[0].text, page.neighbours[0].heading.name) == ("旧话。", "辛亥革命")


PIECES = [
    "# ",
    "## ",
    "1. ",
    "（2）",
    "①",
    "- ",
    "  ",
    "戊戌变法",
    "意义",
    "：",
    "？",
    "。",
    " | ",
    "\n",
    "时间",
    "<u>",
]


@settings(max_examples=80, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25))
def test_a_closing_sentence_is_never_lost(graph, pieces):
    made = NoteEntries(graph)
    made.add_rows(list(outline.written_rows("".join(pieces) + "\n\n这句话要留下。")))
    assert "这句话要留下。" in [each.text for entry in made.entries for each in entry.statements]
