"""The cache of exported readers. Each is built once, atomically, and keyed by its weights."""

import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from gaokao_models.cache import cache_folder
from gaokao_models.errors import ModelError
from gaokao_models.trained import Trained

MODEL, PROBE, FAILURE = "model.onnx", "probe.onnx", "failure.json"
# Raise this when the same weights would export differently.
_EXPORT_VERSION = 2
_POLL_SECONDS = 0.2
_EXPORT_BYTES = 3 * 2**30

# Called with "waiting", "downloading" or "exporting" again and again; it may raise to cancel.
Progress = Callable[[str], None]


def prepared_folder(trained: Trained) -> Path:
    return cache_folder() / f"{trained.config['reader']}-{trained.digest}-v{_EXPORT_VERSION}"


def prepare(trained: Trained, encoder: Path | None, progress: Progress) -> Path:
    folder = prepared_folder(trained)
    if folder.is_dir():
        return folder
    from filelock import FileLock, Timeout

    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder.with_name(f"{folder.name}.lock"))
        while not lock.is_locked:
            try:
                lock.acquire(timeout=_POLL_SECONDS)
            except Timeout:
                progress("waiting")
        try:
            if not folder.is_dir():
                _build(trained, encoder, folder, progress)
        finally:
            lock.release()
    except OSError as error:
        values: dict[str, object] = {"folder": folder.parent, "cause": error.strerror}
        raise ModelError("cache_unwritable", values) from None
    return folder


def prepare_all(readers: Sequence[Trained], encoder: Path | None, progress: Progress) -> None:
    """Two at a time where memory allows, as an export uses one core."""
    import psutil

    from gaokao_models.hub import matching_encoder

    missing = [trained for trained in readers if not prepared_folder(trained).is_dir()]
    # One download, or one failure, for all that share an encoder.
    for trained in {each.config["encoder"]: each for each in missing}.values():
        matching_encoder(trained, encoder, lambda: progress("downloading"))
    room_for_two = psutil.virtual_memory().available > 2 * _EXPORT_BYTES
    with ThreadPoolExecutor(2 if room_for_two else 1) as pool:
        list(pool.map(lambda trained: prepare(trained, encoder, progress), missing))


def _build(trained: Trained, encoder: Path | None, folder: Path, progress: Progress) -> None:
    from gaokao_models.hub import matching_encoder

    source = matching_encoder(trained, encoder, lambda: progress("downloading"))
    prefix = f"{folder.name}.partial-"
    for abandoned in folder.parent.glob(f"{prefix}*"):
        shutil.rmtree(abandoned, ignore_errors=True)
    scratch = Path(tempfile.mkdtemp(prefix=prefix, dir=folder.parent))
    try:
        run_export(trained, source, scratch, progress)
        scratch.rename(folder)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def run_export(
    trained: Trained, encoder: Path, folder: Path, progress: Progress, precision: str = "int8"
) -> None:
    """In a process of its own: Paddle is slow to import, noisy, and keeps its memory."""
    arguments = [trained.folder.resolve(), encoder.resolve(), precision]
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(
            [sys.executable, "-m", "gaokao_models.export", *map(str, arguments)],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
        try:
            while process.poll() is None:
                progress("exporting")
                with suppress(subprocess.TimeoutExpired):
                    process.wait(_POLL_SECONDS)
        finally:
            process.kill()
            process.wait()
        if (folder / FAILURE).exists():
            raise ModelError(*json.loads((folder / FAILURE).read_bytes()))
        if process.returncode:
            log.seek(0)
            lines = log.read().decode("utf-8", "replace").strip().splitlines()
            raise ModelError("export_failed", {"cause": lines[-1] if lines else process.returncode})
