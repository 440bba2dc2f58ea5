"""A user at the app. They act only on what they see, so a slow machine only makes them wait."""

import asyncio
import os
import sys
import time
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from rich.cells import cell_len
from rich.color import Color
from textual import events

from gaokao_corpora.samples import sample_papers
from gaokao_qa.bank import Bank, importing, students
from gaokao_qa.formats import read_paper
from gaokao_tui.app import GaokaoApp
from gaokao_tui.reader_process import ReaderProcess
from gaokao_tui.widgets.message_line import MessageLine

HERE = Path(__file__).parent
PATIENCE_SECONDS = 60


class User:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def text(self):
        return "".join(strip.text.rstrip() + "\n" for strip in self.strips)

    @property
    def highlighted(self):
        colour = Color.parse(self.app.theme_variables["evidence-background"])
        parts = (part for strip in self.strips for part in strip if part.style)
        return [part.text for part in parts if part.style.bgcolor == colour]

    async def settles(self):
        """Until a key has bubbled as far as it goes, the next one could overtake it."""
        while True:
            await self.pilot.pause(0)
            screens = self.app.screen_stack[-1:]
            nodes = [node for screen in screens for node in screen.walk_children(with_self=True)]
            if not self.app.is_running or not any(n.message_queue_size for n in [self.app, *nodes]):
                return

    async def until(self, condition, wanted="the condition"):
        deadline = time.monotonic() + PATIENCE_SECONDS
        await self.pilot.pause(0)
        while not condition():
            assert time.monotonic() < deadline, f"waited for {wanted}, and saw\n{self.text}"
            await asyncio.sleep(0.02)
        await self.settles()

    async def sees(self, *texts):
        await self.until(lambda: all(text in self.text for text in texts), texts)

    async def sees_no(self, text):
        await self.until(lambda: text not in self.text, f"{text} to go")

    async def presses(self, *keys, sees=()):
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
            await self.settles()
        await self.sees(*([sees] if isinstance(sees, str) else sees))

    async def pastes(self, text):
        self.app.post_message(events.Paste(text))
        await self.pilot.pause(0)

    async def clicks(self, text, sees=(), times=1):
        """The lowest place where `text` stands."""
        await self.sees(text)
        y, line = [row for row in enumerate(self.text.split("\n")) if text in row[1]][-1]
        await self.pilot.click(offset=(cell_len(line[: line.rindex(text)]), y), times=times)
        await self.presses(sees=sees)

    def style_of(self, text):
        return next(part.style for strip in self.strips for part in strip if text in part.text)

    async def matches(self, name):
        """Wait for the screen to equal its snapshot. UPDATE_SNAPSHOTS=1 rewrites the snapshot."""
        path = HERE / "snapshots" / f"{name}.txt"
        if os.environ.get("UPDATE_SNAPSHOTS"):
            await asyncio.sleep(1.5)
            path.write_text(self.text, encoding="utf-8", newline="\n")
        expected = path.read_text(encoding="utf-8")
        await self.until(lambda: self.text == expected, f"\n{expected}")


@pytest.fixture
def bank(tmp_path):
    with Bank.open(tmp_path / "bank.db") as opened:
        yield opened


@pytest.fixture
def samples(bank):
    """The ids of the reading, history and cloze papers, in a bank that has a student."""
    students.add(bank, "学生甲")
    papers = [read_paper(path) for path in reversed(sample_papers())]
    return [importing.add_paper(bank, paper).paper_id for paper in papers][::-1]


@pytest.fixture
def readers(bank):
    process = ReaderProcess("zh", bank.path, [sys.executable, str(HERE / "fake_readers.py")])
    yield process
    process.stop()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Where the file picker opens."""
    path = tmp_path / "文件"
    path.mkdir()
    monkeypatch.chdir(path)
    return path


@pytest.fixture
def open_app(bank, readers, folder, monkeypatch):
    monkeypatch.setattr(MessageLine, "SECONDS", 600)

    @asynccontextmanager
    async def opened(size=(80, 24)):
        async with GaokaoApp(bank, readers).run_test(size=size) as pilot:
            user = User(pilot)
            await user.sees("Ctrl+Q")
            yield user

    return opened
