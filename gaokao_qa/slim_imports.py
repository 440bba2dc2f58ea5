"""Import a library without the optional ones that it would load if it found them.

sqlite-utils and openpyxl load numpy only to learn its number types, which takes longer than
reading a paper does. jieba loads pkg_resources only to find its own files.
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
def without(*names: str) -> Iterator[None]:
    finder = _Unavailable(names)
    # New lists, since another thread may be walking the old one.
    sys.meta_path = [finder, *sys.meta_path]
    try:
        yield
    finally:
        sys.meta_path = [other for other in sys.meta_path if other is not finder]
