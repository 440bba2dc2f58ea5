"""Time the extractive reader as whole processes, beside transformers.

python benchmarks/span_speed.py CMRC_FILE [--peer PYTHON] [--limit QUESTIONS]
"""

import argparse
import json
import os
import tempfile
from pathlib import Path

from timing import OURS, compare, show, timed

from gaokao_qa import read_paper


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--peer", help="a Python with torch and transformers")
    parser.add_argument("--limit", type=int)
    args = parser.parse_args()
    paper = read_paper(args.file)
    questions = paper.questions[: args.limit]
    timed(*OURS, "prepare")

    with tempfile.TemporaryDirectory() as scratch:
        os.environ["GAOKAO_QA_CACHE"] = scratch
        show("prepare, after the download", *OURS, "prepare")
        show("--help", *OURS, "--help", repeats=5)

        passage, last = Path(scratch, "passage.txt"), paper.questions[-1]
        passage.write_text(last.passage.text, encoding="utf-8")
        show("ask", *OURS, "ask", passage, last.stem, repeats=5)
        others = "\n".join(each.text for each in paper.passages[:-1])
        for size in (10_000, 100_000):
            filler = (others * (size // len(others) + 1))[:size]
            passage.write_text(f"{filler}\n{last.passage.text}", encoding="utf-8")
            show(f"ask, {size:,} characters", *OURS, "ask", passage, last.stem)
            show("  reading all of it", *OURS, "ask", passage, last.stem, "--thorough")

        batch = Path(scratch, "batch.jsonl")
        records = ({"passage": q.passage.text, "question": q.stem} for q in questions)
        batch.write_text("\n".join(map(json.dumps, records)), encoding="utf-8")
        runs = {
            "answer": [*OURS, "answer", batch],
            "answer --thorough": [*OURS, "answer", batch, "--thorough"],
        }
        if args.peer:
            runs["transformers"] = [args.peer, Path(__file__).with_name("span_peer.py"), batch]
        compare(runs, len(questions))


if __name__ == "__main__":
    main()
