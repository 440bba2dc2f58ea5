"""The one error that users are shown."""

from collections.abc import Iterator
from contextlib import contextmanager

from gaokao_models.errors import ModelError
from gaokao_qa.messages import say


class GaokaoError(Exception):
    """A failure with a one-line cause, taken from the message catalogue."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(say(key, **values))
        self.key = key


@contextmanager
def model_errors() -> Iterator[None]:
    """Word the model package's failures, which carry only a key."""
    try:
        yield
    except ModelError as error:
        raise GaokaoError(f"models.{error.key}", **error.values) from None
