"""Worker processes that compute gradients.

Paddle's speed settings must precede a process's start, and its element-wise operations use one
core, so two processes with a batch each are quicker than one with two threads.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from gaokao_models.batches import Example
from gaokao_models.cpu import paddle_environment
from gaokao_models.errors import ModelError
from gaokao_models.trained import Tensors


class Setup(NamedTuple):
    network: dict[str, Any]
    encoder: Path
    device: str
    threads: int
    seed: int


_replica: Any = None


@contextmanager
def paddle_workers(count: int, threads: int) -> Iterator[ProcessPoolExecutor]:
    added = {k: v for k, v in paddle_environment(threads).items() if k not in os.environ}
    os.environ.update(added)
    try:
        with ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start) as pool:
            yield pool
    except BrokenProcessPool:
        raise ModelError("worker_died") from None
    finally:
        for name in added:
            del os.environ[name]


def _start() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def initial_tensors(setup: Setup) -> Tensors:
    return _replica_for(setup).tensors()


def gradients(setup: Setup, tensors: Tensors, batch: Example) -> tuple[float, Tensors]:
    return _replica_for(setup).gradients(tensors, batch)


def _replica_for(setup: Setup) -> Any:
    global _replica
    if _replica is None:
        from gaokao_models.trainer.replica import Replica

        _replica = Replica(*setup)
    return _replica
