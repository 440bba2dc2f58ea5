"""Copy prepared readers between the cache and a folder, for computers with no network."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from gaokao_models.cache import cache_folder
from gaokao_models.errors import ModelError
from gaokao_models.prepared import MODEL, prepared_folder
from gaokao_models.runtime import Runtime
from gaokao_models.trained import Trained


def carry_out(readers: Sequence[Trained], folder: Path) -> None:
    _copy(readers, cache_folder(), folder)


def carry_in(readers: Sequence[Trained], folder: Path) -> None:
    for trained in readers:
        name = prepared_folder(trained).name
        if not (folder / name / MODEL).is_file():
            raise ModelError("not_carried", {"folder": folder, "name": name})
    _copy(readers, folder, cache_folder())


def _copy(readers: Sequence[Trained], source: Path, target: Path) -> None:
    """A reader takes its name only once it is whole and loads."""
    for name in (prepared_folder(trained).name for trained in readers):
        if (target / name).is_dir():
            continue
        scratch = target / f"{name}.partial-copy"
        try:
            scratch.mkdir(parents=True, exist_ok=True)
            for file in (source / name).iterdir():
                shutil.copyfile(file, scratch / file.name)
            try:
                Runtime(scratch)
            except ModelError:
                raise ModelError("not_carried", {"folder": source, "name": name}) from None
            scratch.rename(target / name)
        except OSError as error:
            raise ModelError("copy_failed", {"folder": target, "cause": error.strerror}) from None
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
