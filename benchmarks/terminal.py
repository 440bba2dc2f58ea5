"""The app as a whole process in a pseudo-terminal of 160 x 50 (Linux and macOS)."""

import os
import re
import select
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

import psutil

from gaokao_corpora.samples import sample_papers
from gaokao_qa.bank import Bank, importing, students
from gaokao_qa.formats import read_paper
from gaokao_tui.screens import MENUS

UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
PAGE_UP, PAGE_DOWN, END = "\x1b[5~", "\x1b[6~", "\x1b[F"
F1, F2, F3, F5 = "\x1bOP", "\x1bOQ", "\x1bOR", "\x1b[15~"
ENTER, BACKSPACE, ESCAPE, SAVE = "\r", "\x7f", "\x1b", "\x13"
HOME = "开始练习|继续上次"
_CONTROL_SEQUENCE = re.compile(r"\x1b\[[0-9;?<>$]*[a-zA-Z]")
# A quick typist's pause between keys, and a user's look at the first screen.
_PAUSE_SECONDS, _FIRST_LOOK_SECONDS = 0.1, 1.3
_PATIENCE_SECONDS = 120


class Terminal:
    """A time runs from starting the process, or sending a key, until the answer's text arrives."""

    def __init__(self, bank: Path, times: dict[str, list[float]]) -> None:
        self.times = times
        # Of the app and its children together, looked at whenever a step has ended.
        self.most_megabytes = 0.0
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
        self._wait("first screen", HOME, started, _FIRST_LOOK_SECONDS)

    def press(self, key: str, name: str = "", answer: str = "", rest: float = 0) -> str:
        """What the app drew in answer."""
        started = time.perf_counter()
        os.write(self._ours, key.encode())
        return self._wait(name, answer, started, rest)

    def paste(self, text: str, name: str = "", answer: str = "") -> None:
        self.press(f"\x1b[200~{text}\x1b[201~", name, answer, rest=0.3)

    def choose(self, entry: str, answer: str, name: str = "") -> str:
        """An entry of the home screen's menus."""
        ((column, menu),) = [pair for pair in enumerate(MENUS.values()) if entry in pair[1]]
        self.press(LEFT * len(MENUS))
        self.press(RIGHT * column)
        self.press(PAGE_UP + DOWN * list(menu).index(entry))
        return self.press(ENTER, name, answer, rest=0.3)

    def go_home(self) -> None:
        """Discarding whatever is unsaved."""
        shown = ""
        while not re.search(HOME, shown):
            shown = self.press(ESCAPE, answer=r"\w", rest=0.3)
            if "不保存" in shown:
                self.press(LEFT)
                shown = self.press(ENTER, answer=HOME, rest=0.3)

    def _weigh(self) -> None:
        app = psutil.Process(self._app.pid)
        with suppress(psutil.NoSuchProcess):
            used = sum(each.memory_info().rss for each in [app, *app.children(True)])
            self.most_megabytes = max(self.most_megabytes, used / 2**20)

    def _wait(self, name: str, answer: str, started: float, rest: float) -> str:
        output = b""
        while not re.search(answer, _text(output)):
            late = time.perf_counter() - started > _PATIENCE_SECONDS
            if late or not select.select([self._ours], [], [], _PATIENCE_SECONDS / 6)[0]:
                raise SystemExit(f"The app never showed {answer}, but: {_text(output)[-500:]}")
            output += os.read(self._ours, 1 << 20)
        self.times[name].append(time.perf_counter() - started)
        while select.select([self._ours], [], [], rest or _PAUSE_SECONDS)[0]:
            output += os.read(self._ours, 1 << 20)
        self._weigh()
        return _text(output)

    def __enter__(self) -> "Terminal":
        return self

    def __exit__(self, *_: object) -> None:
        self._app.kill()
        self._app.wait()
        os.close(self._ours)


def sample_bank(folder: Path) -> Path:
    with Bank.open(folder / "samples.db") as bank:
        students.add(bank, "学生甲")
        for path in sample_papers():
            importing.add_paper(bank, read_paper(path))
    return bank.path


def report(title: str, times: dict[str, list[float]]) -> None:
    print(f"\n{title:46}{'median':>8}{'slowest':>9}  (ms)")
    for name, seconds in sorted(times.items()):
        if name:
            print(f"  {name:44}{1000 * median(seconds):8.0f}{1000 * max(seconds):9.0f}")


def _text(output: bytes) -> str:
    return _CONTROL_SEQUENCE.sub("", output.decode(errors="ignore"))
