"""ShARC files, the generator, and the whole network on the tiny encoder."""

import json
import random
import re
from collections import Counter

import pytest

from gaokao_models.trainer.recipe import SHIPPED_DATA, recipe_path
from gaokao_qa import Readers, read_paper, train
from gaokao_qa.readers.rules.consultation import consult
from gaokao_qa.readers.rules.logic import truth
from gaokao_qa.readers.rules.measures import scored
from gaokao_qa.training.rules.conversations import conversation, labelled
from gaokao_qa.training.rules.generating import draw_rule
from gaokao_qa.training.rules.parts import Parts

RULE = "申请人须年满18周岁，且持有驾驶证。"
ADULT, LICENCE = "你年满18周岁吗？", "你持有驾驶证吗？"

MARKED = f"""申请人须[a 年满18周岁]，且[b 持有驾驶证]。
= a & b
? 我能申请吗？
x 食堂几点开门？
a {ADULT}
b {LICENCE}
> a+ : 我成年了
"""


def record(answer, *history, question="我能申请吗？"):
    turns = [{"follow_up_question": q, "follow_up_answer": a} for q, a in history]
    return {"snippet": RULE, "question": question, "history": turns, "answer": answer}


RECORDS = [
    record(ADULT),
    record("No", (ADULT, "No")),
    record(LICENCE, (ADULT, "Yes")),
    record("Yes", (ADULT, "Yes"), (LICENCE, "Yes")),
    record("No", (ADULT, "Yes"), (LICENCE, "No")),
    record("Irrelevant", question="食堂几点开门？"),
]


def saved(path, records):
    path.write_text(json.dumps(records), encoding="utf-8")
    return path


def test_a_broken_record_keeps_its_place(tmp_path):
    records = [RECORDS[1] | {"utterance_id": "u1"}, RECORDS[0] | {"history": "x"}, 7]
    first, *broken = read_paper(saved(tmp_path / "a.json", records)).questions
    assert (first.id, first.scenario) == ("u1", "")
    assert [turn.text for turn in first.turns] == [ADULT, "No"]
    assert len(broken) == 2 and all(question.error for question in broken)


def test_measures():
    asked = "Do you live in Wales?"
    pairs = [("Yes", "Yes"), ("Yes", "No"), ("Yes", None), (asked, "Do you live in Ohio?")]
    figures = scored(pairs)
    assert (figures["micro_accuracy"], figures["macro_accuracy"]) == (50, 66.67)
    assert (figures["bleu_1"], figures["bleu_4"]) == (83.33, 53.73)


@pytest.mark.parametrize("language", ["zh", "en"])
def test_generated_conversations_agree_with_their_logic(language):
    parts, draw = Parts(SHIPPED_DATA / f"rules-{language}.txt"), random.Random(0)
    rules = [draw_rule(parts, draw) for _ in range(300)]
    made = [conversation(rule, rules, draw, 0.2) for rule in rules]
    assert len(Counter(own.decision for own in made)) == 4
    for own in map(labelled, made):
        assert not re.search("[<>{}]", own.case.rule.text + own.case.scenario)
        verdict = {True: "yes", False: "no", None: "ask"}[truth(own.case.logic, own.states)]
        assert own.decision in (verdict, "irrelevant")


def test_the_network_learns_to_cut_and_decide_and_never_sees_a_files_answers(
    cli, tmp_path, tiny_encoder, monkeypatch
):
    monkeypatch.setenv("GAOKAO_QA_CACHE", str(tmp_path / "cache"))
    path = saved(tmp_path / "own.json", RECORDS)
    (tmp_path / "own.rules").write_text(MARKED, encoding="utf-8")
    text = recipe_path("rules").read_text(encoding="utf-8").split("[[stages]]")[0]
    changes = {"encoder": f"'{tiny_encoder}'", "head_width": 32, "batch_tokens": 150, "start": "''"}
    for setting, value in changes.items():
        text = re.sub(rf"(?m)^{setting} = .*", lambda _, new=f"{setting} = {value}": new, text)
    text = f"""
        batches_a_step = 1
        stages = [{{ name = "only", learning_rate = 5e-3, passes = {{ own = 600 }} }}]
        own_files = {{ name = "own", learning_rate = 1e-3, passes = {{ own = 1 }} }}
        sources.own = {{ file = "own.rules", options = {{ cutting = 0.3, untold = 0.9 }} }}
        {text}"""
    (tmp_path / "recipe.toml").write_text(text, encoding="utf-8")
    train(tmp_path / "recipe.toml", weights := tmp_path / "weights")

    figures = json.loads(cli("evaluate", path, "--weights", weights, "--json")[1])
    assert figures["micro_accuracy"] == figures["macro_accuracy"] == figures["bleu_4"] == 100

    misleading = {"answer": "Yes", "evidence": RECORDS[3]["history"]}
    other = saved(tmp_path / "other.json", [own | misleading for own in RECORDS])
    out = cli("answer", path, "--weights", weights)[1]
    assert cli("answer", other, "--weights", weights)[1] == out
    (evidence,) = json.loads(out.splitlines()[1])["evidence"]
    assert RULE[evidence["start"] : evidence["end"]] == evidence["text"] == "年满18周岁"
    assert consult(Readers(weights), RULE, "我能申请吗？").message == ADULT
