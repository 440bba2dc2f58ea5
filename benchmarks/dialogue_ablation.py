"""Short runs of equal budget that add DUA, then each of SPIDER's objectives, to a linear head.

python benchmarks/dialogue_ablation.py DATA_FOLDER WORK_FOLDER
"""

import sys
from pathlib import Path

from ablation import ablate

BUDGET = {
    "frozen_layers": 9,
    "echo": 0,
    "batch_tokens": 640,
    "learning_rate": 1.2e-3,
    "final_rate": 0,
    "passes": "{ kdconv = 0.1 }",
    "options": "{ negatives = 3, own = 0.08, alike = 0.17, shuffle = 0.25, echo = 0 }",
    "order_loss": 0,
    "backbone_loss": 0,
}
VARIANTS = {
    "linear head": {"dua": "false"},
    "DUA": {},
    "DUA and order restoration": {"order_loss": 0.3},
    "DUA and backbone regularisation": {"backbone_loss": 0.1},
}

if __name__ == "__main__":
    ablate("dialogue", BUDGET, VARIANTS, *map(Path, sys.argv[1:3]), ["kdconv"])
