"""Opening a question's picture in the computer's own viewer."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Picture
from gaokao_qa.files import replacing

# The suffix decides which program runs, so it never comes from the imported file.
_SUFFIXES = ("png", "jpeg", "gif", "bmp", "tiff", "webp", "wmf", "emf")


def open_picture(picture: Picture, folder: Path) -> None:
    suffix = next((name for name in _SUFFIXES if picture.media_type.endswith(name)), "png")
    path = folder / f"{hashlib.sha256(picture.data).hexdigest()[:12]}.{suffix}"
    if not path.exists():
        with replacing(path) as scratch:
            scratch.write_bytes(picture.data)
    try:
        launch(path)
    except OSError:
        raise GaokaoError("app.no_viewer", path=path) from None


def launch(path: Path) -> None:
    if sys.platform == "win32":
        os.startfile(path)
    else:
        opener, quiet = "open" if sys.platform == "darwin" else "xdg-open", subprocess.DEVNULL
        subprocess.Popen([opener, path], stdin=quiet, stdout=quiet, stderr=quiet)
