"""The conversation's promises, with a reader that knows a few sentences by heart."""

import io
import json
import random
import re
from collections import defaultdict
from dataclasses import asdict, replace
from types import SimpleNamespace

import numpy as np
import pytest

from gaokao_qa import GaokaoError, Readers
from gaokao_qa.readers.rules.case import Case
from gaokao_qa.readers.rules.consultation import consult
from gaokao_qa.readers.rules.hints import Hints
from gaokao_qa.readers.rules.logic import Clause, Leaf, all_of, any_of
from gaokao_qa.readers.rules.reading import Reading
from gaokao_qa.readers.rules.records import Consultation, Reply
from gaokao_qa.readers.rules.wording import rule_around

RULE = "须同时符合：\n1.年满18周岁；\n2.无违纪记录；\n3.孤儿或烈士子女。\n正在休学的不得申请。"
KNOWN = {("父母都不在了", "孤儿"): [1, 0, 0], ("被记过", "无违纪记录"): [0, 1, 0]}


def cut(text, question):
    """Each of the conditions that these tests use, joined as `RULE` joins them."""
    known = "年满18周岁|无违纪记录|孤儿|烈士子女|正在休学|(?<=^须)[^同]+(?=。)"
    own = [Leaf(Clause(*m.span(), m[0]), "休学" in m[0]) for m in re.finditer(known, text)]
    return rule_around(text, all_of([*own[:2], any_of(own[2:4]), *own[4:]]), question)


def read(case):
    states = {unit: np.array([0.0, 0, 1]) for unit in case.units}
    for (words, text), state in KNOWN.items():
        states |= {
            u: np.array(state) for u in case.units if u.text == text and words in case.scenario
        }
    # It would always say yes, were it left to.
    decision = {"yes": 1.0, "irrelevant": 2.0 * ("食堂" in case.question)}
    return Reading(
        case, SimpleNamespace(hints=Hints(case)), decision, states, defaultdict(lambda: (0.0, ""))
    )


@pytest.fixture(autouse=True)
def _fake_reader(monkeypatch):
    monkeypatch.setattr(
        Readers, "reader", lambda self, kind: SimpleNamespace(read_once=read, cut=cut)
    )


def talk(*texts, scenario="", question=""):
    replies, state = [], consult(Readers(), RULE, question, scenario)
    for text in texts:
        replies.append(Reply(state.asking, text) if isinstance(text, str) else text)
        state = consult(Readers(), RULE, question, scenario, replies)
    return state


def statuses(state):
    return " ".join(each.status for each in state.conditions)


def test_it_asks_only_what_still_matters():
    state = talk("对", "没有", "是")
    assert (state.decision, state.message) == ("ask", "你正在休学吗？")
    assert statuses(talk("对", "没有", "是", "不是")) == "met met met open met"
    assert talk("对", "没有", "是", "不是").decision == "yes"
    assert talk("对", "有").decision == "no"
    assert "无违纪记录" in talk("对", "有").message


def test_free_text_and_bare_numbers_settle_conditions():
    state = talk("19", scenario="父母都不在了")
    assert statuses(state) == "met open met open open"
    assert [each.inferred for each in state.conditions] == [False, False, True, False, False]
    assert talk("17岁").decision == talk("是", "去年被记过").decision == "no"
    assert talk(question="我被记过，还能申请吗").decision == "no"
    assert (
        statuses(talk("是", "符合")) == statuses(talk("是", "没问题")) == "met met open open open"
    )


def test_a_later_reply_overrules_an_earlier_one_and_the_scenario():
    assert talk("否", Reply(0, "是")).decision == "ask"
    assert statuses(talk(Reply(1, "没有"), scenario="被记过")).startswith("open met")
    assert statuses(talk("是", Reply(0, "不确定"))).startswith("open")


def test_never_the_same_question_twice_nor_yes_with_a_required_condition_open():
    draw = random.Random(0)
    for _ in range(150):
        texts, asked = [], []
        while (state := talk(*texts)).decision == "ask":
            asked.append(state.message)
            texts.append(draw.choice(["是", "没有", "不确定", "今天天气不错"]))
        assert len(set(asked)) == len(asked)
        age, record, orphan, child, away = (each.status == "met" for each in state.conditions)
        assert (state.decision == "yes") == (age and record and (orphan or child) and away)
    assert talk("不确定", "没有", "是", "没有").decision == "undecided"


def test_the_question_may_be_irrelevant_or_about_refusal():
    assert talk(question="食堂几点开门").decision == "irrelevant"
    assert talk("否", question="我会被取消资格吗").decision == "yes"


def test_a_consultation_crosses_as_json():
    state = talk("是")
    assert Consultation.from_record(json.loads(json.dumps(asdict(state)))) == state
    with pytest.raises(GaokaoError):
        talk(Reply(9, "是"))


def test_the_command_holds_a_conversation_and_changes_an_answer(cli, tmp_path, monkeypatch):
    path = tmp_path / "规则.txt"
    path.write_text(RULE, encoding="gbk")
    monkeypatch.setattr(
        "sys.stdin", io.StringIO("我能申请吗\n否\n改 9 是\n改 1 是\n没有\n是\n没有\n")
    )
    status, out, err = cli("consult", path)
    assert status == 0 and "没有第 9 个条件" in err
    assert out.index("× 1. 年满18周岁") < out.index("√ 1. 年满18周岁")
    assert out.splitlines()[-1].startswith("是，你符合条件")

    monkeypatch.setattr("sys.stdin", io.StringIO("是\n"))
    _, out, err = cli("consult", path, "可以吗", "--json")
    assert [json.loads(line)["asking"] for line in out.splitlines()] == [0, 1]
    assert "暂无结论" in err


def test_a_text_without_conditions_is_refused(cli, tmp_path):
    (tmp_path / "a.txt").write_text("今天天气很好。", encoding="utf-8")
    status, out, err = cli("consult", tmp_path / "a.txt", "可以吗")
    assert (status, out) == (1, "") and "没有在这段文字里找到条件" in err


def test_a_flipped_or_partial_question_is_counted_whatever_the_network_says():
    def settled(rule, question, answer):
        case = Case.of(cut, rule, "可以吗", history=((question, answer),))
        entailed = dict.fromkeys(case.units, np.array([1.0, 0, 0]))
        return list(replace(read(case), states=entailed).plainly_answered().values())

    assert settled("须一年内无违纪记录。", "你一年内有违纪记录吗", True) == [False]
    assert settled("须收入在800元以下。", "你的收入超过800元吗", True) == [False]
    assert settled("须获得省级一等奖或国际金牌。", "你获得省级一等奖了吗", False) == [None]
