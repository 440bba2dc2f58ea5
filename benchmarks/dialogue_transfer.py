"""Train only the first stage, which leaves CrossWOZ out, and measure it on CrossWOZ.

python benchmarks/dialogue_transfer.py DATA_FOLDER WORK_FOLDER
"""

import sys
from pathlib import Path

from ablation import ablate

if __name__ == "__main__":
    # Read as that stage was trained.
    reading = {"echo": 0, "context": 128, "reply": 40}
    ablate("dialogue", reading, {"without CrossWOZ": {}}, *map(Path, sys.argv[1:3]))
