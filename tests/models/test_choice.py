import json
import re
from dataclasses import replace

import pytest

from gaokao_models.trainer.recipe import recipe_path
from gaokao_qa import Readers, read_paper, train

STATEMENTS = "蜜蜂会跳舞。同伴能看懂。\n+ 蜜蜂会跳舞。\n- 同伴看不懂。\n"


@pytest.fixture(scope="module")
def questions(sample):
    return sample.with_name("choice.jsonl")


@pytest.fixture(scope="module", params=["cosine", "bilinear"])
def choice_weights(request, tmp_path_factory, tiny_encoder, questions):
    folder = tmp_path_factory.mktemp("choice")
    text = recipe_path("choice").read_text(encoding="utf-8").split("[[stages]]")[0]
    changes = {"encoder": tiny_encoder, "start": "", "selection": request.param}
    for setting, value in changes.items():
        text = re.sub(rf"(?m)^{setting} = .*", lambda _, new=f"{setting} = '{value}'": new, text)
    if request.param == "bilinear":
        # This leaves one of the network's inputs unused.
        text = text.replace("interaction = true", "interaction = false")
    text = text.replace("batch_tokens = 1400", "batch_tokens = 600\nbatches_a_step = 1")
    text += f"""
        [[stages]]
        name = "only"
        learning_rate = 5e-3
        passes = {{ own = 120, judged = 5 }}
        [own_files]
        name = "own"
        learning_rate = 1e-3
        passes = {{ own = 1 }}
        [sources]
        own = {{ file = '{questions}' }}
        judged = {{ file = 'judged.txt' }}
    """
    (folder / "judged.txt").write_text(STATEMENTS, encoding="utf-8")
    (folder / "recipe.toml").write_text(text, encoding="utf-8")
    train(folder / "recipe.toml", folder)
    return folder


def test_it_learns_every_kind_of_question(cli, choice_weights, questions):
    _, output, _ = cli("evaluate", questions, "--weights", choice_weights, "--json")
    assert json.loads(output)["accuracy"] == 100


def test_the_order_of_options_changes_nothing(choice_weights, questions):
    readers, asked = Readers(choice_weights), read_paper(questions).questions
    turned = [replace(question, options=question.options[::-1]) for question in asked]
    for one, other in zip(readers.answer(asked), readers.answer(turned), strict=True):
        assert one.scores == pytest.approx(other.scores[::-1], abs=0.02)


def test_each_option_has_evidence_in_a_long_passage(cli, choice_weights, tmp_path):
    filler = "这里说的是别的事情。\r\n" * 300
    passage = f"蜜蜂會跳擺尾舞😀。{filler}火车五点开走。{filler}"
    path = tmp_path / "passage.txt"
    path.write_bytes(passage.encode())
    options = ["--option", "A. 火车三点开走", "--option", "B. 蜜蜂会跳摆尾舞"]
    command = ["ask", path, "下列说法不正确的是", *options, "--weights", choice_weights]
    evidence = json.loads(cli(*command, "--json")[1])["evidence"]
    assert all(passage[each["start"] : each["end"]] == each["text"] for each in evidence)
    assert {each["option"] for each in evidence} == {"A", "B"}
    assert "B 的依据" in cli(*command)[1]
