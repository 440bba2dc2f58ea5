"""Short runs of equal budget on ShARC, each without one of the rules reader's three parts.

python benchmarks/rules_ablation.py DATA_FOLDER WORK_FOLDER
"""

import sys
from pathlib import Path

from ablation import ablate

from gaokao_qa import Readers, read_paper
from gaokao_qa.readers.rules.measures import measures

BUDGET = {"layers": 3, "frozen_layers": 2, "passes": "{ sharc = 1, written = 3 }"}
VARIANTS = {
    "all": {},
    "no-discern": {"discern": "false"},
    "no-memory": {"memory": "false"},
    "no-graph": {"graph": "false"},
}

if __name__ == "__main__":
    data, work = map(Path, sys.argv[1:3])
    ablate("rules_en", BUDGET, VARIANTS, data, work, ["sharc", "written"])
    paper = read_paper(data / "rules" / "sharc-dev.json")
    for name in VARIANTS:
        print(name, "| dev", measures(paper, list(Readers(work / name).answer_paper(paper))))
