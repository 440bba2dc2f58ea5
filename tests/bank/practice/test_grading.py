import pytest

from gaokao_qa.exam import Question
from gaokao_qa.practice import shuffling
from gaokao_qa.practice.grading import grade


def blank(key, stem="____"):
    return Question("1", stem, "cloze", answer=key)


def choice(options, stem="选一个", explanation=""):
    return Question(
        "1", stem, "choice", options=options.split("|"), answer="A", explanation=explanation
    )


@pytest.mark.parametrize(
    ("key", "response"),
    [
        ("学而时习之，不亦说乎？", "學而時習之 不亦說乎"),
        ("1911年", "１９１１年。"),
        ("《史记》", "史记"),
        ("北京|北平", "北平"),
        ("喜悦（或：高兴）", "高兴"),
        ("缆（lǎn）绳（2分）", "缆绳"),
        ("①孔子", "孔子"),
        ("colour/color", "Color"),
        ("look after", "look  after."),
        ("Mr. Li doesn't know", "Mr Li doesnt know"),
        ("e-mail", "email"),
        ("CO₂", "CO2"),
        ("1914—1918", "1914~1918"),
        ("1,000", "1000"),
        ("x - 1", "x-1"),
        ("；", ";"),
    ],
)
def test_a_blank_is_right_however_it_is_typed(key, response):
    assert grade(blank(key), response).outcome == "right"


@pytest.mark.parametrize(
    ("key", "response"),
    [
        ("3.14", "314"),
        ("-1", "1"),
        ("1/2", "12"),
        ("1/2", "1"),
        ("km/h", "km"),
        ("50%", "50"),
        ("1、2", "12"),
        ("2(x+1)", "2x+1"),
        ("a-b", "ab"),
        ("CO", "Co"),
        ("Aa", "aa"),
        ("every day", "everyday"),
        ("①③", "③"),
        ("；", "，"),
        ("孔子", "。"),
        ("孔子", ""),
    ],
)
def test_a_different_answer_is_wrong(key, response):
    assert grade(blank(key), response).outcome == "wrong"


def test_a_right_sound_with_a_wrong_character_is_pointed_out():
    result = grade(blank("海内存知己"), "海内存之己")
    assert (result.outcome, result.miswritten) == ("wrong", (("之", "知"),))
    assert grade(blank("海内存知己"), "海内存知人").miswritten == ()


@pytest.mark.parametrize(
    ("response", "blanks"),
    [
        ("春风\n明月", (True, True)),
        ("春风；明日", (True, False)),
        ("\n明月", (False, True)),
        ("春风", (True, False)),
    ],
)
def test_each_blank_earns_its_share(response, blanks):
    result = grade(blank("春风\n明月", "____，____"), response)
    assert (result.blanks, result.score) == (blanks, sum(blanks) / 2)


def test_a_key_that_cannot_decide_leaves_the_mark_to_a_person():
    unsplit = blank("春风 明月", "____，____")
    assert grade(unsplit, "春风\n明月").outcome == "right"
    for question in (
        unsplit,
        blank("示例：春风"),
        blank("略"),
        Question("1", "谈谈", answer="参考"),
    ):
        assert grade(question, "秋雨").outcome == "self_mark"
        assert grade(question, "秋雨", self_score=0.5).outcome == "partial"


def test_a_list_in_another_order_is_not_ruled_out():
    outcomes = [
        grade(blank("火药\n指南针", stem), "指南针\n火药").outcome
        for stem in ("有____和____", "依次是____和____")
    ]
    assert outcomes == ["self_mark", "wrong"]


def test_another_questions_numbered_blank_is_not_this_ones():
    assert grade(blank("red", "A ___3___ fox and a ___4___ hen."), "blue").outcome == "wrong"


def test_choices(paper):
    single, multiple, truth, *_, keyless = paper.questions
    assert [grade(single, each).score for each in ("ｂ", "武昌", "A", "AB", "")] == [1, 1, 0, 0, 0]
    assert [grade(multiple, each).score for each in ("C,A", "A", "ABC")] == [1, 0, 0]
    assert [grade(truth, each).score for each in ("√", "对", "×")] == [1, 1, 0]
    assert grade(single, "A", self_score=1).score == 0
    assert (grade(keyless, "B").outcome, grade(keyless, "B").score) == ("no_key", None)


@pytest.mark.parametrize(
    "question",
    [
        choice("猫|狗|以上都对"),
        choice("cats|dogs|None of these"),
        choice("猫|狗|A和B"),
        choice("①②|①③|②④"),
        choice("1年|2年|5年"),
        choice("正确|错误"),
        choice("[图]|[图]"),
        choice("A处|B处|C处"),
        choice("猫|狗|鱼", stem="图中B点是"),
        choice("猫|狗|鱼", explanation="第二项不对"),
        choice("猫|狗|鱼", explanation="它缺少维生素C。"),
    ],
)
def test_options_whose_order_matters_are_not_shuffled(question):
    assert not shuffling.can_shuffle(question)


def test_the_key_and_explanation_follow_shuffled_options():
    question = choice("猫|狗|鱼", explanation="B项会叫，C错。A cat 是猫，故选A。")
    assert shuffling.can_shuffle(question)
    shown = shuffling.rearranged(question, [1, 2, 0])
    assert (shown.options, shown.answer) == (["狗", "鱼", "猫"], "C")
    assert shown.explanation == "A项会叫，B错。A cat 是猫，故选C。"
