"""Short runs of equal budget on ShARC, each without one of the rules reader's three parts.

python benchmarks/rules_ablation.py DATA_FOLDER WORK_FOLDER
"""

import sys
from pathlib import Path

from ablation import ablate

from gaokao_qa import Readers, read_paper
from gaokao_qa.readers.rules.measures import measures

VARIANTS = {
    "all": {},
    "no-discern": {"discern": "false"},
    "no-memory": {"memory": "false"},
    "no-graph": {"graph": "false"},
}

if __name__ == "__main__":
    data, work = map(Path, sys.argv[1:3])
    ablate("rules_en", {}, VARIANTS, data, work)
    paper = read_paper(data / "rules" / "sharc-dev.json")
    for name in VARIANTS:
        print(name, "| dev", measures(paper, list(Readers(work / name).answer_paper(paper))))
