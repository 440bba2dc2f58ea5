import random
from types import SimpleNamespace

import numpy as np

from gaokao_models.tokenizer import Tokenizer
from gaokao_qa import Passage, Question
from gaokao_qa.readers.catalogue import open_reader
from gaokao_qa.readers.routing import route

PARTS = [
    "乌鸦",
    "飞来了",
    "。",
    "，",
    "____",
    "（ ）",
    "XXXXX",
    "___1___",
    "①",
    "①处",
    "填入",
    "😀",
    " ",
]
PARTS += ["\n", "[BLANK2]", "DNA", "１９", "\u200d", "\u0301", "第1空", "※", "它想找一块坚硬的石头"]


def test_any_routed_question_gets_a_well_formed_answer(tiny_encoder):
    """The network is replaced by noise: this is about the code on either side of it."""
    noise, draw = np.random.default_rng(0), random.Random(0)

    def scores(example):
        if "clues" not in example:
            return noise.normal(size=len(example["ids"]))
        assert example["slots"].max() < len(example["ids"]) <= 512
        ruled_out = example["clues"][:, :, 0] == 0
        return noise.normal(size=ruled_out.shape) - 1e4 * ruled_out

    def reader(name, reading):
        config = {"network": {"name": name, "units": "subwords"}, "reading": reading}
        config["kind"] = "word" if name == "fused_reader" else "sentence"
        config |= {"calibration": {}, "vocabulary": {"words": "乌鸦", "subwords": "飞来"}}
        runtime = SimpleNamespace(
            tokenizer=Tokenizer(tiny_encoder), run=lambda batch: [(scores(e),) for e in batch]
        )
        return open_reader(SimpleNamespace(config=config, name=name), runtime)

    readers = {
        "word": reader("fused_reader", {"window": 24, "outside": 8}),
        "sentence": reader("sentence_filler", {"before": 8, "after": 8}),
    }

    def text(most):
        return "".join(draw.choices(PARTS, k=draw.randrange(most)))

    answered = set()
    for _ in range(1500):
        options = [text(3) for _ in range(draw.choice([0, 0, 2, 4]))]
        kind = draw.choice(["choice" if options else "open", "cloze"])
        question = Question(
            "1", text(5), kind, draw.choice(["", "1"]), Passage(1, text(30)), options
        )
        if (name := route(question)) in readers:
            (answer,) = readers[name].answer([question])
            passage = question.passage.text
            assert 0 <= answer.confidence <= 1
            assert all(passage[each.start : each.end] == each.text for each in answer.evidence)
            assert options or all(word in passage for word in answer.answer.split("\n"))
            answered.add((name, bool(options)))
    assert len(answered) == 3
