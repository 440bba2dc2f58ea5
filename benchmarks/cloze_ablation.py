"""Short runs of equal budget that switch the word-cloze reader's mechanisms on and off.

python benchmarks/cloze_ablation.py DATA_FOLDER WORK_FOLDER
"""

import os
import re
import sys
from itertools import product
from pathlib import Path

from gaokao_models.trainer.recipe import recipe_path
from gaokao_qa import train

BUDGET = {"frozen_layers": 10, "passes": "{ natural = 0.3 }"}
UNITS = {
    "encoder alone": {"units": '"words"', "hops": 0},
    "characters": {"units": '"characters"'},
    "subwords": {"units": '"subwords"', "subwords": 1000},
}
# The stories have fewer distinct words than the second figure.
SHORT_LISTS = {"yes": 3000, "no": 40_000}


def main(data: Path, work: Path) -> None:
    os.environ["GAOKAO_QA_CACHE"] = str(work / "cache")
    for (name, settings), (listed, size) in product(UNITS.items(), SHORT_LISTS.items()):
        text = recipe_path("fused").read_text(encoding="utf-8")
        for setting, value in {**BUDGET, **settings, "short_list": size}.items():
            text = re.sub(rf"(?m)^{setting} = .*", f"{setting} = {value}", text, count=1)
        folder = work / f"{name}-{listed}"
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "recipe.toml").write_text(text, encoding="utf-8")
        print(
            name,
            f"| short list: {listed} |",
            train(folder / "recipe.toml", folder, [data]),
            flush=True,
        )


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:3]))
