"""Time `generate` with a loaded reader, on a model-written passage and on one ten times as long."""

import sys
import time
from pathlib import Path

from gaokao_qa import Passage, Readers
from gaokao_qa.exercises.levels import Settings
from gaokao_qa.exercises.making import generate

FOLDER = Path(__file__).parents[1] / "tests" / "exercises"


def main() -> None:
    readers = Readers(*sys.argv[1:2])
    text = "".join(path.read_text(encoding="utf-8") for path in sorted(FOLDER.glob("*.txt")))
    generate(Passage(1, text), readers, Settings(blanks=1))
    for passage in (text, text * 10):
        started = time.perf_counter()
        exercise = generate(Passage(1, passage), readers, Settings(blanks=10))
        seconds = time.perf_counter() - started
        print(f"{len(passage)} characters, {len(exercise.gaps)} blanks: {seconds:.1f} s")


if __name__ == "__main__":
    main()
