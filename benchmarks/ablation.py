"""Short training runs of equal budget, each a shipped recipe with some settings changed."""

import os
import re
from collections.abc import Collection
from pathlib import Path

from gaokao_models.trainer.recipe import recipe_path
from gaokao_qa import train


def ablate(
    recipe: str,
    budget: dict,
    variants: dict[str, dict],
    data: Path,
    work: Path,
    sources: Collection[str] = (),
) -> None:
    """Values are TOML text. Only the first stage runs, from the bare encoder.

    Given `sources`, no other is read or measured on.
    """
    os.environ["GAOKAO_QA_CACHE"] = str(work / "cache")
    for name, settings in variants.items():
        text = recipe_path(recipe).read_text(encoding="utf-8")
        for later in re.findall(r"(?ms)^\[\[stages]].*?(?=^\[)", text)[1:]:
            text = text.replace(later, "")
        if sources:
            others = rf"(?ms)^\[sources\.(?!(?:{'|'.join(sources)})]).*?(?=^\[|\Z)"
            text = re.sub(others, "", text)
        for setting, value in {"start": '""', **budget, **settings}.items():
            text = re.sub(rf"(?m)^{setting} = .*", f"{setting} = {value}", text, count=1)
        folder = work / re.sub(r"\W+", "-", name)
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "recipe.toml").write_text(text, encoding="utf-8")
        print(name, "|", train(folder / "recipe.toml", folder, [data]), flush=True)
