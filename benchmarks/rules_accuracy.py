"""Decisions on Chinese conversations whose rule texts were written apart from the training data.

python benchmarks/rules_accuracy.py [FILE] [--weights DIR]
"""

import argparse
import json
from pathlib import Path

from gaokao_qa import Readers, read_paper
from gaokao_qa.readers.rules.measures import scored

CONVERSATIONS = Path(__file__).with_name("data") / "rules-zh.json"
GROUPS = {
    "every conversation": lambda record: True,
    "all-of rules": lambda record: record["logic"] == "all",
    "any-of rules": lambda record: record["logic"] == "any",
    "mixed rules": lambda record: record["logic"] == "mixed",
    "scenario only": lambda record: record["scenario_only"],
    "the rest": lambda record: not record["scenario_only"],
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, nargs="?", default=CONVERSATIONS)
    parser.add_argument("--weights", type=Path)
    args = parser.parse_args()
    records = json.loads(args.file.read_text(encoding="utf-8"))
    answers = list(Readers(args.weights).answer_paper(read_paper(args.file)))
    print(len({record["snippet"] for record in records}), "rule texts")
    for name, belongs in GROUPS.items():
        pairs = [
            (r["answer"], a.answer) for r, a in zip(records, answers, strict=True) if belongs(r)
        ]
        print(f"{name:20} {len(pairs):4}", scored(pairs))


if __name__ == "__main__":
    main()
