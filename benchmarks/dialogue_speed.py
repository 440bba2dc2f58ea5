"""Time the dialogue reader on groups of candidates and on stock replies, beside transformers.

python benchmarks/dialogue_speed.py DATA_FOLDER [--peer PYTHON] [--groups N]
"""

import argparse
import json
import resource
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

from gaokao_qa import Question, Readers, read_paper
from gaokao_qa.readers.dialogue.ranking import rank
from gaokao_qa.readers.dialogue.stock import Stock

STOCK, PEER_GROUPS, ASKED = 10_000, 8, 30


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--peer", help="a Python with torch and transformers")
    parser.add_argument("--groups", type=int, default=150)
    args = parser.parse_args()
    questions = _spread(read_paper(args.data / "dialogue/kdconv-dev.tsv").questions, args.groups)
    readers = Readers()
    list(readers.answer(questions[:2]))

    start = time.perf_counter()
    list(readers.answer(questions))
    rate = len(questions) / (time.perf_counter() - start)
    print(f"{rate:.1f} groups a second")

    with tempfile.TemporaryDirectory() as scratch:
        _time_stock(readers, _spread(questions, ASKED), args.data, Path(scratch, "stock.txt"))
        print(f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB at most")
        if args.peer:
            path, some = Path(scratch, "groups.json"), _spread(questions, PEER_GROUPS)
            groups = [([turn.text for turn in q.turns], q.options) for q in some]
            path.write_text(json.dumps(groups), encoding="utf-8")
            command = [args.peer, Path(__file__).with_name("dialogue_peer.py"), path]
            theirs = float(subprocess.run(command, capture_output=True, check=True).stdout)
            print(f"transformers: {theirs:.2f} groups a second, {rate / theirs:.1f} x the time")


def _spread(questions: list[Question], count: int) -> list[Question]:
    return questions[:: max(1, len(questions) // count)][:count]


def _time_stock(readers: Readers, questions: list[Question], data: Path, path: Path) -> None:
    """The stock is turns of the training dialogues, so that many look like each conversation."""
    texts = [
        text
        for name in ("kdconv", "duconv")
        for line in (data / f"dialogue/{name}.jsonl").read_text(encoding="utf-8").splitlines()
        for text in json.loads(line)["turns"]
    ]
    path.write_text("\n".join(list(dict.fromkeys(texts))[:STOCK]), encoding="utf-8")
    start = time.perf_counter()
    count = len(Stock.open(path).replies)
    print(f"{time.perf_counter() - start:.2f} s to read and index {count:,} stock replies")
    times = []
    for question in questions:
        start = time.perf_counter()
        rank(readers, question.turns, path)
        times.append(1000 * (time.perf_counter() - start))
    print(f"{median(times):.0f} ms a conversation against them, {max(times):.0f} at most")


if __name__ == "__main__":
    main()
