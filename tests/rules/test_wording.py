import pytest

from gaokao_qa.readers.rules.everyday import in_words_of
from gaokao_qa.readers.rules.phrasing import question_for
from gaokao_qa.readers.rules.quantities import within
from gaokao_qa.readers.rules.replies import plain_answer
from gaokao_qa.text.fold import fold


@pytest.mark.parametrize(
    ("condition", "question", "flipped"),
    [
        ("在校期间无违纪记录", "你在校期间有违纪记录吗？", True),
        ("绩点不低于3.0", "你的绩点达到3.0吗？", False),
        ("烈士子女", "你是烈士子女吗？", False),
        ("患有不宜运动的疾病", "你患有不宜运动的疾病吗？", False),
        ("因病不能参加考试", "你符合“因病不能参加考试”这一条吗？", False),
        ("you’re under 75", "Are you under 75?", False),
        ("you don't own a car", "Do you own a car?", True),
        ("your income goes down", "Does your income go down?", False),
        ("your benefits stop", "Do your benefits stop?", False),
        ("your partner works abroad", "Does your partner work abroad?", False),
    ],
)
def test_a_condition_becomes_a_question(condition, question, flipped):
    assert question_for(condition) == (question, flipped)


@pytest.mark.parametrize(
    ("condition", "statement", "verdict"),
    [
        ("年满18周岁", "我18岁", True),
        ("未满18周岁", "我18岁", False),
        ("年收入低于6万元", "一年挣三万五", True),
        ("缴纳社保满3年", "交了30个月", False),
        ("身高在168至185厘米之间", "我一米六二", False),
        ("排名前30%", "排在前10%", True),
        ("2008年9月1日以后出生", "2007年5月生的", False),
        ("年满18周岁", "我考了90分", None),
    ],
)
def test_amounts_are_held_against_limits(condition, statement, verdict):
    assert within(fold(condition), fold(statement)) is verdict


@pytest.mark.parametrize(
    ("condition", "said", "read"),
    [
        ("家长同意", "爸妈反对", "家长不同意"),
        ("无不及格课程", "我没挂过科", "我没有不及格"),
        ("无挂科记录", "我没挂科", "我没挂科"),
        ("少数民族考生", "我是汉族", "我不是少数民族"),
        ("少数民族考生", "我不是汉族", "我不是汉族"),
        ("会游泳", "爸妈反对", "爸妈反对"),
    ],
)
def test_everyday_words_become_the_rules_own(condition, said, read):
    assert in_words_of(condition, said) == read


def test_replies_as_people_type_them():
    question = "你受过处分吗？"
    for replies, value in (
        ("是 对 是的。 嗯嗯 有 YES 受过", True),
        ("没有 不是 否 没受过 从来没有 No", False),
        ("不确定 不太清楚 好像没有 是吗？ ？", None),
    ):
        for reply in replies.split():
            assert plain_answer(reply, question) == (value, ""), reply
    assert plain_answer("没有，我是孤儿", question) == (False, "我是孤儿")
    assert plain_answer("有，但已撤销", question) == (None, "有，但已撤销")
