"""Train, export and calibrate on the tiny encoder."""

import json
from types import SimpleNamespace

import numpy as np

from gaokao_models.tokenizer import Tokenizer
from gaokao_qa import train
from gaokao_qa.knowledge import quiz
from gaokao_qa.readers.history.choice import HistoryChoiceReader
from gaokao_qa.training.history.choice_task import HistoryChoiceTask

RECIPE = """
reader = "history"
kind = "history"
encoder = '{encoder}'
batch_tokens = 300
batches_a_step = 1
reading = {{ question = 16, answer = 24, shortlist = 8 }}
own_files = {{ name = "own", learning_rate = 1e-3, passes = {{ own = 2 }} }}
stages = [{{ name = "only", learning_rate = 1e-2, passes = {{ table = 3 }} }}]
sources.table = {{ file = '{table}', hold_out = 0.25 }}

[network]
name = "cooperative_gate"
adapter_rank = 4
frozen_layers = 1
head_width = 16
key_width = 16
gates = true
label = true
"""


def test_a_table_trains_a_reader_that_the_command_uses(cli, tmp_path, tiny_encoder, table):
    recipe = tmp_path / "tiny.toml"
    recipe.write_text(RECIPE.format(encoder=tiny_encoder, table=table), encoding="utf-8")
    assert train(recipe, tmp_path / "out")["Table questions"] == 2

    def history(*words):
        return cli("history", *words, "--weights", tmp_path / "out")[:2]

    status, out = history("戊戌变法为什么失败", "--json")
    answer = json.loads(out)
    assert (status, answer["answerable"], answer["evidence"][0].keys()) == (
        0,
        True,
        {"text", "source"},
    )
    assert "1898年\n出处：内置图谱（模型编写）" in history("戊戌变法发生在哪一年")[1]
    status, out = history("《天山条约》的内容", "--json")
    assert (status, json.loads(out)["answer"], json.loads(out)["answerable"]) == (0, "", False)


def test_calibration_learns_to_trust_retrieval_over_a_useless_network(graph, tiny_encoder):
    config = {"reading": {"evidence": 60, "statement": 20}, "calibration": {}}
    task, noise = HistoryChoiceTask(config, Tokenizer(tiny_encoder)), np.random.default_rng(0)
    questions = list(filter(task.usable, quiz.make(graph, "", 120, seed=0).questions))
    (example,) = task.examples(questions[0], None)
    assert example["truth"].argmax() == ord(questions[0].answer) - ord("A")

    runtime = SimpleNamespace(
        tokenizer=task.tokenizer,
        run=lambda examples: [(noise.normal(size=4), None) for _ in examples],
    )
    task.survey({"quiz": questions[::2]})
    reader = HistoryChoiceReader(SimpleNamespace(name="test", config=config), runtime)
    _, figures = task.calibrate(reader, questions[1::2])
    assert figures["Accuracy, with a short stem"] > 70
