import json
import string
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import save_file

from gaokao_qa.cli.main import main
from gaokao_qa.messages import set_language

SAMPLE = Path(__file__).parents[1] / "examples" / "sample.json"


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GAOKAO_QA_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(autouse=True)
def _isolated(tmp_path, monkeypatch):
    monkeypatch.setenv("GAOKAO_QA_DB", str(tmp_path / "bank.db"))
    monkeypatch.delenv("GAOKAO_QA_ENCODER", raising=False)
    set_language("zh")


@pytest.fixture(scope="session")
def sample():
    return SAMPLE


@pytest.fixture
def cli(capsys):
    """Run a command; give its exit status, standard output and standard error."""

    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """A two-layer BERT with random weights, saved the way the hub's checkpoint is."""
    folder, width = tmp_path_factory.mktemp("编码器 folder"), 32
    examples = "".join(path.read_text(encoding="utf-8") for path in SAMPLE.parent.iterdir())
    letters = sorted({*examples, *string.printable} - {*string.whitespace})
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters]
    vocabulary += [f"##{letter}" for letter in string.ascii_lowercase + string.digits]
    (folder / "vocab.txt").write_text("\n".join(vocabulary) + "\n", encoding="utf-8")
    config = {
        "vocab_size": len(vocabulary),
        "hidden_size": width,
        "num_hidden_layers": 2,
        "num_attention_heads": 2,
        "intermediate_size": 2 * width,
        "max_position_embeddings": 512,
        "type_vocab_size": 2,
        "hidden_act": "gelu",
    }
    (folder / "config.json").write_text(json.dumps(config), encoding="utf-8")
    random, tensors = np.random.default_rng(0), {}
    for name, rows in {"word": len(vocabulary), "position": 512, "token_type": 2}.items():
        tensors[f"embeddings.{name}_embeddings.weight"] = random.normal(size=(rows, width))
    norms = ["embeddings"]
    for layer in ("encoder.layer.0", "encoder.layer.1"):
        norms += [f"{layer}.attention.output", f"{layer}.output"]
        shapes = {f"attention.self.{name}": (width, width) for name in ("query", "key", "value")}
        shapes["attention.output.dense"] = (width, width)
        shapes["intermediate.dense"] = (2 * width, width)
        shapes["output.dense"] = (width, 2 * width)
        for name, shape in shapes.items():
            tensors[f"{layer}.{name}.weight"] = random.normal(scale=0.1, size=shape)
            tensors[f"{layer}.{name}.bias"] = random.normal(scale=0.1, size=shape[0])
    norms.append("cls.predictions.transform")
    tensors["cls.predictions.transform.dense.weight"] = random.normal(
        scale=0.1, size=(width, width)
    )
    tensors["cls.predictions.transform.dense.bias"] = np.zeros(width)
    tensors["cls.predictions.bias"] = np.zeros(len(vocabulary))
    for name in norms:
        tensors[f"{name}.LayerNorm.gamma"] = np.ones(width)
        tensors[f"{name}.LayerNorm.beta"] = np.zeros(width)
    tensors = {f"bert.{name}": value.astype(np.float32) for name, value in tensors.items()}
    save_file(tensors, folder / "model.safetensors")
    return folder
