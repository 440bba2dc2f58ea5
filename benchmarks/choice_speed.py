"""Time the choice reader as whole processes, beside transformers, and reorder its options.

python benchmarks/choice_speed.py C3_FILE... [--paper FILE] [--peer PYTHON] [--every N]
"""

import argparse
import json
import random
import tempfile
from dataclasses import replace
from pathlib import Path

from timing import OURS, show

from gaokao_qa import Readers, read_paper

# The peer gets this share of the passages, being so much slower.
PEER_EVERY = 8


def chosen_texts(readers: Readers, paper) -> list[str]:
    pairs = zip(paper.questions, readers.answer_paper(paper), strict=True)
    return [q.options[ord(a.answer[0]) - ord("A")] if a.answer else "" for q, a in pairs]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--paper", type=Path)
    parser.add_argument("--peer", help="a Python with torch and transformers")
    parser.add_argument("--every", type=int, default=10, help="take every Nth passage")
    args = parser.parse_args()
    documents = [each for file in args.files for each in json.loads(file.read_bytes())]

    with tempfile.TemporaryDirectory() as scratch:
        batch = Path(scratch, "c3.json")

        def rate(name: str, every: int, *command: object) -> float:
            batch.write_text(json.dumps(documents[::every]), encoding="utf-8")
            count = sum(len(each[1]) for each in documents[::every])
            speed = count / show(f"{name}, {count} questions", *command, batch)
            print(f"{name}: {speed:.2f} questions a second")
            return speed

        ours = rate("answer", args.every, *OURS, "answer")
        paper = read_paper(batch)
        if args.peer:
            peer = args.peer, Path(__file__).with_name("choice_peer.py")
            print(
                f"{ours / rate('transformers', args.every * PEER_EVERY, *peer):.1f} times the peer"
            )
    if args.paper:
        show("answer, a whole paper", *OURS, "answer", args.paper)

    draw, readers = random.Random(0), Readers()
    shuffled = [replace(q, options=draw.sample(q.options, len(q.options))) for q in paper.questions]
    before, after = (chosen_texts(readers, p) for p in (paper, replace(paper, questions=shuffled)))
    print(f"reordering changed {sum(map(str.__ne__, before, after))} of {len(before)} answers")


if __name__ == "__main__":
    main()
