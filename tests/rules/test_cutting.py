"""From the network's marks to a rule's logic, with a stand-in that marks by fixed signs."""

import random
import time
from types import SimpleNamespace

import numpy as np
import pytest

from gaokao_corpora.rules import sample_rules
from gaokao_models.tokenizer import Tokenizer
from gaokao_models.trainer.recipe import SHIPPED_DATA
from gaokao_qa import GaokaoError
from gaokao_qa.readers.rules.cutting import cut
from gaokao_qa.readers.rules.joining import are_alternatives, joined
from gaokao_qa.readers.rules.logic import Group, leaves
from gaokao_qa.readers.rules.phrasing import question_for
from gaokao_qa.readers.rules.wording import asks_opposite, rule_around
from gaokao_qa.training.rules.cuts import is_same_logic
from gaokao_qa.training.rules.marked import read_marked


@pytest.fixture
def runtime(tiny_encoder):
    """A condition runs from a, o or n through any x. Two o are alternatives, and n is negated."""
    tokenizer = Tokenizer(tiny_encoder)
    a, o, n, x = tokenizer.encode("a o n x").ids

    def outputs(ids):
        begins, inside = np.isin(ids, [a, o, n]), ids == x
        kinds = ids[np.maximum.accumulate(np.arange(len(ids)) * begins)]
        marks = np.stack([~(begins | inside), begins, inside, kinds == n], 1) * 10.0 - 5
        return marks, np.outer(kinds == o, kinds == o) * 10.0 - 5

    return SimpleNamespace(tokenizer=tokenizer, run=lambda own: [outputs(e["ids"]) for e in own])


def marked(tmp_path, block):
    (tmp_path / "a.rules").write_text(f"{block}\n? 可以吗", encoding="gbk", newline="\r\n")
    (rule,) = read_marked(tmp_path / "a.rules")
    return rule_around(rule.text, rule.logic, "")


def test_conditions_keep_their_offsets_and_are_joined_across_windows(runtime):
    text = "须 a x，且：\r\n" + "o x x，也就是说这一条很长很长很长很长\r\n" * 70 + "n x 的除外"
    rule = cut(runtime, text, "我能申请吗")
    first, listed, last = rule.logic.parts
    assert rule.logic.needs_all and (listed.least, len(listed.parts)) == (1, 70)
    assert (first.clause.text, first.negated, last.negated) == ("a x", False, True)
    assert all(text[own.start : own.end] == own.text for own in rule.conditions)


def test_an_english_condition_never_ends_on_a_function_word(runtime):
    rule = cut(runtime, "if a low income, or o x", "")
    assert [own.text for own in rule.conditions] == ["a low income", "o x"]


def test_a_lists_items_are_all_joined_alike(runtime):
    text = "1. o x\n2. o x\n3. o x\n4. o x\n5. o x\n6. a x\n（1） n x"
    listed, other = cut(runtime, text, "").logic.parts
    assert (listed.least, len(listed.parts), other.negated) == (1, 6, True)
    for lead, note in (("符合其一：\n", ""), ("", "\n以上满足任一项即可。")):
        assert cut(runtime, f"{lead}① a x\n② a x{note}", "").logic.least == 1
        assert cut(runtime, f"{lead}① n x\n② n x{note}", "").logic.needs_all


def test_a_stated_or_within_an_item_stands(runtime):
    first, either, last = cut(runtime, "1. a x；\n2. a x x，或为 a x；\n3. a x", "").logic.parts
    assert (either.least, len(either.parts), first.negated, last.negated) == (1, 2, False, False)
    assert cut(runtime, "n x 或 n x 的除外", "").logic.needs_all


def test_a_text_may_have_no_conditions(runtime):
    assert cut(runtime, "今天放假。", "").logic is None


def test_limits_are_refused_by_name(runtime):
    for text, key in ((" \n", "empty"), ("条" * 20_001, "too_long"), ("a x，" * 81, "too_many")):
        with pytest.raises(GaokaoError) as caught:
            cut(runtime, text, "")
        assert caught.value.key == f"rules.{key}"


def test_any_mixture_of_rule_words_is_cut_with_offsets_into_the_text(runtime):
    bits = [" a x", " o x x", " n x", "\n", "：\n", "* ", "# ", "(", "you're ", " or ", "至少两项"]
    bits += ["放宽至9岁", "，", "。", "😀", "\u200b"]
    draw = random.Random(0)
    for _ in range(400):
        text = draw.choice("学\u200b") + "".join(draw.choices(bits, k=draw.randint(0, 30)))
        rule = cut(runtime, text, "")
        for clause in (*rule.conditions, *rule.context):
            assert 0 <= clause.start < clause.end <= len(text)
            assert question_for(clause.text, clause.stem).text


@pytest.mark.parametrize("bit", ["(", "，", "1", "：\n", " ", "\n", " but"])
def test_the_longest_text_is_quick_whatever_it_repeats(runtime, bit):
    start = time.process_time()
    assert cut(runtime, (bit * 20_000)[:19_990] + "。a x", "").conditions
    assert time.process_time() - start < 3


def test_english_items_are_asked_with_the_words_that_lead_into_them(tmp_path):
    rule = marked(tmp_path, "You can join if you're:\n* [a over 18], or\n* [b a carer]\n= a | b")
    asked = [question_for(own.text, own.stem).text for own in rule.conditions]
    assert asked == ["Are you over 18?", "Are you a carer?"]
    assert question_for("live in Wales", "you are").text == "Do you live in Wales?"


def test_joining_gives_back_the_logic_of_the_shipped_rules():
    draw = random.Random(0)
    for rule in draw.sample(list(read_marked(SHIPPED_DATA / "written-zh.rules")), 150):
        own, either = (
            sorted(leaves(rule.logic), key=lambda leaf: leaf.clause),
            are_alternatives(rule.logic),
        )
        signs = [[2 * either.get(frozenset((a, b)), 0) - 1 for a in own] for b in own]
        noise = np.array([[draw.random() for _ in own] for _ in own])
        assert are_alternatives(joined(own, signs * (1 + noise + noise.T))) == either


def test_a_count_and_a_relaxed_limit_are_read_from_the_wording(tmp_path):
    logic = marked(tmp_path, "至少满足两项：[a 会游泳]、[b 会划船]、[c 当过兵]\n= a | b | c").logic
    assert is_same_logic(logic, Group(2, logic.parts))
    rule = marked(tmp_path, "[a 不超过35周岁]，[b 博士]可[c 放宽至40周岁]\n= a | (b & c)")
    assert [own.text for own in rule.conditions] == ["不超过35周岁", "博士", "不超过40周岁"]


def test_a_question_may_ask_the_opposite():
    assert asks_opposite("我会被取消资格吗", "考试作弊的，取消评优资格。")
    assert not asks_opposite("我能不能评优", "考试作弊的，取消评优资格。")
    assert asks_opposite("我需要交学费吗", "孤儿免交学费。")
    assert not asks_opposite("我需要交学费吗", "复读生须交学费，孤儿免交。")


def test_a_malformed_block_is_named_by_its_line(tmp_path):
    with pytest.raises(GaokaoError, match="第 5 行"):
        marked(tmp_path, "[a 孤儿]可免费\n= a\n? 可以吗\n\n[a 孤儿]可免费\n= a & b")


def test_samples_are_marked_as_examples():
    assert all("并非真实政策" in path.read_text("utf-8").splitlines()[0] for path in sample_rules())
