"""Reading users' files, and writing files whole or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gaokao_models import atomic
from gaokao_qa.errors import GaokaoError

MAX_FILE_MB = 100


def read_bytes(path: Path) -> bytes:
    if path.is_dir():
        raise GaokaoError("files.folder", path=path)
    try:
        if path.stat().st_size > MAX_FILE_MB * 2**20:
            raise GaokaoError("files.too_large", path=path, limit=MAX_FILE_MB)
        return path.read_bytes()
    except FileNotFoundError:
        raise GaokaoError("files.missing", path=path) from None
    except OSError as error:
        raise GaokaoError("files.unreadable", path=path, cause=error.strerror) from None


def decode(data: bytes, name: str) -> str:
    """The text of a file, with its line ends as they are."""
    from charset_normalizer import from_bytes

    # Unrestricted, it takes short GBK files for Korean. The threshold admits symbol-heavy text.
    match = from_bytes(data, cp_isolation=["utf_8", "gb18030", "utf_16"], threshold=100).best()
    if match is None:
        raise GaokaoError("files.not_text", path=name)
    return str(match)


def read_text(path: Path) -> str:
    return decode(read_bytes(path), str(path))


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` only if the block succeeds."""
    with writing(path), atomic.replacing(path) as scratch:
        yield scratch


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Report a failure of the system in the block as a failure to write `path`."""
    try:
        yield
    except OSError as error:
        raise GaokaoError("files.unwritable", path=path, cause=error.strerror) from None
