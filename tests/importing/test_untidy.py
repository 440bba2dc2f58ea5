"""Short model-written cases of what teachers and publishers do that a tidy paper would not."""

import pytest

from gaokao_qa.formats import parse_text, read_paper

ROW = "A.甲 B.乙 C.丙 D.丁"
CHOICES = "".join(f"{number}.第{number}个是（ ）\n{ROW}\n" for number in (1, 2))

# Each case's text, and its questions as "number key".
CASES = {
    "an essay's hints": (
        "一、书面表达\n7.写一封信。\n1. Who?\n2. Why?\n注意：\n1.八十词；\n2.不写真名。\n"
        "【答案】Hi.",
        "7 Hi.",
    ),
    "a passage's numbered questions": (
        "一、阅读理解\nA\nSleep\n1. Why?\n2. When?\n3. Where?\n4. How?\n"
        "1. Which?\nA. a B. b\n答案：B",
        "1 B",
    ),
    "a list in a stem": (
        f"{CHOICES}3.有下列情形：\n1.迟到；\n2.早退。\n应当（ ）\n{ROW}\n答案：C",
        "1 -; 2 -; 3 C",
    ),
    "parts called 问题": (
        f"{CHOICES}3.小明迷路了。\n问题1：找谁？\n问题2：为什么？\n【答案】找警察。",
        "1 -; 2 -; 3 找警察。",
    ),
    "a decimal at the start of a line": (
        f"{CHOICES}3.数据\n1.5和2.5的和是\n{ROW}\n答案：D",
        "1 -; 2 -; 3 D",
    ),
    "a row to write answers in": (
        "一、填空\nHe ___1___ here. We ___2___ too.\n1. ____ 2. ____\n【答案】1. is    2. are",
        "1 is; 2 are",
    ),
    "a cloze's options in a column": (
        "一、完形填空\nI ___1___ it ___2___.\n1. A. saw\nB. ate\nC. hid\n2. A. now\nB. up\nC. in\n"
        "【答案】1. B    2. C",
        "1 B; 2 C",
    ),
    "多选 before the number": (f"{CHOICES}（多选）3．哪些？\n{ROW}\n故选：AC。", "1 -; 2 -; 3 AC"),
    "parts called 小题": (
        f"1.读诗。\n【小题1】哪个？\n{ROW}\n【小题2】概括。\n【答案】\n【小题1】C\n【小题2】春景。",
        "1(1) C; 1(2) 春景。",
    ),
    "a key before its options": (f"1.哪个（ ）。答案：D\n{ROW}\n2.哪个（ b ）\n{ROW}", "1 D; 2 B"),
    "keys with no label": (
        f"1.哪个\n{ROW}\nA　[其余三项都不合题意。]\n2.哪个\n{ROW}\n解析：选B　合题意。\n"
        f"3.哪个（ ）。（C）\n{ROW}",
        "1 A; 2 B; 3 C",
    ),
    "letters parted oddly": (
        f"1.哪些\n{ROW}\n答案：A|B\n2.哪些\n{ROW}\n答案：[C, D]\n3.哪些（A．D）\n{ROW}",
        "1 AB; 2 CD; 3 AD",
    ),
    "keys on their sections' lines": (
        f"一、选择题\n{CHOICES}二、判断题\n3.冰是水。\n三、阅读\n4.概括。\n期中考试答案\n"
        "一、1—2 BD\n二、3.√\n三、阅读\n（一）4、写春天。",
        "1 B; 2 D; 3 正确; 4 写春天。",
    ),
    "a table of only the choice questions": (
        f"1.哪个\n{ROW}\n2.概括。\n3.哪个\n{ROW}\n参考答案\n题号 | 1 | 3\n答案 | A | D\n2.写春天。",
        "1 A; 2 写春天。; 3 D",
    ),
    "advice to markers": (
        f"{CHOICES}参考答案\n评分说明：\n1.酌情给分。\n2.只给整数分。\n1.C 2.A",
        "1 C; 2 A",
    ),
    "a circled number in a row of keys": (
        f"{CHOICES}3.概括。\n参考答案\n1.C\n2.A 3.①写景",
        "1 C; 2 A; 3 ①写景",
    ),
    "keys that lost a dot": (
        f"1.概括。\n2.哪个\n{ROW}\n3.赏析。\n【答案】1 写春天。    2. B\n3 用了比喻。",
        "1 写春天。; 2 B; 3 用了比喻。",
    ),
    "a statement that lost its dot": (
        "一、判断题\n1.冰是水。（√）\n2 火是冷的。（×）\n3.鱼会游。（√）",
        "1 正确; 2 错误; 3 正确",
    ),
    "marks inside a blank's key": ("1.花有______。\n答案：子房（2分）", "1 子房"),
    "a model essay's own headings": (
        "一、积累\n1.默写。\n【答案】略\n二、写作\n2.写通知。\n【答案】通知\n【解析】\n一、审题\n二、立意\n"
        "1.写清时间。\n三、选材\n写班会。",
        "1 -; 2 通知",
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_numbers_and_keys(name):
    text, expected = CASES[name]
    paper = parse_text(text)
    assert "; ".join(f"{q.number} {q.answer or '-'}" for q in paper.questions) == expected
    assert [each for each in paper.problems if each.message != "没有找到答案"] == []


def test_each_question_of_a_group_gets_its_own_explanation():
    text = f"阅读下面的文字。\n山上有树。\n{CHOICES}参考答案\n1．C    2．A\n"
    text += "【导语】总说。\n1．本题考查甲。\nA.不对。\n2．本题考查乙。"
    assert [q.explanation for q in parse_text(text).questions] == [
        "【导语】总说。\n本题考查甲。\nA.不对。",
        "本题考查乙。",
    ]
    text = f"{CHOICES}答案　1.C　2.A\n解析　第1题，看甲。第2题，看乙。"
    assert [q.explanation for q in parse_text(text).questions] == ["看甲。", "看乙。"]


def test_a_correction_after_a_cross_leaves_the_stem():
    (question,) = parse_text("一、判断题\n1.冰是气体。（×）冰是固体。").questions
    assert (question.stem, question.answer) == ("冰是气体。（ ）", "错误")
    assert question.explanation == "冰是固体。"


def test_bars_stay_in_options_and_topics_are_not_options():
    assert parse_text("1.哪个\nA.|x|=1 B.y=|x|").questions[0].options == ["|x|=1", "y=|x|"]
    assert parse_text("1.任选一人，说说他的性格。\nA.张三 B.李四").questions[0].kind == "open"


def test_a_short_text_ends_where_the_questions_leave_it():
    paper = parse_text(
        f"一、选择题\n山村新开了茶园。据此完成下面小题。\n{CHOICES}3.茶园怕什么？\n{ROW}\n4.海水为何咸？\n{ROW}"
    )
    assert [bool(q.passage) for q in paper.questions] == [True, True, True, False]
    assert [problem.where for problem in paper.problems] == ["第 4 题"]


def test_a_teachers_copy_serves_as_the_key_file(saved):
    paper = "1.下列属于哺乳动物的是（{}）\nA.鲫鱼 B.蓝鲸\n"
    paper += "2.光合作用的场所是___{}___。\n3.简述森林的作用。\n{}"
    found = read_paper(
        saved("paper.txt", paper.format(" ", "", "")),
        saved("key.txt", paper.format("B", "叶绿体", "保持水土。")),
    )
    assert [question.answer for question in found.questions] == ["B", "叶绿体", "保持水土。"]


def test_keys_after_a_listening_script_are_read():
    paper = parse_text(f"{CHOICES}英语答案\n一、听力\n听力材料：\n1. Hello.\n2. Bye.\n1-2 BA")
    assert [question.answer for question in paper.questions] == ["B", "A"]


def test_an_open_question_that_alone_has_no_answer_is_listed():
    paper = parse_text(
        "1.为什么？\n答案：甲\n2.为什么？\n3.为什么？\n答案：乙\n4.为什么？\n答案：丙"
    )
    assert [problem.where for problem in paper.problems] == ["第 2 题"]


def test_a_key_file_by_itself_says_what_it_is():
    assert "--key" in parse_text("期中语文参考答案\n1.B 2.C").problems[0].message


@pytest.mark.parametrize(
    "look", ['<w:color w:val="FF0000"/>', '<w:highlight w:val="yellow"/>', "<w:b/>"]
)
def test_keys_shown_by_colour_or_bold(word, look):
    def paper(*keys):
        blocks = []
        for number, key in enumerate(keys, 1):
            grey = '<w:color w:val="333333"/>'
            runs = (word.run(f"{each}.字\t", look if each in key else grey) for each in "ABC")
            blocks += [f"{number}.哪个（ ）", word.paragraph(*runs)]
        return read_paper(word.save(*blocks))

    marked, stray = paper("B", "AC"), paper("", "A", "")
    assert [question.answer for question in marked.questions] == ["B", "AC"]
    assert "请核对" in marked.problems[0].message
    assert [question.answer for question in stray.questions] == [None] * 3
    assert [problem.where for problem in stray.problems] == ["第 2 题"]


def test_options_in_tables(word):
    pairs = word.table(
        ["I", "II"],
        ["1. Hi.", "A. Bye."],
        ["2. Bye.", "B. Hi."],
        ["3. Hm?", "C. Red."],
        ["", "D. No."],
    )
    grid = word.table(["A.生活", "B.安全"], ["喝水", "开窗"], ["C.能源", "D.材料"], ["煤", "钢"])
    path = word.save(
        "一、配对（2分）", pairs, "【答案】1. B  2. A  3. D", "二、选择题", "4.哪个（ ）", grid
    )
    assert [question.options for question in read_paper(path).questions] == [
        *[["Bye.", "Hi.", "Red.", "No."]] * 3,
        ["生活 喝水", "安全 开窗", "能源 煤", "材料 钢"],
    ]


def test_a_sheets_cloze_rows_and_accepted_answers(saved):
    rows = "题目类型,大题题干,小题类型,小题题干,正确答案,选项A,选项B\n"
    rows += "完型填空,I _1_ _2_.,单选题,,A,am,is\n"
    rows += ",,单选题,,B,go,Tom\n填空题,__和__,,,,日；太阳,月\n填空题,__和__,,,天|地,,\n"
    paper = read_paper(saved("bank.csv", rows))
    assert [question.answer for question in paper.questions] == ["A", "B", "日|太阳\n月", "天\n地"]
    assert paper.questions[1].passage.text == "I _1_ _2_."
