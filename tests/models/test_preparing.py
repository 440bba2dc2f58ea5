import os
import shutil
import socket
import subprocess
import sys

import pytest
from safetensors.numpy import load_file, save_file

from gaokao_models.trained import SHIPPED
from gaokao_qa import GaokaoError, Readers

COMMAND = [sys.executable, "-m", "gaokao_qa", "--lang", "en", "prepare"]


@pytest.fixture
def empty_cache(weights, tmp_path, monkeypatch):
    monkeypatch.setenv("GAOKAO_QA_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def folders(cache):
    return [path for path in cache.iterdir() if path.is_dir()]


def test_two_processes_prepare_one_reader_and_damage_is_repaired(weights, empty_cache):
    both = [subprocess.Popen([*COMMAND, "--weights", weights]) for _ in range(2)]
    assert [process.wait() for process in both] == [0, 0]
    (folder,) = folders(empty_cache)
    (folder / "model.onnx").write_bytes(b"cut short")
    folder.with_name(f"{folder.name}.partial-abandoned").mkdir()
    assert Readers(weights).ask("江水", "什么？").answer
    assert folders(empty_cache) == [folder]


def test_cancelling_leaves_nothing_behind(weights, empty_cache):
    def cancel(message):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Readers(weights, progress=cancel).prepare()
    assert folders(empty_cache) == []


def test_a_silent_hub_is_given_up_on_with_the_ways_out(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        settings = {"HF_HOME": str(tmp_path), "GAOKAO_QA_CACHE": str(tmp_path)}
        settings |= {"HF_HUB_CACHE": str(tmp_path), "NO_PROXY": "127.0.0.1"}
        settings["HF_ENDPOINT"] = f"http://127.0.0.1:{silent.getsockname()[1]}"
        result = subprocess.run(COMMAND, env=os.environ | settings, capture_output=True, timeout=60)
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    assert b"HF_ENDPOINT" in line
    assert b"--encoder" in line


def test_adapters_refuse_another_encoder(tiny_encoder, empty_cache):
    with pytest.raises(GaokaoError, match="bert-base-chinese"):
        Readers(SHIPPED / "span", encoder=tiny_encoder).prepare()


def test_an_encoder_is_never_loaded_in_part(weights, tiny_encoder, empty_cache, tmp_path):
    partial = shutil.copytree(tiny_encoder, tmp_path / "partial")
    tensors = load_file(tiny_encoder / "model.safetensors")
    del tensors["bert.embeddings.LayerNorm.gamma"]
    save_file(tensors, partial / "model.safetensors")
    with pytest.raises(GaokaoError, match=r"embeddings\.layer_norm\.weight"):
        Readers(weights, encoder=partial).prepare()


def test_readers_are_carried_to_a_computer_with_no_encoder(cli, weights, tmp_path, monkeypatch):
    folder = tmp_path / "U 盘"
    assert cli("prepare", "--weights", weights, "--to", folder)[0] == 0
    monkeypatch.setenv("GAOKAO_QA_CACHE", str(tmp_path / "classroom"))
    monkeypatch.setenv("GAOKAO_QA_ENCODER", str(tmp_path / "nowhere"))
    model = next(folder.glob("*/model.onnx"))
    whole = model.read_bytes()
    model.write_bytes(whole[:1000])
    status, _, message = cli("prepare", "--weights", weights, "--from", folder)
    assert status == 1 and "prepare --to" in message
    model.write_bytes(whole)
    assert cli("prepare", "--weights", weights, "--from", folder)[0] == 0
    assert Readers(weights).ask("武昌起义爆发于1911年。", "武昌起义是哪一年爆发的？").answer
