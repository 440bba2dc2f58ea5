"""Where everything that can be built again is kept."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    return Path(os.environ.get("GAOKAO_QA_CACHE") or user_cache_path("gaokao-qa", appauthor=False))
