import json
import re

import pytest

from gaokao_models.trainer.recipe import recipe_path
from gaokao_qa import Passage, Question, Readers, read_paper, train


def trained(name, folder, encoder, questions, passes, **changes):
    """The shipped recipe with the tiny encoder, on questions that it learns by heart."""
    text = recipe_path(name).read_text(encoding="utf-8").split("[[stages]]")[0]
    for setting, value in {"encoder": f"'{encoder}'", "start": "''", **changes}.items():
        text = re.sub(rf"(?m)^{setting} = .*", lambda _, new=f"{setting} = {value}": new, text)
    text += f"""
        [[stages]]
        name = "only"
        learning_rate = 1e-2
        passes = {{ own = {passes}, stories = 2 }}
        [own_files]
        name = "own"
        learning_rate = 1e-3
        passes = {{ own = 1 }}
        [sources]
        own = {{ file = '{questions}' }}
        stories = {{ file = 'stories.json', stories = true, hold_out = 0.5 }}
    """
    (folder / "recipe.toml").write_text(text, encoding="utf-8")
    train(folder / "recipe.toml", folder)
    return folder


@pytest.fixture(scope="module")
def workshop(tmp_path_factory, sample):
    def make():
        folder = tmp_path_factory.mktemp("cloze")
        (folder / "stories.json").write_bytes(sample.read_bytes())
        return folder

    return make


@pytest.fixture(scope="module")
def word_weights(workshop, tiny_encoder, sample):
    folder, text = workshop(), sample.with_suffix(".doc_query").read_text(encoding="utf-8")
    answers = iter(["雨伞", "乌鸦"])
    cft = re.sub(r"<qid_\d>(.*)", lambda match: f"9{match[1]} ||| {next(answers)}", text)
    (folder / "own.txt").write_text(cft, encoding="utf-8")
    return trained("saw", folder, tiny_encoder, "own.txt", 200, batch_tokens=300, head_width=32)


def test_word_cloze_from_training_to_submission(cli, word_weights, sample):
    path, key = sample.with_suffix(".doc_query"), sample.with_suffix(".answer")
    status, output, _ = cli("answer", path, "--weights", word_weights, "--format", "submission")
    assert (status, output) == (0, key.read_text(encoding="utf-8"))
    _, output, _ = cli("evaluate", path, "--key", key, "--weights", word_weights, "--json")
    assert json.loads(output)["accuracy"] == 100


@pytest.mark.parametrize(
    "passage", ["烏鴉叼著ＤＮＡ😀。", "乌鸦飞来了。" * 3000 + "石头"], ids=["mixed", "long"]
)
def test_each_blank_gets_a_word_of_the_passage_as_given(word_weights, passage):
    answer = Readers(word_weights).ask(passage, "____叼着____。")
    assert [word in passage for word in answer.answer.split("\n")] == [True, True]
    assert all(passage[each.start : each.end] == each.text for each in answer.evidence)


def test_a_passage_without_words_has_no_answer(word_weights):
    answer = Readers(word_weights).ask("。", "____飞来了。")
    assert (answer.answer, answer.answerable) == ("", False)


def test_options_need_not_be_in_the_passage(word_weights):
    options = ["一心一意 火车", "三心二意 火车", "慢慢 车站"]
    question = Question("1", "依次填入：他____地等着____。", "choice", options=options)
    (answer,) = Readers(word_weights).answer([question])
    assert sum(answer.scores) == pytest.approx(1, abs=1e-3)
    assert answer.scores["ABC".index(answer.answer)] == max(answer.scores)


@pytest.mark.parametrize(("fusion", "units"), [("sum", "characters"), ("concatenation", "words")])
def test_the_other_fusions_train_and_export(workshop, tiny_encoder, word_weights, fusion, units):
    changes = {"fusion": f"'{fusion}'", "units": f"'{units}'", "batches_a_step": 1}
    weights = trained("fused", workshop(), tiny_encoder, word_weights / "own.txt", 1, **changes)
    assert Readers(weights).ask("乌鸦", "____飞来了。").answer in ("乌鸦", "乌", "鸦")


def test_sentence_cloze_alone_and_as_an_exam_prints_it(workshop, tiny_encoder, sample):
    path = sample.with_name("sample-sentences.json")
    readers = Readers(trained("sentence", workshop(), tiny_encoder, path, 150, batch_tokens=400))
    (whole,) = read_paper(path).questions
    assert next(readers.answer([whole])).picks == (1, 3, 0)
    passage = Passage(1, re.sub(r"\[BLANK(\d)\]", r"___\1___", whole.passage.text))
    exam = [Question(n, "", "choice", n, passage, whole.options) for n in "123"]
    assert [answer.answer for answer in readers.answer(exam)] == ["B", "D", "A"]
