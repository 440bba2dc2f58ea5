import random
import time

import pytest

from gaokao_corpora.rules import sample_rules
from gaokao_qa.errors import GaokaoError
from gaokao_qa.readers.rules.everyday import in_words_of
from gaokao_qa.readers.rules.logic import Leaf
from gaokao_qa.readers.rules.parsing import MAX_CHARACTERS, parse_rule
from gaokao_qa.readers.rules.phrasing import question_for
from gaokao_qa.readers.rules.quantities import within
from gaokao_qa.readers.rules.replies import plain_answer
from gaokao_qa.text.fold import fold


def written(logic):
    if isinstance(logic, Leaf):
        return "!" * logic.negated + logic.clause.text
    joint = " & " if logic.needs_all else " | " if logic.least == 1 else f" {logic.least}of "
    return f"({joint.join(map(written, logic.parts))})"


RULES = {
    "申请条件：\r\n1. 名下无房\r\n2. 已婚\r\n所需材料：\r\n1. 身份证": "(名下无房 & 已婚)",
    "有下列情形之一的，可加分：①烈士子女；②孤儿。": "(烈士子女 | 孤儿)",
    "須符合下列條件：\n（一）身體健康；\n（二）年滿18周歲。": "(身體健康 & 年滿18周歲)",
    "年满18周岁且身体健康的学生可报名，但正在休学的除外。": "(年满18周岁 & 身体健康 & !正在休学)",
    "除定向生外，通过面试的学生均可申请。": "(通过面试 & !定向生)",
    "有下列情形之一的，不得参评：\n- 受过处分\n- 拖欠学费": "(!受过处分 & !拖欠学费)",
    "须同时满足：\n1.家长同意；\n2.符合以下任一项：\n（1）会游泳；\n（2）有救生证。\n3.已缴费。": (
        "(家长同意 & (会游泳 | 有救生证) & 已缴费)"
    ),
    "申请条件：\n1.会游泳\n2.会划船\n以上条件满足其一即可。": "(会游泳 | 会划船)",
    "应至少满足下列两项：\n1.发表论文\n2.获得专利\n3.当过兵": "(发表论文 2of 获得专利 2of 当过兵)",
    "申请人须年龄不超过35周岁（博士可放宽至40周岁）。": (
        "(年龄不超过35周岁 | (博士 & 年龄不超过40周岁))"
    ),
    "因病不能参加考试的，可以申请缓考。": "因病不能参加考试",
    "申请人须获得省级或国家级奖励。请于5月1日前提交材料。": "获得省级或国家级奖励",
    "下列学生可申请：\n1.孤儿\n2.烈士子女\n应按时交表。弄虚作假者取消资格。": "(孤儿 | 烈士子女)",
    "条件：①在职；②无房。有下列情形的不得入住：①已领补贴。": "(在职 & 无房 & !已领补贴)",
    "须为本县户籍。复读生同样可以申请。": "为本县户籍",
    "You can't join if you are abroad or you owe rent.": "(!you are abroad & !you owe rent)",
    "To join, you must:\n\n* be over 18\n* own a boat": "(be over 18 & own a boat)",
}


@pytest.mark.parametrize(("text", "logic"), RULES.items())
def test_a_rule_gives_its_logic(text, logic):
    assert written(parse_rule(text, "").logic) == logic


def test_the_question_picks_its_section_and_may_ask_the_opposite():
    text = "一、学业奖学金\n条件：\n1.成绩优良\n2.无处分\n二、交通补贴\n家住山区的学生可申请。"
    assert written(parse_rule(text, "我能领交通补贴吗").logic) == "家住山区"
    assert written(parse_rule(text, "能拿学业奖学金吗").logic) == "(成绩优良 & 无处分)"
    refusal = "考试作弊的，取消评优资格。"
    assert parse_rule(refusal, "我会被取消资格吗").opposite
    assert not parse_rule(refusal, "我能不能评优").opposite


def test_samples_are_marked_as_examples_and_have_conditions():
    for path in sample_rules():
        text = path.read_text(encoding="utf-8")
        assert "并非真实政策" in text.splitlines()[0]
        assert 4 <= len(parse_rule(text, "").conditions) <= 6


def test_any_mixture_of_rule_words_parses_with_offsets_into_the_text():
    bits = "可以 不得 须 的 ， 。 ； ： 且 或 但 除 外 除外 （ ） 1. ① 一、 \n 下列 之一"
    bits += " 学生 18岁 以上 放宽 无 条件"
    bits = [*bits.split(" "), " if ", " unless ", "* ", "you can ", ":\n", "# ", " "]
    draw = random.Random(0)
    for _ in range(1500):
        text = "学" + "".join(draw.choices(bits, k=draw.randint(1, 30)))
        for clause in parse_rule(text, "", draw.random() < 0.5).conditions:
            assert 0 <= clause.start < clause.end <= len(text)
            assert question_for(clause.text, clause.stem).text


@pytest.mark.parametrize("bit", ["的", "（", "申请人须", "，或", "1", "一、条件：\n", " ", "a if "])
def test_the_longest_text_is_quick_whatever_it_repeats(bit):
    start = time.process_time()
    try:
        parse_rule(("须" + bit * MAX_CHARACTERS)[: MAX_CHARACTERS - 5] + "可以申请。", "")
    except GaokaoError as error:
        assert error.key == "rules.too_many"
    assert time.process_time() - start < 3


def test_limits_are_refused_by_name():
    many = "条件：\n" + "".join(f"- 持有第{number}号证书\n" for number in range(100))
    for text, key in ((" \n", "empty"), ("条" * 20_001, "too_long"), (many, "too_many")):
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
