"""One tiny encoder, trained and exported, behind every interface."""

import json
import random

import pytest

from gaokao_models.tokenizer import Tokenizer
from gaokao_models.trained import Trained
from gaokao_qa import Question, Readers, train
from gaokao_qa.exam import Turn
from gaokao_qa.training.dialogue.task import DialogueTask

RECIPE = """
reader = "dialogue"
kind = "dialogue"
encoder = '{encoder}'
batch_tokens = 500
batches_a_step = 1
reading = {{ context = 64, turn = 24, reply = 20, echo = 8 }}
own_files = {{ name = "own", learning_rate = 1e-3, passes = {{ own = 2 }} }}
stages = [{{ name = "only", learning_rate = 1e-2, passes = {{ school = 80 }} }}]
sources.school = {{ file = '{file}', options = {{ plain = 0, echo = 8 }} }}

[network]
name = "utterance_aggregator"
adapter_rank = 8
frozen_layers = 0
head_width = 16
next_sentence = false
dua = true
order_loss = 0.3
backbone_loss = 0.1
"""


@pytest.fixture(scope="module")
def weights(tmp_path_factory, tiny_encoder, dialogue_file):
    folder = tmp_path_factory.mktemp("dialogue")
    recipe = folder / "tiny.toml"
    recipe.write_text(RECIPE.format(encoder=tiny_encoder, file=dialogue_file), encoding="utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GAOKAO_QA_CACHE", str(folder / "cache"))
        train(recipe, folder / "weights")
        yield folder / "weights"


@pytest.fixture(scope="module")
def readers(weights):
    return Readers(weights)


def asked(texts, options):
    return Question("1", "", turns=[Turn("", text) for text in texts], options=options)


def test_it_learns_which_reply_follows(readers, dialogues):
    questions = [
        asked(turns[:at], [other[at] for other in dialogues])
        for turns in dialogues
        for at in range(1, 5)
    ]
    right = [answer.reply == n // 4 for n, answer in enumerate(readers.answer(questions))]
    assert sum(right) >= 10


def test_a_score_depends_on_neither_rivals_nor_neighbours(readers, dialogues):
    turns = asked(dialogues[0][:2], []).turns
    longer = asked(dialogues[1], []).turns
    reply, judge = dialogues[0][2], readers.reader("dialogue").judge
    (alone,) = judge([(turns, [reply])])
    among, _ = judge([(turns, [*dialogues[2], reply]), (longer, dialogues[0])])
    assert among.scores[-1] == pytest.approx(alone.scores[0], abs=0.05)
    assert among.weights[-1] == pytest.approx(alone.weights[0], abs=0.02)


def test_long_conversations_and_empty_turns_are_answered(readers, dialogues):
    texts = [*dialogues[0] * 40, "", "好" * 5000, " "]
    (answer,) = readers.answer([asked(texts, ["", *dialogues[1], "\u200b"])])
    weights = {each.turn: each.weight for each in answer.evidence}
    assert 1 <= answer.reply <= 5
    assert 201 in weights and not weights.keys() & {0, 200, 202}
    assert sum(weights.values()) == pytest.approx(1, abs=0.01)


def test_labels_and_the_order_of_candidates_change_nothing(cli, weights, dialogues, tmp_path):
    path, found = tmp_path / "groups.tsv", []
    for labels, step in (("10000", 1), ("00101", -1)):
        rows = zip(labels, dialogues[1][::step], strict=True)
        path.write_text("\n".join(f"{a}\t你有空吗\t{b}" for a, b in rows), encoding="utf-8")
        record = json.loads(cli("answer", path, "--weights", weights)[1])
        found.append((record["reply"], record["confidence"], record["scores"][::step]))
    assert found[0] == found[1]


def test_labelled_groups_make_examples_and_a_calibration(readers, weights, tiny_encoder, dialogues):
    task = DialogueTask(Trained.open(weights).config, Tokenizer(tiny_encoder))
    question = asked(dialogues[0][:2], [turns[2] for turns in dialogues])
    question.references = [dialogues[0][2]]
    task.survey({})
    (example,) = task.examples(question, random.Random(0))
    fitted, figures = task.calibrate(readers.reader("dialogue"), [question])
    assert example["gold"].tolist() == [1, 0, 0]
    assert fitted.keys() >= {"right", "least_fitting"} and figures["R@1, all (1 groups)"] == 100
