import numpy as np
import pytest

from gaokao_qa import Passage, Question
from gaokao_qa.readers.cloze.locate import locate
from gaokao_qa.readers.cloze.sentence_reader import assign_jointly
from gaokao_qa.readers.routing import route
from gaokao_qa.text.subwords import GOODNESS, learn_subwords, split_word

STORY = Passage(1, "乌鸦飞来了。它叼着___1___，落在___2___上。")
WORDS, SENTENCES = ["核桃", "石头"], ["它想找一块坚硬的石头", "火车慢慢地开进了车站"]


@pytest.mark.parametrize("blank", ["____", "＿＿", "（ ）", "()", "（\u3000）", "XXXXX", "xxxxx"])
def test_blanks_as_people_type_them(blank):
    question = Question("1", f"{blank}飞来了。", passage=Passage(1, "乌鸦飞来了。"))
    gaps = locate(question)
    assert route(question) == "word"
    assert [gaps.text[start:end] for start, end in gaps.asked] == [blank]


@pytest.mark.parametrize(
    ("stem", "number", "expected"),
    [
        ("", "2", "___2___"),
        ("填入第1空的词语是（ ）", "7", "___1___"),
        ("落在____上。", "", "___2___"),
    ],
)
def test_a_question_finds_its_own_blank_in_the_passage(stem, number, expected):
    gaps = locate(Question("1", stem, "choice", number, STORY, WORDS))
    assert [STORY.text[start:end] for start, end in gaps.asked] == [expected]


@pytest.mark.parametrize(
    ("stem", "kind", "options", "expected"),
    [
        ("依次填入横线处的词语是（ ）", "choice", ["核桃 石头", "石头 核桃"], "word"),
        ("填入第1空最恰当的一句是（ ）", "choice", SENTENCES, "sentence"),
        ("填入第1空的句子排序正确的是（ ）", "choice", ["①②③", "③②①"], "unread_options"),
        ("对本文的理解正确的是（ ）", "choice", SENTENCES, "choice"),
        ("乌鸦（）是从哪里飞来的？", "open", [], "span"),
        ("填入第1空不恰当的一项是（ ）", "choice", WORDS, "knowledge"),
        ("填入第1空：", "choice", ["a green apple", "a big stone"], "not_chinese"),
        ("第一段有什么作用？", "open", [], "composed"),
        ("根据拼音写出汉字：wū____", "cloze", [], "composed"),
        ("乌鸦飞来了。", "cloze", [], "no_blank"),
        ("____。" * 51, "cloze", [], "too_many_blanks"),
    ],
)
def test_routing(stem, kind, options, expected):
    assert route(Question("1", stem, kind, "9", STORY, options)) == expected


def test_a_printed_knowledge_question_is_not_taken_for_a_choice_of_words():
    printed = Question("1", "《史记》由（ ）写成。", "choice", "1", options=["司马迁", "班固"])
    assert route(printed) != "word"


def test_word_blanks_and_a_clause_blank_in_one_passage():
    passage = Passage(1, "它叼着____，落在____上。于是，______。")
    for options, count in [(["核桃 石头", "石头 核桃"], 2), (SENTENCES, 1)]:
        question = Question("1", "填入横线处恰当的是（ ）", "choice", "1", passage, options)
        assert len(locate(question).asked) == count


def test_typed_brackets_may_end_the_sentence():
    assert route(Question("1", "它叼着（ ）。", passage=STORY, options=WORDS)) == "word"
    assert route(Question("1", "下列正确的是（ ）", options=WORDS)) == "no_passage"


def test_blanks_that_want_one_sentence_are_settled_jointly():
    picks, probabilities = assign_jointly(np.array([[5.0, 4.0, -5.0], [9.0, 0.0, -5.0]]))
    assert picks == [1, 0]
    assert probabilities[0, 1] > 0.9
    assert probabilities.sum(axis=1) == pytest.approx(1)


def test_each_goodness_measure_has_its_own_favourite():
    words = {"乌鸦": 30, "小白兔": 2, "小白鹅": 2, "小白羊": 2, "大山": 31, "大": 900, "山": 900}
    assert {name: learn_subwords(words, 1, name) for name in GOODNESS} == {
        "frequency": ["大山"],
        "accessor_variety": ["小白"],
        "description_length": ["乌鸦"],
    }
    assert split_word("小白兔子", {"小白": 0, "白兔": 1, "兔子": 2}) == ["小白", "兔子"]
