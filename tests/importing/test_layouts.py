"""Short model-written papers, one for each common layout."""

from pathlib import Path

import pytest

from gaokao_qa.formats import parse_text, read_paper

# Each question as "id kind key", with "-" for no key and "/" between the lines of one.
EXPECTED = {
    "history": "1 choice A; 2 choice A; 3 choice A; 4 choice B;"
    " 5(1) open 特点：起于山区；贩盐致富。（4分）; 5(2) open 原因：交通变化。（8分）;"
    " 6 open 示例：族谱反映人口流动。/阐述：1.外出的人变多；/2.联系更广。",
    "politics": "1 choice B; 2 open ①改善生态。/②增加收入。",
    "grouped-answers": "1 open 家乡的桥; 2 choice B; 3 open 小洞也能过水。;"
    " 4(1) cloze 随风潜入夜; 4(2) cloze 一行白鹭上青天; 5 open 例文：桥连着两岸。",
    "reprinted-listening": "1 choice -; 2 choice -; 1#2 choice A; 2#2 choice B;"
    " 3 open A does.; 4 open Bye.",
    "reprinted-solutions": "1 choice A; 2 choice B; 3(1) open 出门牵绳。; 3(2) open 居民",
    "english-school": "1 choice B; 2 choice B; 3 choice B; 4 choice A; 5 choice A;"
    " 6 true_false 正确; 7 true_false 错误; 8 cloze visited; 9 cloze bigger",
    "english-gaokao": "1 choice A; 2 choice B; 3 choice C; 4 choice A; 5 choice A; 6 choice B;"
    " 一 open -; 二 open -",
    "keys-by-chapter": "1 choice B; 2 choice A; 1#2 true_false 错误; 2#2 true_false 正确;"
    " 1#3 multiple AB; 1#4 open 1.地点；/2.火势；/3.电话。; 2#3 open 低身撤离。",
    "mixed-labels": "1 choice B; 2 multiple AB; 3 true_false 错误; 4 true_false 正确;"
    " 5 cloze 7/24; 6 choice B; 7 choice A",
    "unnumbered": "1 choice B; 2 choice C; 3 true_false 错误; 4 true_false 正确;"
    " 1#2 cloze 十二; 2#2 cloze 七; 1#3 open 液体表面的汽化。; 2#3 open 液体变成固体。",
    "shared-stems": "1 choice D; 2 choice A; 3 choice B; 4 choice E; 5 choice B; 6 choice D",
    "science": "1 choice C; 2 choice C; 3 cloze 350; 4 cloze 5; 5 cloze 0.5; 6(1) cloze 调零;"
    " 6(2) choice B; 7(1) open 5; 7(2) open 6; 8 open 两边除以2，/得x=2。/答：x是2。",
    "primary": "一 cloze -; 1 choice -; 2 choice -; 1#2 open -; 2#2 open -; 四 open -",
    "faulty": "1 choice B; 2 choice A; 3 open 稻；麦; 5 choice A",
    "passages-without-leads": "1 choice B; 2 choice A; 3 choice B; 4 cloze is; 5 cloze at",
    "marking-scheme": "1 choice B; 2 cloze 春潮带雨/江水绿; 3 choice D; 4 open 绳子磨的。;"
    " 5 cloze 摩擦/接通; 6 open ①写出变化；/②表达怀念。; 7 open -",
    "keys-in-stems": "1 true_false 正确; 2 true_false 错误; 3 true_false 错误; 4 true_false 正确;"
    " 1#2 multiple AC; 2#2 multiple BD; 3#2 multiple AB; 4#2 multiple AB",
    "matching": "1 choice A; 2 choice B; 3 choice C",
    "bracketed-parts": "11(1) choice A; 11(2) choice A; 12(1) choice A; 12(2) choice B",
    "options-in-columns": "1 choice C; 2 choice A",
    "worked-solutions": "1 choice A; 2 choice B; 3 cloze 2.5; 4 cloze 北     南;"
    " 5(1) open 2; 5(2) open 3",
    "keys-without-numbers": "1 choice A; 2 choice B; 1#2 true_false 正确; 2#2 true_false 错误",
    "lists-in-passages": "1 open -; 2 open -; 3 choice -; 4 open -",
    "look-alikes": "1 choice B; 2 choice A; 3 choice A; 4 choice A; 5 open 中间一组;"
    " 6 open 都能盛水; 7 open -; 8 cloze A/平视; 9 open -; 10 open -",
    "listening": "1 choice B; 2 choice A; 3 choice C; 4 cloze Tom; 5 cloze 12|twelve; 6 choice A;"
    " 7 choice B; 8 open 3.; 9 open 2020.; 10 open Kim.; 11 cloze boxes; 12 cloze very/tall",
    "optional-questions": "24 choice A; 25 choice A; 26 choice B; 41(1) open 得到战马。;"
    " 41(2) open 促进交流。; 45(1) open 统一税率。; 45(2) open 增加收入。",
    "case-bank": "1 true_false 正确; 2 true_false 错误; 1#2 choice C; 2#2 choice B; 3 choice A;"
    " 1#3 choice A; 2#3 choice B; 1#4 choice A; 1#5 open （1）初起；/（2）发展；/（3）熄灭。;"
    " 2#4 open 物质开始燃烧的最低温度。",
}
DOUBTS = {
    "optional-questions": [("第 41 题", "27–40"), ("第 45 题", "42–44")],
    "case-bank": [("第 1 题", "当作参考答案"), ("第 2 题", "当作参考答案")],
    "history": [("第 4 题", "解析却说选 A")],
    "grouped-answers": [("全卷", "共 3 题，识别出 5 题")],
    "reprinted-listening": [("第 3 题", "印作 7"), ("第 1–2 题", "没有找到答案")],
    "english-gaokao": [("答案部分", "听力原文")],
    "faulty": [("第 5 题", "缺少第 4 题"), ("第 6 题", "找不到这道题"), ("第 5 题", "ABD")],
}


def layout(name):
    return read_paper(Path(__file__).with_name("layouts") / f"{name}.txt")


def by_id(name):
    return {question.id: question for question in layout(name).questions}


@pytest.mark.parametrize("name", EXPECTED)
def test_questions_keys_and_problems(name):
    paper = layout(name)
    found = "; ".join(f"{q.id} {q.kind} {q.answer or '-'}" for q in paper.questions)
    assert found.replace("\n", "/") == EXPECTED[name]
    assert len(paper.problems) == len(DOUBTS.get(name, []))
    for problem, (where, words) in zip(paper.problems, DOUBTS.get(name, []), strict=True):
        assert problem.where == where and words in problem.message


@pytest.mark.parametrize(
    ("name", "passages"),
    [
        ("history", [None, None, 1, 1, 2, 2, None]),
        ("grouped-answers", [1, 2, 2, None, None, None]),
        ("shared-stems", [None, 1, 1, None, None, None]),
        ("passages-without-leads", [None, 1, 1, 2, 2]),
        ("case-bank", [*[None] * 5, 1, 1, 2, None, None]),
        ("look-alikes", [None, None, 1, 1, *[None] * 4, 2, 3]),
        ("lists-in-passages", [1, 1, 2, 2]),
    ],
)
def test_passages_belong_to_their_own_questions(name, passages):
    assert [q.passage and q.passage.id for q in layout(name).questions] == passages


def test_statements_stay_in_the_stem_and_materials_are_gathered():
    questions = by_id("history")
    assert questions["1"].stem.endswith("③商业衰落 ④人口减少")
    assert (questions["1"].options, questions["1"].points) == (["①②", "①③", "②④", "③④"], 3)
    part = questions["5(1)"]
    assert (part.stem, part.points) == ("根据材料一，概括该商帮的特点。", 4)
    assert [line[:3] for line in part.passage.text.split("\n")] == ["材料一", "——摘", "材料二"]


def test_explanations_go_to_their_own_questions():
    questions = by_id("grouped-answers")
    assert questions["2"].explanation == "A.少了一个；\nB.与原文相符。\n故选B。"
    assert questions["5"].explanation.endswith("2.写虚：写沟通。")
    assert (layout("grouped-answers").title, questions["5"].section) == ("某校期末考试", "二、作文")


def test_a_key_never_stays_in_its_stem():
    assert [question.stem for question in layout("keys-in-stems").questions] == [
        *("（ ） 水会结冰。", "（ ） 石头会游泳。", "火是冷的。", "鸟有羽毛。"),
        *("属于文具的有（ ）。", "属于餐具的有（ ）", "属于动物的有＿＿＿。", "属于颜色的有（ ）"),
    ]


def test_options_are_shared_and_dialogue_is_not_options():
    question = by_id("reprinted-listening")["2#2"]
    assert (question.stem, question.options) == ("B: ____2____", ["Hi.", "Fine.", "Red."])
    assert question.passage.text.startswith("A: Hello.") and "Red" not in question.passage.text
    assert by_id("shared-stems")["6"].options == ["眼", "耳", "鼻", "舌", "皮肤"]


def test_letters_that_are_not_options():
    questions = by_id("science")
    assert questions["1"].stem.startswith("A、B两地")
    assert questions["2"].options == ["多吃维生素B", "多吃维生素C", "多吃胡萝卜", "多吃维生素D"]
    tasks = "1.任选一题。\nA." + "写一写你的老师。" * 4 + "\nB." + "写一写你的同学。" * 4
    nested = "1.铁属于______，下列能导电的是______（填序号）。\nA.铜 B.木 C.纸"
    pauses = "1.请选出需要断句的位置。\n山高A水长B路远C人稀"
    assert [parse_text(text).questions[0].options for text in (tasks, nested, pauses)] == [[]] * 3


def test_options_read_down_columns_and_keep_a_missing_letters_place():
    assert by_id("options-in-columns")["1"].options == [
        "At noon.",
        "At dawn.",
        "At night.",
        "Never.",
    ]
    assert by_id("faulty")["5"].options == ["茶", "盐", "", "醋"]


@pytest.mark.parametrize(
    "text",
    [
        "1.哪个是鱼？[单选题]*\nA.鸽\nB.鲤(正确答案)\nC.燕",
        "1.哪个是鱼？\nA.鸽 B.鲤 C.燕\n鲤有鳃。\n故选：B。",
    ],
)
def test_keys_with_no_label(text):
    (question,) = parse_text(text).questions
    assert (question.stem, question.options, question.answer) == (
        "哪个是鱼？",
        ["鸽", "鲤", "燕"],
        "B",
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1.哪个（A）\nA.甲 B.乙\n答案：B", "两处答案不一致"),
        ("1.哪个\nA.甲 B.乙\n答案：D", "不在选项之中"),
        ("1.哪个\nA.甲 B.乙\n2.哪个\nA.甲 B.乙\n1-2 ABA", "个数与题号范围不符"),
        ("1.下列正确的一项是（ ）", "没有找到选项"),
        ("一、阅读\n山上有一座庙。\n二、简答题\n1.为什么？", "后面没有题目"),
        ("1.哪个（ ）\nA.甲 B.乙\n另一个（ ）\nA.丙 B.丁", "没有题号"),
    ],
)
def test_doubts_are_listed(text, words):
    assert words in parse_text(text).problems[0].message


def test_a_list_in_an_answer_is_not_the_keys_of_earlier_questions():
    text = "题型：单选题\n1.甲（A）\nA.一 B.二\n2.乙（B）\nA.一 B.二\n"
    text += "题型：改错题\n（一）\n一则通知。\n"
    first, _, last = parse_text(text + "答案：1.缺标题。\n2.缺日期。").questions
    assert (first.explanation, last.stem, last.answer) == (
        "",
        "一则通知。",
        "1.缺标题。\n2.缺日期。",
    )


def test_a_plain_passage_with_a_list_has_no_questions():
    text = "养花小记\n养花有几件事要记住。\n1. 浇水要透\n2. 光照要足\n做到这些，花就长得好。"
    paper = parse_text(text)
    assert (paper.questions, [passage.text for passage in paper.passages]) == ([], [text])
