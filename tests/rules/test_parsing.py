import random
import time

import pytest

from gaokao_qa.errors import GaokaoError
from gaokao_qa.readers.rules.english.parsing import parse_rule
from gaokao_qa.readers.rules.everyday import in_words_of
from gaokao_qa.readers.rules.logic import Leaf
from gaokao_qa.readers.rules.phrasing import question_for
from gaokao_qa.readers.rules.quantities import within
from gaokao_qa.readers.rules.replies import plain_answer
from gaokao_qa.readers.rules.rule import MAX_CHARACTERS
from gaokao_qa.text.fold import fold


def written(logic):
    if isinstance(logic, Leaf):
        return "!" * logic.negated + logic.clause.text
    joint = " & " if logic.needs_all else " | " if logic.least == 1 else f" {logic.least}of "
    return f"({joint.join(map(written, logic.parts))})"


RULES = {
    "You can't join if you are abroad or you owe rent.": "(!you are abroad & !you owe rent)",
    "To join, you must:\n\n* be over 18\n* own a boat": "(be over 18 & own a boat)",
    "# Fees\r\nYou can pay later if:\r\n1. you study\r\n2. you care for a child": (
        "(you study | you care for a child)"
    ),
    "You can vote if you live here, unless you are in prison.": (
        "(you live here & !you are in prison)"
    ),
    "You need to:\n- swim\n- row\n\nYou need only one of these.": "(swim | row)",
}


@pytest.mark.parametrize(("text", "logic"), RULES.items())
def test_an_english_rule_gives_its_logic(text, logic):
    assert written(parse_rule(text, "").logic) == logic


def test_any_mixture_of_rule_words_parses_with_offsets_into_the_text():
    bits = [" if ", " unless ", "* ", "you can ", ":\n", "# ", " ", "\n", " or ", " and ", "must "]
    bits += ["1. ", "(", ")", ". ", "not ", "one of these", "rent"]
    draw = random.Random(0)
    for _ in range(1500):
        text = "a" + "".join(draw.choices(bits, k=draw.randint(1, 30)))
        for clause in parse_rule(text, "").conditions:
            assert 0 <= clause.start < clause.end <= len(text)
            assert question_for(clause.text, clause.stem).text


@pytest.mark.parametrize("bit", ["(", "you must ", ", or ", "1", "# a:\n", " ", "a if "])
def test_the_longest_text_is_quick_whatever_it_repeats(bit):
    start = time.process_time()
    try:
        parse_rule(("a" + bit * MAX_CHARACTERS)[: MAX_CHARACTERS - 9] + " can pay.", "")
    except GaokaoError as error:
        assert error.key == "rules.too_many"
    assert time.process_time() - start < 3


def test_limits_are_refused_by_name():
    many = "You must:\n" + "".join(f"- hold permit {number}\n" for number in range(100))
    for text, key in ((" \n", "empty"), ("a" * 20_001, "too_long"), (many, "too_many")):
        with pytest.raises(GaokaoError) as caught:
            parse_rule(text, "")
        assert caught.value.key == f"rules.{key}"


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
