"""sqlite-utils, imported without pandas and numpy.

It imports both if they are installed, only to learn their column types, and they take longer
to load than a paper takes to import.
"""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager


class _Unavailable:
    """Makes modules look absent to the thread that created it, and to no other."""

    def __init__(self, names: tuple[str, ...]) -> None:
        self._names = names
        self._thread = threading.get_ident()

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name in self._names and threading.get_ident() == self._thread:
            raise ModuleNotFoundError(name=name)


@contextmanager
def _without(*names: str) -> Iterator[None]:
    finder = _Unavailable(names)
    # New lists, since another thread may be walking the old one.
    sys.meta_path = [finder, *sys.meta_path]
    try:
        yield
    finally:
        sys.meta_path = [other for other in sys.meta_path if other is not finder]


with _without("pandas", "numpy"):
    from sqlite_utils import Database, Migrations

__all__ = ["Database", "Migrations"]
