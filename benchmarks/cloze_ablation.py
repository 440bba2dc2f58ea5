"""Short runs of equal budget that switch the word-cloze reader's mechanisms on and off.

python benchmarks/cloze_ablation.py DATA_FOLDER WORK_FOLDER
"""

import sys
from itertools import product
from pathlib import Path

from ablation import ablate

BUDGET = {"frozen_layers": 10, "passes": "{ natural = 0.3 }"}
UNITS = {
    "encoder alone": {"units": '"words"', "hops": 0},
    "characters": {"units": '"characters"'},
    "subwords": {"units": '"subwords"', "subwords": 1000},
}
# The stories have fewer distinct words than the second figure.
SHORT_LISTS = {"yes": 3000, "no": 40_000}


VARIANTS = {
    f"{name}, short list: {listed}": {**settings, "short_list": size}
    for (name, settings), (listed, size) in product(UNITS.items(), SHORT_LISTS.items())
}

if __name__ == "__main__":
    ablate("fused", BUDGET, VARIANTS, *map(Path, sys.argv[1:3]))
