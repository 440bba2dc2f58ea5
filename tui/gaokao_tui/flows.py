"""Actions that wait for dialogs or for work in a thread, written as plain coroutines."""

from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from textual.app import App
from textual.widget import Widget

from gaokao_qa.errors import GaokaoError
from gaokao_qa.messages import say
from gaokao_tui.dialogs.base import Dialog
from gaokao_tui.dialogs.simple import Notice

Result = TypeVar("Result")
Owner = TypeVar("Owner", bound=Widget)
Arguments = ParamSpec("Arguments")


class Cancelled(Exception):
    """The user has backed out. It ends the flow without a word."""


@contextmanager
def reporting(app: App[Any]) -> Iterator[None]:
    """Show a failure's cause and carry on."""
    try:
        yield
    except Cancelled:
        pass
    except Exception as error:
        app.push_screen(Notice(say("app.failed"), cause(error), error=True))


def cause(error: Exception) -> str:
    if isinstance(error, GaokaoError):
        return str(error)
    return say("app.unexpected", cause=f"{type(error).__name__}: {error}")


async def ask(app: App[Any], dialog: Dialog[Result]) -> Result:
    result = await app.push_screen_wait(dialog)
    if result is None:
        raise Cancelled
    return result


def start(owner: Widget, work: Callable[[], Awaitable[None]], group: str) -> None:
    """Run `work` in a worker that reports failures, in place of the group's last one."""

    async def run() -> None:
        with reporting(owner.app):
            await work()

    owner.run_worker(run, group=group, exclusive=True)  # type: ignore[arg-type]


def flow(
    method: Callable[Concatenate[Owner, Arguments], Coroutine[Any, Any, None]],
) -> Callable[Concatenate[Owner, Arguments], None]:
    """Run a screen's method as a worker. While one is under way, the screen starts no other."""

    @wraps(method)
    def begin(owner: Owner, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        others = (worker for worker in owner.workers if worker.node is owner)
        if not any(worker.group == "flow" and not worker.is_finished for worker in others):
            start(owner, lambda: method(owner, *args, **kwargs), "flow")

    return begin
