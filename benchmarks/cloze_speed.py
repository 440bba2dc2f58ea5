"""Time the word-cloze readers as whole processes, beside transformers.

python benchmarks/cloze_speed.py CMRC2017_FILE [--peer PYTHON] [--limit QUESTIONS]
"""

import argparse
import json
import re
import tempfile
from itertools import pairwise
from pathlib import Path

from timing import OURS, compare, show, timed

from gaokao_qa import read_paper


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--peer", help="a Python with torch and transformers")
    parser.add_argument("--limit", type=int)
    args = parser.parse_args()
    timed(*OURS, "prepare")

    with tempfile.TemporaryDirectory() as scratch:
        batch, passage, records = (Path(scratch, name) for name in ("batch", "passage", "records"))
        stories = re.findall(r"(?s).*?<qid_[^\n]*\n", args.file.read_text(encoding="utf-8"))
        batch.write_text("".join(stories[: args.limit]), encoding="utf-8")
        questions = read_paper(batch).questions
        passages = [question.passage for question in questions]

        for size in (1, 20, 200):
            text = "".join(each.text for each in passages[:size]).replace("XXXXX", "它")
            passage.write_text(text, encoding="utf-8")
            show(f"ask, {len(text):,} characters", *OURS, "ask", passage, questions[0].stem)

        runs = {"answer": [*OURS, "answer", batch]}
        if args.peer:
            rows = (
                {"text": p.text, "words": [p.text[a:b] for a, b in pairwise([0, *p.word_ends])]}
                for p in passages
            )
            records.write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
            runs["transformers"] = [args.peer, Path(__file__).with_name("cloze_peer.py"), records]
        compare(runs, len(questions))


if __name__ == "__main__":
    main()
