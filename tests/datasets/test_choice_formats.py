import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gaokao_qa import read_paper
from gaokao_qa.formats.datasets import parse_dataset

PASSAGE = "一、阅读下面的文字，完成问题。\n1.5万只候鸟飞来。维生素A是养分。\n"
PRINTED = (
    f"{PASSAGE}（1）下列不正确的一项是\nA．鸟来了，\n很多。\nB．鸟走了。\nC 鸟睡了。\nD．鸟醒了。\n"
    "2.下列正确的一项是（）7A.甲甲。\nB.乙乙。\nC.丙丙。8D.丁丁。\n"
)


def parsed(*records):
    return parse_dataset("\n".join(json.dumps(each) for each in records), "set.jsonl").questions


def test_gaokao_bench_splits_a_passage_from_its_questions():
    first, second = parsed({"example": [{"question": PRINTED, "answer": ["B", "D"], "index": 4}]})
    assert (first.id, first.stem, first.answer) == ("4-1", "下列不正确的一项是", "B")
    assert first.options == ["鸟来了，很多。", "鸟走了。", "鸟睡了。", "鸟醒了。"]
    assert (second.options[0], second.options[3], second.answer) == ("甲甲。", "丁丁。", "D")
    assert first.passage.text == PASSAGE


def test_gaokao_bench_without_a_passage_or_keys_and_with_a_broken_record():
    text = "3．（ 4分）都江堰修建\n于（ ） \nA．战国  B．西汉  C．唐朝  D．宋朝\n"
    good, broken = parsed({"example": [{"question": text}, {"question": 7}]})
    assert (good.stem, good.options[3], good.passage) == ("都江堰修建于（ ）", "宋朝", None)
    assert broken.error and not good.error


@pytest.mark.parametrize(
    "record",
    [
        {"passage": "文", "options": ["(A)甲", "(B)乙"], "label": "B", "answer": None},
        {"text": "文", "options": ["甲", "乙"], "answer": 1},
        {"passage": "文", "options": ["A 甲", "B.乙"], "answer": "b"},
        {"passage": "文", "options": ["甲", "乙"], "answer": "乙"},
    ],
)
def test_keys_become_letters(record):
    (question,) = parsed({"question": "哪个？", **record})
    assert (question.answer, question.passage.text) == ("B", "文")
    assert question.options[1].endswith("乙")


def test_cjeval():
    choice, judged = parsed(
        {"ques_content": "题目内容: 哪朝？选项: A. 秦朝 B. 汉朝 C. 唐朝", "ques_answer": ["C"]},
        {"ques_content": "秦在汉前。__", "ques_type": "判断题", "ques_answer": ["T"]},
    )
    assert (choice.stem, choice.options, choice.answer) == ("哪朝？", ["秦朝", "汉朝", "唐朝"], "C")
    assert (judged.kind, judged.answer) == ("true_false", "正确")


def test_logiqa_as_text():
    block = "\r\nb\r\n猫都怕水。\r\n可以推出？\r\nA.甲\r\nB.乙\r\nC.丙\r\nD.丁\r\n"
    first, _, broken = parse_dataset(block * 2 + "\nc\n残缺", "zh.txt").questions
    assert (first.answer, first.options, bool(broken.error)) == ("B", [*"甲乙丙丁"], True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gbk"])
def test_cmmlu_keeps_its_row_numbers(tmp_path, encoding):
    path = tmp_path / "history.csv"
    path.write_bytes(",Question,A,B,C,D,Answer\r\n0,谁统一六国,秦,楚,齐,燕,A\r\n".encode(encoding))
    (question,) = read_paper(path).questions
    assert (question.id, question.options, question.answer) == ("0", [*"秦楚齐燕"], "A")


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.text("ABCD．.（）12 \n阅读题。", max_size=60))
def test_any_printed_string_gives_a_line_and_keeps_its_offsets(text):
    questions = parsed({"example": [{"question": text, "answer": ["A"]}]})
    assert questions
    assert all(text.startswith(each.passage.text) for each in questions if each.passage)
