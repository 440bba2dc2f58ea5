"""Opening the zip archives that Office files are, and refusing what cannot be read."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from gaokao_qa.errors import GaokaoError

MAX_UNPACKED_MB = 300
MAX_XML_MB = 100
MAX_MEMBERS = 20_000


@contextmanager
def open_archive(data: bytes, name: str) -> Iterator[zipfile.ZipFile]:
    """The archive in `data`. Damage that shows while it is read becomes a message."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check(archive.infolist(), name)
            yield archive
    # XML parsers raise kinds of SyntaxError, and a missing member is a KeyError.
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        SyntaxError,
        LookupError,
        ValueError,
    ) as error:
        raise GaokaoError("import.damaged", path=name) from error
    except NotImplementedError as error:
        raise GaokaoError("import.unsupported", path=name) from error


class TextBudget:
    """Holds the documents embedded in another, however many, to one limit together."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._left = MAX_XML_MB * 2**20

    def spend(self, data: bytes) -> None:
        self._left -= len(data)
        if data.startswith(b"PK"):
            with open_archive(data, self._name) as archive:
                self._left -= sum(each.file_size for each in archive.infolist())
        if self._left < 0:
            raise _too_large(self._name)


def _too_large(name: str) -> GaokaoError:
    limits = {"size": MAX_UNPACKED_MB, "xml": MAX_XML_MB, "members": MAX_MEMBERS}
    return GaokaoError("import.archive_too_large", path=name, **limits)


def _check(members: list[zipfile.ZipInfo], name: str) -> None:
    # zipfile never inflates a member past its declared size, so these sums can be trusted.
    xml = sum(each.file_size for each in members if each.filename.endswith(".xml"))
    if (
        len(members) > MAX_MEMBERS
        or xml > MAX_XML_MB * 2**20
        or sum(each.file_size for each in members) > MAX_UNPACKED_MB * 2**20
    ):
        raise _too_large(name)
    if any(each.flag_bits & 1 for each in members):
        raise GaokaoError("import.encrypted", path=name)
