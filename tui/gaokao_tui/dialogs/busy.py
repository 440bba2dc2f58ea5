"""Work in a thread, with a dialog that shows its progress if it is not over at once."""

import asyncio
from collections.abc import Callable
from itertools import cycle
from typing import Any, TypeVar

from textual.app import App, ComposeResult
from textual.widgets import Static

from gaokao_qa.messages import say
from gaokao_tui.dialogs.base import Dialog
from gaokao_tui.flows import Cancelled
from gaokao_tui.typeset import Block, Prose
from gaokao_tui.widgets.controls import Push
from gaokao_tui.widgets.meters import bar

Result = TypeVar("Result")


class Job:
    """The thread's side. Reporting progress is also where a cancelled job stops."""

    def __init__(self, stage: str, stop: Callable[[], None] | None = None) -> None:
        self.stage = stage
        # How long it may run before the dialog is shown, in seconds.
        self.patience = 0.25
        self.done = self.total = 0
        self.cancelled = False
        self._first_stage, self._stop = stage, stop

    def report(self, stage: str) -> None:
        if self.cancelled:
            raise Cancelled
        self.stage = stage

    def count(self, done: int, total: int) -> None:
        self.report(self._first_stage)
        self.done, self.total = done, total

    def cancel(self) -> None:
        self.cancelled, self.stage = True, say("app.cancelling")
        if self._stop:
            self._stop()


class Busy(Dialog[None]):
    def __init__(self, job: Job, cancellable: bool) -> None:
        super().__init__(say("app.please_wait"))
        self._job, self._cancellable = job, cancellable
        self._spinner = cycle("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏")
        self._status = Static()

    def body(self) -> ComposeResult:
        yield self._status

    def buttons(self) -> list[Push]:
        return [self.cancel_button()] if self._cancellable else []

    def on_mount(self) -> None:
        self._tick()
        self.set_interval(0.12, self._tick)

    def _tick(self) -> None:
        job = self._job
        blocks = [Block(job.stage, label=f"{next(self._spinner)} ", label_style="$text-primary")]
        if job.total:
            meter = f"{bar(job.done / job.total, 36)} {job.done}/{job.total}"
            blocks.append(Block(meter, "$text-primary", label="  "))
        self._status.update(Prose(*blocks))

    def action_cancel(self) -> None:
        if self._cancellable:
            self._job.cancel()


async def in_thread(
    app: App[Any], job: Job, work: Callable[[], Result], cancellable: bool = False
) -> Result:
    """The result of `work`. Raises Cancelled if the user stopped it."""
    task = asyncio.ensure_future(asyncio.to_thread(work))
    try:
        await asyncio.wait([task], timeout=job.patience)
        if not task.done():
            dialog = Busy(job, cancellable)
            await app.push_screen(dialog)
            await asyncio.wait([task])
            while not dialog.is_active:
                await asyncio.sleep(0.05)
            await dialog.dismiss()
    except asyncio.CancelledError:
        job.cancel()
        task.cancel()
        raise
    if job.cancelled and task.exception():
        raise Cancelled
    return task.result()
