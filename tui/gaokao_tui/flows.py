"""Actions that wait for dialogs or for work in a thread, written as plain coroutines."""

from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from textual.app import App
from textual.widget import Widget

from gaokao_qa.errors import GaokaoError
from gaokao_qa.messages import say
from gaokao_tui.dialogs.simple import Notice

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


def flow(
    method: Callable[Concatenate[Owner, Arguments], Coroutine[Any, Any, None]],
) -> Callable[Concatenate[Owner, Arguments], None]:
    """Run a screen's method in a worker that reports failures. A screen runs one at a time."""

    @wraps(method)
    def start(owner: Owner, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        async def run() -> None:
            with reporting(owner.app):
                await method(owner, *args, **kwargs)

        others = (worker for worker in owner.workers if worker.node is owner)
        if not any(worker.group == "flow" and not worker.is_finished for worker in others):
            owner.run_worker(run, group="flow")  # type: ignore[arg-type]

    return start
