"""Short runs of equal budget on ShARC, each without one of the rules reader's three parts.

python benchmarks/rules_ablation.py DATA_FOLDER WORK_FOLDER
"""

import sys
from functools import cache
from pathlib import Path

from ablation import ablate

from gaokao_qa import Readers, read_paper
from gaokao_qa.readers.rules.measures import measures

BUDGET = {"layers": 3, "frozen_layers": 2, "final_rate": 0, "passes": "{ sharc = 2 }"}
VARIANTS = {
    "all": {},
    "no-discern": {"discern": "false"},
    "no-memory": {"memory": "false"},
    "no-graph": {"graph": "false"},
}

if __name__ == "__main__":
    data, work = map(Path, sys.argv[1:3])
    ablate("rules_en", BUDGET, VARIANTS, data, work, ["sharc"])
    paper = read_paper(data / "rules" / "sharc-dev.json")
    cut = cache(Readers().reader("rules_en").cut)
    for name in VARIANTS:
        readers = Readers(work / name)
        # These runs do not learn to find conditions, so all read the same ones.
        readers.reader("rules_en").cut = cut
        print(name, "| dev", measures(paper, list(readers.answer_paper(paper))))
