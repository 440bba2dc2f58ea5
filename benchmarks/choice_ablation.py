"""Short runs of equal budget that add the parts of DCMN+ one by one.

python benchmarks/choice_ablation.py DATA_FOLDER WORK_FOLDER
"""

import sys
from pathlib import Path

from ablation import ablate

BUDGET = {"layers": 6, "passes": "{ c3_mixed = 0.1, c3_dialogues = 0.3 }", "shared": 160}
VARIANTS = {
    "linear head": {"matching": "false", "interaction": "false", "selection": '"none"'},
    "plus matching": {"interaction": "false", "selection": '"none"'},
    "plus option interaction": {"selection": '"none"'},
    "plus selection": {},
}

if __name__ == "__main__":
    ablate("choice", BUDGET, VARIANTS, *map(Path, sys.argv[1:3]))
