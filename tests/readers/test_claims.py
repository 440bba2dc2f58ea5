import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gaokao_models.tokenizer import Tokenizer
from gaokao_qa import Passage, Question
from gaokao_qa.readers.choice.claims import PLAIN, claims_of
from gaokao_qa.readers.choice.verdicts import truths, verdict
from gaokao_qa.readers.routing import route
from gaokao_qa.readers.selection import Pieces
from gaokao_qa.text.sentences import sentence_spans

FOUR = ["甲说", "乙说", "丙说", "丁说"]


def asked(stem, options=FOUR, kind="choice", **fields):
    return Question("1", stem, kind, options=options, **fields)


def answer(question, scores):
    return verdict(question, claims_of(question), np.array(scores))


@pytest.mark.parametrize(
    ("stem", "query"),
    [
        ("下列对原文的理解，不正确的一项是（  ）（3分）", PLAIN),
        ("下列说法有误的是", PLAIN),
        ("下列与原文不符的一项是", PLAIN),
        ("下列哪项不是“不倒翁”的特点？", "下列哪项是“不倒翁”的特点？"),
        ("下列关于“不倒翁”的说法，不能成立的是", "下列关于“不倒翁”的说法，能成立的是"),
        ("下列不属于他离开的原因的一项是", "下列属于他离开的原因的一项是"),
        ("文中没有提到哪种鸟？", "文中提到哪种鸟？"),
    ],
)
def test_a_stem_that_asks_for_the_wrong_one_loses_its_negation(stem, query):
    claims = claims_of(asked(stem))
    assert (claims.negative, claims.query) == (True, query)
    assert answer(asked(stem), [2, 1, -3, 0]).answer == "C"


@pytest.mark.parametrize(
    "stem",
    [
        "他为什么不符合条件？",
        "这批零件不符合规定的原因是",
        "对“不正确的事不做”的理解，恰当的一项是",
        "有人认为这种做法不正确。下列能说明这一点的是",
        "他犯的错误是什么？",
    ],
)
def test_other_negations_stay(stem):
    assert not claims_of(asked(stem)).negative


def test_combinations_are_scored_by_statement():
    stem = "关于第②段，有下列说法：①天晴 ②有风\n③下雨；④起雾。其中不正确的是"
    question = asked(stem, ["①②", "②、④", "①③④", "只有③"], answer="B")
    claims = claims_of(question)
    assert claims.statements == ["天晴", "有风", "下雨", "起雾。"]
    assert answer(question, [3, -2, 1, -1]).answer == "B"
    assert truths(question, claims) == [True, False, True, False]


def test_several_right_answers():
    assert answer(asked("最恰当的两项是"), [3, -1, -2, -4]).answer == "AB"
    found = answer(asked("正确的有", kind="multiple"), [3, 2, -2, 4])
    assert found.answer == "ABD"
    assert found.options[2] < 0.2 < found.probability < found.options[1]


def test_true_or_false():
    assert answer(asked("天是蓝的。", [], "true_false"), [-2]).answer == "错误"
    assert answer(asked("他不是老师。", ["错误", "正确"]), [2]).answer == "B"


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.text("下列不正确的是两项①②③“”。，\n（）其中哪", max_size=30),
    st.lists(st.text("①②③、对错甲", min_size=1, max_size=3), min_size=2, max_size=7),
)
def test_any_question_gets_letters_of_its_options(stem, options):
    question = asked(stem, options)
    found = answer(question, np.arange(len(claims_of(question).statements)))
    assert found.answer and set(found.answer) <= set("ABCDEFG"[: len(options)])
    assert 0 < found.probability <= 1


@pytest.mark.parametrize(
    ("stem", "options", "expected"),
    [
        ("下列理解正确的是", FOUR, "choice"),
        ("下列加点字的读音正确的是", FOUR, "knowledge"),
        ("下列理解正确的是", ["甲说"], "no_options"),
        ("下列理解正确的是", FOUR * 7, "too_many_options"),
        ("其中正确的是", ["①②", "②③"], "unread_options"),
        ("Why did the boy leave early?", ["He was tired.", "It was late."], "not_chinese"),
    ],
)
def test_routing(stem, options, expected):
    assert route(asked(stem, options, number="3", passage=Passage(1, "天晴了。"))) == expected


def test_a_statement_gets_both_distant_sentences_that_it_merges(tiny_encoder):
    filler = "这里说的是别的事情。" * 200
    text = f"蜜蜂会跳摆尾舞。{filler}同伴看过便飞向花丛。{filler}"
    pieces = Pieces(text, Tokenizer(tiny_encoder))
    chosen = pieces.covering("", ["蜜蜂跳摆尾舞，同伴就飞向花丛"], 20)
    assert [text[slice(*pieces.place(i))] for i in chosen] == [
        "蜜蜂会跳摆尾舞。",
        "同伴看过便飞向花丛。",
    ]


def test_a_wrapped_line_is_not_the_end_of_a_sentence():
    line = "这一行写得很长" * 5
    assert len(sentence_spans(f"{line}\r\n到这里才完。\n标题\n{line}\n男：好。")) == 4
