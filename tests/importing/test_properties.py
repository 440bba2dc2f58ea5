import random
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Paper, Question
from gaokao_qa.formats import parse_text, read_paper
from gaokao_qa.formats.gift import write_gift

PIECES = [
    *(
        "1.",
        "2.",
        "3、",
        "（1）",
        "（2）",
        "A.",
        "B.",
        "C．",
        "D)",
        "A",
        "AB",
        "√",
        "（ ）",
        "（B）",
        "①. ",
    ),
    *(
        "一、选择题",
        "二、填空题",
        "三、作文",
        "（一）",
        "判断题",
        "参考答案",
        "【答案】",
        "【解析】",
        "答：",
    ),
    *(
        "【1题详解】",
        "【小问1详解】",
        "【导语】",
        "【知识点】",
        "1-2 AB",
        "题号 | 1 | 2",
        "答案 | A | B",
        "故选A。",
    ),
    *(
        "阅读下面的文字，完成1～2题。",
        "材料一",
        "注意事项：",
        "___1___",
        "____",
        "（2分）",
        "[图]",
        "山水",
        "？",
    ),
    *("{", "}", "=", "~", "::", "# ", "<u>", "题干,答案", ",", '"', " ", "\t", *["\n"] * 25),
]
quick = settings(derandomize=True, deadline=None, max_examples=60, database=None)


def test_any_text_gives_a_consistent_paper():
    chance = random.Random(1)
    for _ in range(1500):
        text = "".join(chance.choices(PIECES, k=chance.randrange(60)))
        try:
            paper = parse_text(text)
        except GaokaoError:
            continue
        assert len({question.id for question in paper.questions}) == len(paper.questions), text
        for question in paper.questions:
            assert question.passage is None or question.passage in paper.passages, text
            assert all(mark.end <= len(question.stem) for mark in question.stem_marks), text
            if question.options and question.answer:
                assert ord(max(question.answer)) - ord("A") < len(question.options), text


@quick
@given(
    st.lists(
        st.tuples(st.text("山水风云", min_size=2, max_size=9), st.sampled_from("ABCD")),
        min_size=2,
        max_size=12,
    ),
    st.sampled_from([".", "．", "、", ". "]),
    st.sampled_from(["\n", "\t", " ", "　　", ""]),
    st.sampled_from(["stem", "after", "end", "run"]),
)
def test_any_mix_of_conventions_gives_the_same_questions(questions, dot, gap, place):
    lines = []
    for number, (stem, key) in enumerate(questions, 1):
        lines.append(f"{number}{dot}{stem}（{key if place == 'stem' else ' '}）")
        lines.append(
            gap.join(
                f"{letter}{dot}{text}" for letter, text in zip("ABCD", "甲乙丙丁", strict=True)
            )
        )
        lines += [f"正确答案：{key}"] * (place == "after")
    keys = [key for _, key in questions]
    lines += [f"{number}{dot}{key}" for number, key in enumerate(keys, 1) if place == "end"]
    lines += [f"1—{len(keys)} {''.join(keys)}"] * (place == "run")
    paper = parse_text("\n".join(lines))
    assert [(q.stem, q.options, q.answer) for q in paper.questions] == [
        (f"{stem}（ ）", list("甲乙丙丁"), key) for stem, key in questions
    ]
    assert not paper.problems


@quick
@given(
    st.lists(
        st.text("\\~=#{}:n%[]/>-\n 山", min_size=1).map(lambda text: f"{text}。".strip()),
        min_size=5,
        max_size=5,
    )
)
def test_gift_holds_any_text(tmp_path_factory, texts):
    stem, explanation, tag, *options = texts
    question = Question("1", stem, "choice", "1", None, options, "B", explanation, tags=[tag])
    path = tmp_path_factory.mktemp("gift") / "out.gift"
    write_gift(Paper("题", questions=[question]), path)
    assert read_paper(path).questions == [question]


def test_a_damaged_word_file_is_read_or_refused(word):
    path = word.save("1.哪个是鱼？", word.table(["A.鲤", "B.鸽"]))
    whole, chance, outcomes = path.read_bytes(), random.Random(2), set()
    for _ in range(300):
        data = bytearray(whole)
        data[chance.randrange(len(data))] = chance.randrange(256)
        path.write_bytes(data)
        try:
            outcomes.add(len(read_paper(path).questions))
        except GaokaoError:
            outcomes.add("refused")
    assert outcomes == {1, "refused"}


@pytest.mark.parametrize(
    ("opening", "unit"),
    [
        ("", "{0}.山是（ ）\nA.高 B.低\n答案：A\n"),
        ("", "一、选择题\n1.山{0}是（ ）\nA.高 B.低\n2.水是（ ）\nA.清 B.浊\n参考答案\n1.A 2.B\n"),
        ("", "山{0}是\nA.高\nB.低\nANSWER: A\n"),
        ("1.问？\n", "A.高 B.低\n"),
        ("1.问？\n", "阅读下面的文字，完成下面小题。\n"),
        ("1.问？\n答案：", "{0}. 山 "),
        ("1.问", "________    (((("),
        ("1.问？", " " * 20),
    ],
)
def test_time_grows_in_step_with_size(opening, unit):
    def seconds(count):
        text = opening + "".join(unit.format(number) for number in range(1, count)) + "。"
        started = time.process_time()
        parse_text(text)
        return time.process_time() - started

    assert seconds(2000) < max(seconds(200), 0.02) * 30
