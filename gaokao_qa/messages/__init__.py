"""The message catalogue: `say("files.missing")` reads `missing` from files.toml."""

import tomllib
from functools import cache
from pathlib import Path

LANGUAGES = ("zh", "en")
_language = "zh"


def set_language(language: str) -> None:
    global _language
    _language = language


def say(key: str, /, **values: object) -> str:
    area, name = key.split(".", 1)
    return _catalogue(area)[name][_language].format(**values)


@cache
def _catalogue(area: str) -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name(f"{area}.toml").read_text(encoding="utf-8"))
