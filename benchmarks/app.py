"""Time the app as a whole process in a pseudo-terminal of 160 x 50 (Linux and macOS).

Usage: python benchmarks/app.py

A time runs from starting the process, or from sending a key, until the terminal has received the
text that answers it. It is run with the sample papers, and with 100,000 questions.
"""

import os
import re
import select
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from bank import big_bank

from gaokao_corpora.samples import sample_papers
from gaokao_qa.bank import Bank, importing, students
from gaokao_qa.formats import read_paper

UP, DOWN, RIGHT, PAGE_DOWN = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[6~"
ENTER, BACKSPACE = "\r", "\x7f"
CONTROL_SEQUENCE = re.compile(r"\x1b\[[0-9;?<>$]*[a-zA-Z]")
HOME = "开始练习|继续上次"
# A quick typist's pause between keys.
PAUSE_SECONDS = 0.1


class Terminal:
    def __init__(self, bank: Path, times: dict[str, list[float]]) -> None:
        self.times = times
        self._ours, theirs = os.openpty()
        settings = {"TERM": "xterm-256color", "COLUMNS": "160", "LINES": "50"}
        started = time.perf_counter()
        self._app = subprocess.Popen(
            [sys.executable, "-m", "gaokao_qa", "--db", bank],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env=os.environ | settings,
        )
        os.close(theirs)
        self._wait("first screen", HOME, started)

    def press(self, key: str, name: str = "", answer: str = r"\S", rest: float = 0) -> str:
        """What the app drew in answer."""
        started = time.perf_counter()
        os.write(self._ours, key.encode())
        return self._wait(name, answer, started, rest)

    def _wait(self, name: str, answer: str, started: float, rest: float = 0) -> str:
        output = b""
        while not re.search(answer, _text(output)):
            if not select.select([self._ours], [], [], 20)[0]:
                raise SystemExit(f"The app never showed {answer}")
            output += os.read(self._ours, 1 << 20)
        self.times[name].append(time.perf_counter() - started)
        while select.select([self._ours], [], [], rest or PAUSE_SECONDS)[0]:
            output += os.read(self._ours, 1 << 20)
        return _text(output)

    def __enter__(self) -> "Terminal":
        return self

    def __exit__(self, *_: object) -> None:
        self._app.kill()
        self._app.wait()
        os.close(self._ours)


def _text(output: bytes) -> str:
    return CONTROL_SEQUENCE.sub("", output.decode(errors="ignore"))


def student(terminal: Terminal) -> None:
    for key in [DOWN] * 6 + [UP] * 5:
        terminal.press(key, "key: move in the menu", "练习|错题|复习|考试|背题|进度")
    terminal.press(ENTER, "open: practice settings", "按原卷顺序", rest=0.3)
    shown = terminal.press(ENTER, "open: practice", "1 / 20", rest=0.4)
    for number in range(2, 21):
        if "单选题" in shown:
            terminal.press(DOWN, "key: move among options", r"A\. ")
            terminal.press(ENTER, "key: answer, save and grade", "答对了|答错了")
        shown = terminal.press(RIGHT, "key: next question", f"{number} / 20")


def teacher(terminal: Terminal) -> None:
    for key in (RIGHT, DOWN, DOWN):
        terminal.press(key)
    terminal.press(ENTER, "open: search", r"\[ \]", rest=0.3)
    for length in range(1, 7):
        terminal.press("xinhai"[length - 1], "key: type a search", "xinhai"[:length], rest=0.25)
    terminal.press(BACKSPACE * 6, rest=0.3)
    terminal.press(ENTER)
    for key in [DOWN] * 12 + [PAGE_DOWN, UP] * 4:
        terminal.press(key, "key: move in the list, with preview", "第 .* 题 · ")
    terminal.press(ENTER, "open: editor", "所属材料", rest=0.3)
    for character in "壹贰叁肆伍陆":
        terminal.press(character, "key: type in the editor", character)


def measure(title: str, bank: Path) -> None:
    times: dict[str, list[float]] = defaultdict(list)
    for walk in (student, teacher, lambda _: None):
        with Terminal(bank, times) as terminal:
            walk(terminal)
    print(f"\n{title:40}{'median':>8}{'slowest':>9}  (ms)")
    for name, seconds in sorted(times.items()):
        if name:
            print(f"  {name:38}{1000 * median(seconds):8.0f}{1000 * max(seconds):9.0f}")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        with Bank.open(Path(folder, "samples.db")) as bank:
            students.add(bank, "学生甲")
            for path in sample_papers():
                importing.add_paper(bank, read_paper(path))
        measure("Sample papers", bank.path)
        measure("100,000 questions", shutil.copy(big_bank(), Path(folder, "big.db")))


if __name__ == "__main__":
    main()
