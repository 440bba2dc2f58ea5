"""Find the pretrained encoder: in a local folder, in the hub's cache, or by downloading it."""

import hashlib
import os
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from pathlib import Path
from typing import TypeVar

from safetensors import SafetensorError, safe_open

from gaokao_models.errors import ModelError
from gaokao_models.trained import SHIPPED, Trained

FILES = ("config.json", "vocab.txt", "model.safetensors")
PATIENCE_SECONDS = 6

Result = TypeVar("Result")
# Called again and again during a download; it may raise to cancel.
Tick = Callable[[], None]


def find_encoder(name: str, folder: Path | None = None, tick: Tick = lambda: None) -> Path:
    """`folder`, else GAOKAO_QA_ENCODER, stands in for the encoder `name` (a hub id or a path).

    It holds the encoder's files, or a folder of them for each encoder, named as on the hub.
    """
    local = folder or os.environ.get("GAOKAO_QA_ENCODER") or (name if Path(name).is_dir() else None)
    if not local:
        return _download(name, tick)
    if (own := Path(local, name.rsplit("/", 1)[-1])).is_dir() and not Path(name).is_dir():
        local = own
    for file in FILES:
        if not (Path(local) / file).is_file():
            raise ModelError("encoder_file_missing", {"folder": local, "file": file})
    return Path(local).resolve()


def encoder_digest(folder: Path) -> str:
    """Tells encoders apart however they were saved, since adapters fit only their own."""
    digest = hashlib.sha256((folder / "vocab.txt").read_bytes().replace(b"\r\n", b"\n"))
    try:
        with safe_open(folder / "model.safetensors", "np") as checkpoint:
            for name in sorted(checkpoint.keys()):
                if name.endswith("attention.self.query.weight"):
                    digest.update(checkpoint.get_tensor(name).tobytes())
    except (SafetensorError, TypeError):
        raise ModelError("encoder_damaged", {"path": folder / "model.safetensors"}) from None
    return digest.hexdigest()[:12]


def matching_encoder(trained: Trained, folder: Path | None, tick: Tick) -> Path:
    name = trained.config["encoder"]
    found = find_encoder(name, folder, tick)
    digest = encoder_digest(found)
    # A folder that holds just the Chinese encoder leaves the English one to the hub.
    if digest != trained.config["encoder_digest"] and digest in _shipped_digests():
        found = _download(name, tick)
        digest = encoder_digest(found)
    if digest != trained.config["encoder_digest"]:
        raise ModelError("encoder_differs", {"folder": found, "name": name})
    return found


def _shipped_digests() -> set[str]:
    return {Trained.open(folder).config["encoder_digest"] for folder in SHIPPED.iterdir()}


def _download(name: str, tick: Tick) -> Path:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    import huggingface_hub as hub

    def fetch() -> Path:
        # A broken-off download resumes, and the hub's client locks each file.
        paths = [hub.hf_hub_download(name, file, token=False) for file in FILES]
        return Path(paths[0]).parent

    try:
        cached = [hub.try_to_load_from_cache(name, file) for file in FILES]
        if all(isinstance(path, str) for path in cached):
            return Path(str(cached[0])).parent
        # A blocked hub drops packets, and the client would wait on each of its addresses in turn.
        url = hub.hf_hub_url(name, FILES[0])
        probe = _in_background(lambda: hub.get_hf_file_metadata(url, token=False))
        probe.result(PATIENCE_SECONDS)
    except Exception as error:
        raise _unreachable(name, hub.constants.ENDPOINT, error) from None
    download = _in_background(fetch)
    while not download.done():
        tick()
        wait([download], timeout=0.2)
    if failure := download.exception():
        raise _unreachable(name, hub.constants.ENDPOINT, failure)
    return download.result()


def _unreachable(name: str, endpoint: str, error: BaseException) -> ModelError:
    status = getattr(getattr(error, "response", None), "status_code", None)
    cause = f"HTTP {status}" if status else getattr(error, "strerror", None) or type(error).__name__
    return ModelError("hub_unreachable", {"name": name, "endpoint": endpoint, "cause": cause})


def _in_background(work: Callable[[], Result]) -> Future[Result]:
    """On a daemon thread, unlike an executor's, so that giving up does not delay the exit."""
    future: Future[Result] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future
