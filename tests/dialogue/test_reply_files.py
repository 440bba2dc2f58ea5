import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gaokao_qa.errors import GaokaoError
from gaokao_qa.formats import parse_text
from gaokao_qa.formats.conversation import parse_conversation, placed_turns
from gaokao_qa.formats.replies import is_reply_table, parse_reply_table
from gaokao_qa.formats.stock_replies import read_stock

CONTEXTS = ["几点 上课\t八点\t在 哪儿", "下雨 了\t是 啊\t带伞 了 吗", "饿 了\t我 也 是\t吃 什么"]
ROWS = [f"{int(n == 1)}\t{turns}\t回复 {n}" for turns in CONTEXTS for n in range(4)]


def test_rows_in_a_run_share_their_turns():
    text = "\ufeff测试集\r\nlabel\tcontext\treply\r\n" + "\t\t\r\n\r\n".join(ROWS[1:])
    questions = parse_text(text, "a.tsv").questions
    assert [(q.id, len(q.turns), len(q.options)) for q in questions] == [
        ("1", 3, 3),
        ("2", 3, 4),
        ("3", 3, 4),
    ]
    assert all(question.references == ["回复 1"] for question in questions)


def test_labels_may_be_missing_and_turns_empty():
    (question,) = parse_text("\t在吗\t\t有事吗\t有\n\t在吗\t\t有事吗\t蓝色", "a.tsv").questions
    assert question.gold() is None
    assert [turn.text for turn in question.turns] == ["在吗", "", "有事吗"]


@pytest.mark.parametrize("line", [5, 6, 8])
@pytest.mark.parametrize(
    "row",
    [
        "0",
        "0\t下雨 了",
        f"0\t{CONTEXTS[1]}",
        "0\t下雨 了\t带伞 了 吗\t回复",
        f"对\t{CONTEXTS[1]}\t回复",
        "乱",
    ],
)
def test_a_ragged_row_breaks_only_its_run_and_is_named(line, row):
    rows = [*ROWS[: line - 1], row, *ROWS[line:]]
    first, broken, last = parse_text("\n".join(rows), "a.tsv").questions
    assert f"第 {line} 行" in broken.error
    assert (len(first.options), last.id, len(last.options)) == (4, "3", 4)


def test_successive_cuts_of_one_dialogue_are_not_ragged():
    turns = ["在吗", "在", "借我笔记", "哪一科", "物理"]
    rows = ["\t".join(["1", *turns[: at + 1]]) for at in range(1, 5)]
    rows += [rows[-1].replace("物理", "下雨")]
    assert not any(q.error for q in parse_reply_table("\n".join(rows), "a.tsv").questions)


@pytest.mark.parametrize(
    "text",
    [
        "序号\t题型\t题干\n1\t判断\t水是液体\n1\t判断\t铁是金属".replace("题干", "题干\t答案"),
        "1\t我国的首都是\t北京\n2\t最长的河是\t长江\n3\t最高的山是\t珠峰",
        "1\t地球是圆的\t常识\n0\t太阳绕着地球转\t常识\n1\t水会结冰\t物理",
        "1\t下列正确的是\n\tA.甲\tB.乙\n\tC.丙\tD.丁",
        "\tA.\t甲\n\tA.\t乙\n一、选择题\n1．题目\n2．题目\n3．题目",
    ],
)
def test_question_banks_are_left_to_the_importer(text):
    assert not is_reply_table(text)


def test_json_lines_with_speakers():
    turns = [{"speaker": "甲", "text": "几点了"}, {"Speaker": "甲", "Text": "快说"}]
    golds = [{"answer": 1}, {"answer": "B"}, {"answer": "三点"}, {"labels": [0, 1]}]
    records = [{"turns": turns, "options": ["红色", "三点"], **gold} for gold in golds]
    records += [{"turns": [], "options": ["好"]}, {"turns": turns}]
    *whole, no_turns, no_options = parse_text("\n".join(map(json.dumps, records)), "a").questions
    assert all(q.references == ["三点"] and q.turns[1].speaker == "甲" for q in whole)
    assert "第 5 行" in no_turns.error and "options" in no_options.error


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("甲：你好 乙：你好呀", "甲=你好|乙=你好呀"),
        ("男:走吧。女:等等男:快点", "男=走吧。|女=等等|男=快点"),
        ("小明：几点？小红：8:30。小明：好", "小明=几点？|小红=8:30。|小明=好"),
        (
            "1. 王老师（笑）：请坐\r\n\r\n2. Tom Lee: 谢谢\r\n还有一件事",
            "王老师=请坐|Tom Lee=谢谢\r\n还有一件事",
        ),
        (
            "【甲】他说：不去了。地址：东街\n【乙】见 http://a.cn",
            "甲=他说：不去了。地址：东街|乙=见 http://a.cn",
        ),
        ("几点出发\n早上8:00\n", "=几点出发|=早上8:00"),
        ("A：你去吗？\nB：______。", "A=你去吗？|B="),
        ("甲：\n乙：你怎么不说话", "甲=|乙=你怎么不说话"),
        ("老师您好，我想问一下：作业交到哪里？", "=老师您好，我想问一下：作业交到哪里？"),
    ],
)
def test_typed_conversations(text, expected):
    assert "|".join(f"{t.speaker}={t.text}" for t in parse_conversation(text)) == expected


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text('甲乙好：: \n\r\t01"。（）【】_'))
def test_any_text_parses_with_true_offsets(text):
    assert all(text[start:].startswith(turn.text) for turn, start in placed_turns(text))
    assert all(q.error or q.options for q in parse_reply_table(text, "a").questions)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "常见问题\n问：几点上课？\n答：八点。\n\n2. Q: 在哪儿？ A: 三楼"),
        ("a.txt", "常见问题\n1. 几点上课？\n八点。\n2. 在哪儿？\n三楼"),
        ("a.tsv", "1\t几点上课？\t八点。\n2\t在哪儿？\t三楼"),
        ("a.csv", "常见问题\n回复,备注,问题\n八点。,无,几点上课？\n,,\n三楼,无,在哪儿？"),
        (
            "a.jsonl",
            '{"question": "几点上课？", "reply": "八点。"}\n{"Q": "在哪儿？", "A": "三楼"}',
        ),
    ],
)
def test_stock_replies_with_their_questions(tmp_path, name, text):
    (tmp_path / name).write_text(text, encoding="gbk")
    first, second = read_stock(tmp_path / name)
    assert (first.text, second.text) == ("八点。", "三楼")
    assert first.question.endswith("几点上课？")


def test_stock_replies_that_cannot_be_told_are_refused(tmp_path):
    for text, key in (("甲,乙,丙\n丁,戊,己", "which_column"), ("\n", "no_stock")):
        (tmp_path / "a.csv").write_text(text, encoding="utf-8")
        with pytest.raises(GaokaoError) as caught:
            read_stock(tmp_path / "a.csv")
        assert caught.value.key == f"dialogue.{key}"
