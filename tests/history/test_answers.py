from types import SimpleNamespace

import numpy as np
import pytest

from gaokao_models.tokenizer import Tokenizer
from gaokao_models.trainer.recipe import SHIPPED_DATA
from gaokao_qa import Answer, Evidence
from gaokao_qa.bank import importing, suggestions
from gaokao_qa.exam import Paper, Passage, Question
from gaokao_qa.knowledge.entries import FACETS
from gaokao_qa.readers.history import question_in
from gaokao_qa.readers.history.choice import HistoryChoiceReader
from gaokao_qa.readers.history.colloquial import plainly
from gaokao_qa.readers.history.memory import SLOTS, Memory
from gaokao_qa.readers.history.support import OptionSignals
from gaokao_qa.training.history.cases import keyed_cases


def test_a_why_question_gets_only_its_reasons_as_numbered_points(asking, graph):
    answer = asking("戊戌变法为什么失败")
    reasons = [s.text for s in graph.entry(graph.find("戊戌变法")).statements if s.aspect == "失败"]
    assert answer.answer.split("\n") == [f"{n}. {text}" for n, text in enumerate(reasons, 1)]
    assert [each.text for each in answer.evidence] == reasons
    assert "模型编写" in answer.evidence[0].source


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("五四运动是哪一天爆发的？", "1919年5月4日"),
        ("唐朝是哪一年灭亡的", "907年"),
        ("《史記》的作者是誰", "司马迁"),
        ("孙中山出生于哪一年", "1866年"),
        ("戊戌变法发生在1899年吗", "1898年"),
        ("北宋是哪一年由谁建立的", "（1）960年\n（2）宋太祖"),
        ("汉朝和秦朝哪个早", "秦朝"),
        ("唐朝的都城在哪里", "长安"),
        ("辛亥革命和洋务运动哪个先发生", "洋务运动"),
        ("辛亥革命和洋务运动哪个更晚", "辛亥革命"),
    ],
)
def test_short_facts_get_short_answers(asking, question, expected):
    assert asking(question).answer == expected


def test_the_thing_and_not_its_author_is_the_subject(asking):
    assert asking("毛泽东的工农武装割据有哪些内容").evidence[0].source.endswith("工农武装割据")


def test_a_comparison_speaks_of_both_sides(asking):
    points = asking("比较洋务运动和戊戌变法的异同").answer.split("\n")
    assert [point[3:7] for point in points] == ["洋务运动", "戊戌变法"] * 2


def test_two_facets_are_answered_apart(asking):
    answer = asking("简述五四运动的背景和意义").answer
    assert answer.index("巴黎和会") < answer.index("（2）意义") < answer.index("新民主主义")


def test_sub_questions_keep_their_numbers(asking):
    answer = asking("回答问题。（2）唐朝的都城在哪里？它是哪一年灭亡的？（3）《史记》的作者是谁？")
    assert answer.answer == "（2）长安\n（2）907年\n（3）司马迁"


def test_a_source_is_quoted_with_its_place(asking):
    passage = Passage(1, "那年夏天很热。变法诏书一道接一道，各省督抚却多半观望不办。")
    answer = asking("根据材料并结合所学知识，分析戊戌变法失败的原因。", passage=passage)
    quoted = answer.evidence[0]
    assert passage.text[quoted.start : quoted.end] == quoted.text == passage.text[7:]
    assert answer.answer.startswith(f"1. 据材料：{quoted.text}\n2. ")


def test_a_source_says_what_the_question_is_about(asking):
    answer = asking("“以粮食税代替余粮收集制，允许私人经营小企业。”这一政策有什么作用？")
    assert answer.evidence[1].source.endswith("新经济政策")


def test_syllabus_questions_are_answered_and_invented_things_declined(asking):
    cases = keyed_cases(SHIPPED_DATA / "history-open.tsv")
    answers = [asking(case.question) for case in cases]
    missed = [
        case for case, each in zip(cases, answers, strict=True) if not case.is_met(each.answer)
    ]
    assert [case.question for case in missed if not case.patterns] == []
    assert len(missed) < 0.06 * len(cases)
    assert all(len(each.answer) < 400 and each.answerable == bool(each.answer) for each in answers)


@pytest.mark.parametrize(
    "text", ["？", "a", "“”", "为什么", "第三次", "《》", "😀" * 5000, "（1）（2）"]
)
def test_nonsense_is_declined(asking, text):
    assert not asking(text).answerable


def test_one_example_labels_and_a_full_memory_loses_none():
    keys = np.eye(8)
    memory = Memory.of(zip(keys, FACETS, strict=False), 8)
    assert FACETS[Memory.from_record(memory.record()).read(keys[3]).argmax()] == FACETS[3]
    many = np.random.default_rng(0).normal(size=(2 * SLOTS, 8))
    full = Memory.of(((key / np.linalg.norm(key), "意义") for key in many), 8)
    assert full.counts.sum() == 2 * SLOTS


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("问（ ） A.甲 B．乙 C、丙 D.丁", ["甲", "乙", "丙", "丁"]),
        ("问\n(A)甲\n(B)乙", ["甲", "乙"]),
        ("问 A甲 B乙 C丙", ["甲", "乙", "丙"]),
        ("APEC和A国、B国有什么关系", []),
    ],
)
def test_options_are_found_in_a_typed_question(text, options):
    assert question_in(text).options == options


@pytest.fixture
def choosing(tiny_encoder):
    """The choice reader with a network that has no opinion, so that retrieval and dates decide."""
    weights = dict.fromkeys(OptionSignals._fields, 0) | {"joint_entry": 4, "out_of_time": -3}
    config = {
        "reading": {"evidence": 60, "statement": 20},
        "calibration": {"options": [0, *weights.values()]},
    }
    runtime = SimpleNamespace(
        tokenizer=Tokenizer(tiny_encoder),
        run=lambda examples: [(np.zeros(9), None)] * len(examples),
    )
    reader = HistoryChoiceReader(SimpleNamespace(name="test", config=config), runtime)
    return lambda text: reader.answer([question_in(text)])[0]


def test_options_are_weighed_by_the_stems_date_and_show_it(choosing):
    answer = choosing("1898年的报纸上可能读到 A.辛亥革命 B.戊戌变法 C.五四运动 D.鸦片战争")
    assert (answer.answer, answer.evidence[0].option) == ("B", "B")
    assert "戊戌变法：1898年" in [each.text for each in answer.evidence]
    assert sum(answer.scores) == pytest.approx(1, abs=0.01)


def test_a_negative_stem_takes_the_misfit(choosing):
    assert choosing("下列不属于唐朝制度的是 A.科举制 B.两税法 C.军机处 D.三省六部制").answer == "C"


def test_events_are_put_in_order(choosing):
    text = "按时间先后排列，正确的是 ①辛亥革命 ②鸦片战争 ③戊戌变法 A.①②③ B.②③① C.③②① D.②①③"
    assert choosing(text).answer == "B"


def test_options_about_an_invented_treaty_are_only_a_guess(choosing):
    answer = choosing("《天山条约》签订于 A.1842年 B.1860年 C.1895年 D.1901年")
    assert (answer.answerable, answer.confidence <= 0.25) == (False, True)


def test_points_in_other_words_do_not_question_a_teachers_key(bank, reader):
    question = Question("1", "戊戌变法为什么失败？", answer="守旧势力太强，维新派没有群众基础。")
    paper_id = importing.add_paper(bank, Paper("小测", questions=[question])).paper_id
    (finding,) = suggestions.check_paper(bank, paper_id, reader)
    assert (finding.answer.confidence > suggestions.CONFIDENT, finding.verdict) == (True, "unsure")


def test_when_and_where_are_answered_apart(asking):
    assert asking("同盟会是哪一年在哪里成立的").answer == "（1）1905年\n（2）日本东京"


def test_a_short_fact_is_pinpointed_with_its_statement(reader, monkeypatch):
    def answer(questions):
        text = questions[0].passage.text
        start = text.index("秦孝公")
        return [Answer("", "秦孝公", 0.9, True, (Evidence("秦孝公", start, start + 3),))]

    monkeypatch.setattr(reader, "_span", lambda: SimpleNamespace(answer=answer))
    (found,) = reader.answer([Question("1", "商鞅变法是哪位国君支持的")])
    assert found.answer.startswith("秦孝公")
    assert [("秦孝公" in each.text, bool(each.source)) for each in found.evidence] == [(True, True)]


@pytest.mark.parametrize(
    ("asked", "plain"),
    [
        ("推恩令到底是干嘛的", "推恩令是什么"),
        ("郑和下西洋图啥", "郑和下西洋的目的是什么"),
        ("哪位同学知道《天工开物》是谁写的？", "《天工开物》是谁写的？"),
        ("谁来说一下罗斯福新政有啥好处", "说一下罗斯福新政有什么积极作用"),
        ("谁领导了太平天国运动", "谁领导了太平天国运动"),
        ("唐宋八大家有哪些人", "唐宋八大家有哪些人"),
        ("运输了什么", "运输了什么"),
    ],
)
def test_classroom_and_chat_wordings_become_a_textbooks(asked, plain):
    assert plainly(asked) == plain


def test_a_later_question_is_about_what_the_source_turns_out_to_be(asking):
    answer = asking("“有田同耕，有饭同食，有衣同穿，有钱同使。”出自哪个文件，并说明其意义。").answer
    assert answer.index("天朝田亩制度") < answer.index("（2）意义") < answer.index("土地所有制")


def test_a_question_about_a_declined_one_is_declined_too(asking):
    assert not asking("“青禾之民，横贯铁岭而不归。”出自《青禾志》哪一卷？有什么影响？").answerable


def test_a_system_may_be_named_after_what_the_graph_says_of_it(asking):
    assert asking("嫡长子继承制的原则是什么").answerable
    assert not asking("军功土地制是什么").answerable


def test_things_of_one_year_are_dated_and_not_ordered(asking):
    answer = asking("戊戌变法和义和团运动哪个在前").answer
    assert answer.startswith("戊戌变法与义和团运动始于同一年") and answer.count("1898年") == 2


def test_a_comparison_says_nothing_twice(asking):
    sentences = asking("比较两次工业革命的不同点").answer.split("。")
    assert len(sentences) == len(set(sentences)) > 4
