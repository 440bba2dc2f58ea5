"""Time whole processes. Needs a Unix system."""

import os
import subprocess
import sys
import time

OURS = [sys.executable, "-m", "gaokao_qa"]


def timed(*command: object) -> tuple[float, float]:
    """Seconds, and peak memory in MB."""
    start = time.perf_counter()
    process = subprocess.Popen(
        list(map(str, command)), **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {command}")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def show(name: str, *command: object, repeats: int = 1) -> float:
    seconds, memory = sorted(timed(*command) for _ in range(repeats))[repeats // 2]
    print(f"{name:42} {seconds:7.2f} s {memory:6.0f} MB", flush=True)
    return seconds


def compare(runs: dict[str, list], questions: int) -> None:
    """Each command on the same questions; the first is the yardstick."""
    seconds = {name: show(f"{name}, {questions} questions", *run) for name, run in runs.items()}
    for name, own in seconds.items():
        ratio = own / next(iter(seconds.values()))
        print(f"{name:20} {questions / own:6.2f} questions a second, {ratio:5.2f} x the time")
