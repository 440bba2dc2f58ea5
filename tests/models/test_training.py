import json

import numpy as np
import pytest

from gaokao_models.calibration import expected_calibration_error, fit_logistic
from gaokao_models.trained import Trained
from gaokao_models.trainer import loop
from gaokao_qa import train


def test_trained_weights_answer_through_the_int8_export(cli, weights, sample):
    status, output, _ = cli("evaluate", sample, "--weights", weights, "--json")
    assert status == 0
    assert json.loads(output)["em"] == 100
    assert "| sample.json | 5 items | only: 150 | model-written |" in (
        weights / "MODEL_CARD.md"
    ).read_text(encoding="utf-8")


def test_an_interrupted_run_resumes_to_the_same_weights(recipe, weights, tmp_path, monkeypatch):
    steps, adam_step = [], loop.adam_step

    def counted(tensors, moments, gradients, step, rate):
        steps.append(step)
        if len(steps) == 20:
            raise KeyboardInterrupt
        adam_step(tensors, moments, gradients, step, rate)

    monkeypatch.setattr(loop, "adam_step", counted)
    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", 0)
    with pytest.raises(KeyboardInterrupt):
        train(recipe, tmp_path)
    train(recipe, tmp_path)
    assert steps[18:22] == [18, 19, 19, 20]
    assert Trained.open(tmp_path).digest == Trained.open(weights).digest


def test_a_stage_that_keeps_none_of_its_change_leaves_the_weights(recipe, weights, tmp_path):
    text = recipe.read_text(encoding="utf-8").replace("sample = 150 }", "sample = 2 }, kept = 0")
    (tmp_path / "idle.toml").write_text(text, encoding="utf-8")
    train(tmp_path / "idle.toml", tmp_path / "out", start=weights)
    assert Trained.open(tmp_path / "out").digest == Trained.open(weights).digest


def test_own_files_go_on_from_earlier_weights_and_are_calibrated(cli, recipe, weights, tmp_path):
    records = [
        {
            "passage": f"铁路全长{n}公里。它连接北京。",
            "question": "铁路多长？",
            "answer": f"{n}公里",
        }
        for n in range(20)
    ]
    own, output = tmp_path / "own.jsonl", tmp_path / "out"
    own.write_text("\n".join(map(json.dumps, records)), encoding="utf-8")
    status, figures, _ = cli("train", recipe, "--data", own, "--weights", weights, "-o", output)
    assert (status, json.loads(figures)["questions"]) == (0, 3)
    before, after = Trained.open(weights), Trained.open(output)
    assert after.digest != before.digest
    assert after.config["calibration"] != before.config["calibration"]
    assert before.digest in (output / "MODEL_CARD.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("batch_tokens", "batch_token", "batch_token"),
        ("learning_rate = 1e-2", "learning_rate = 'fast'", "learning_rate"),
        ("sample = 150", "other = 1", "passes.other"),
        ("margin", "margins", "margins"),
        ("reader =", "reader", "TOML"),
    ],
)
def test_a_wrong_recipe_names_the_setting(cli, recipe, tmp_path, old, new, cause):
    wrong = tmp_path / "wrong.toml"
    wrong.write_text(recipe.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    status, _, message = cli("train", wrong, "-o", tmp_path / "out")
    assert status == 1
    assert "wrong.toml" in message
    assert cause in message


def test_calibration_recovers_true_odds():
    random = np.random.default_rng(0)
    signal = random.normal(size=4000)
    chance = 1 / (1 + np.exp(1 - 2 * signal))
    right = random.random(4000) < chance
    assert fit_logistic(signal[:, None], right, [0, 0]) == pytest.approx([2, -1], abs=0.15)
    assert expected_calibration_error(chance, right) < 0.03
    assert expected_calibration_error([0.9] * 4000, right) > 0.5
