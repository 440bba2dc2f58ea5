"""The user's folders and files, as the file picker lists them."""

import os
import re
import sys
from collections.abc import Collection
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

import platformdirs

from gaokao_qa.errors import GaokaoError
from gaokao_qa.messages import say


class Listed(NamedTuple):
    path: Path
    is_folder: bool


def places() -> list[tuple[str, Path]]:
    found = [
        (say("app_files.desktop"), platformdirs.user_desktop_path()),
        (say("app_files.documents"), platformdirs.user_documents_path()),
        (say("app_files.downloads"), platformdirs.user_downloads_path()),
        (say("app_files.home"), Path.home()),
        (say("app_files.current"), Path.cwd()),
    ]
    if sys.platform == "win32":
        found += [(f"{drive}:", Path(f"{drive}:\\")) for drive in ascii_uppercase[2:]]
    return [(name, path) for name, path in found if is_folder(path)]


def is_folder(path: Path) -> bool:
    # Unlike Path.is_dir, this never raises, whatever was typed.
    return os.path.isdir(path)  # noqa: PTH112


def exists(path: Path) -> bool:
    return os.path.exists(path)  # noqa: PTH110


def listing(folder: Path, suffixes: Collection[str]) -> list[Listed]:
    """Folders first, numbers in names in numeric order, without hidden and Office lock files."""
    try:
        paths = [path for path in folder.iterdir() if not path.name.startswith((".", "~$", "$"))]
    except OSError as error:
        raise GaokaoError("files.unreadable", path=folder, cause=error.strerror) from None
    listed = (Listed(path, is_folder(path)) for path in paths)
    wanted = [entry for entry in listed if entry.is_folder or entry.path.suffix.lower() in suffixes]
    return sorted(wanted, key=lambda entry: (not entry.is_folder, _natural(entry.path.name)))


def files_at(path: Path, suffixes: Collection[str]) -> list[Path]:
    """The file itself, or those directly in the folder."""
    if not is_folder(path):
        return [path]
    files = [entry.path for entry in listing(path, suffixes) if not entry.is_folder]
    if not files:
        raise GaokaoError("app_files.none_in_folder", path=path)
    return files


def typed_path(text: str, folder: Path) -> Path:
    """A path as typed, or as a terminal pastes it when a file is dropped on its window."""
    text = text.strip().removeprefix("& ").strip("\"'“”")
    path = folder / os.path.expanduser(text)  # noqa: PTH111
    unescaped = folder / re.sub(r"\\(\W)", r"\1", text)
    return unescaped if not exists(path) and exists(unescaped) else path


def _natural(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), name.casefold())


def dropped_path(pasted: str) -> Path | None:
    """A file dropped on the window arrives as its path."""
    return path if pasted.strip() and exists(path := typed_path(pasted, Path.cwd())) else None
