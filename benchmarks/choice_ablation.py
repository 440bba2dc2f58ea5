"""Short runs of equal budget that add the parts of DCMN+ one by one.

python benchmarks/choice_ablation.py DATA_FOLDER WORK_FOLDER
"""

import sys
from pathlib import Path

from ablation import ablate

BUDGET = {
    "frozen_layers": 8,
    "shared": 96,
    "batch_tokens": 700,
    "learning_rate": 1e-3,
    "final_rate": 0,
    "passes": "{ c3_mixed = 0.13, c3_dialogues = 0.17 }",
}
VARIANTS = {
    "linear head": {"matching": "false", "interaction": "false", "selection": '"none"'},
    "plus matching": {"interaction": "false", "selection": '"none"'},
    "plus option interaction": {"selection": '"none"'},
    "plus selection": {},
}

if __name__ == "__main__":
    ablate("choice", BUDGET, VARIANTS, *map(Path, sys.argv[1:3]), ["c3_mixed", "c3_dialogues"])
