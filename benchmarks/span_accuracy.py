"""What `evaluate` does not show: declining once the answer is removed, and the speed-ups' cost.

python benchmarks/span_accuracy.py CMRC_FILE [--weights DIR] [--fp32]
"""

import argparse
import tempfile
from dataclasses import replace
from pathlib import Path

from gaokao_models.hub import find_encoder
from gaokao_models.prepared import run_export
from gaokao_models.runtime import Runtime
from gaokao_models.trained import SHIPPED, Trained
from gaokao_qa import Readers, read_paper, score
from gaokao_qa.readers.span.reader import SpanReader
from gaokao_qa.training.span_calibration import without_answer
from gaokao_qa.training.span_examples import answer_places


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--weights", type=Path, default=SHIPPED / "span")
    parser.add_argument("--fp32", action="store_true", help="also read every window in fp32")
    args = parser.parse_args()
    paper, readers = read_paper(args.file), Readers(args.weights)
    print("default path:", score(paper, list(readers.answer_paper(paper))), flush=True)

    removed = replace(
        paper, questions=[without_answer(q) for q in paper.questions if answer_places(q)]
    )
    declined = score(removed, list(readers.answer_paper(removed))).marked_unanswerable
    print(
        f"answer removed: {declined}% of {len(removed.questions)} marked unanswerable", flush=True
    )

    if args.fp32:
        trained = Trained.open(args.weights)
        with tempfile.TemporaryDirectory() as folder:
            encoder = find_encoder(trained.config["encoder"])
            run_export(trained, encoder, Path(folder), lambda stage: None, precision="fp32")
            reader = SpanReader(trained, Runtime(Path(folder)), thorough=True)
            print("fp32, every window:", score(paper, reader.answer(paper.questions)))


if __name__ == "__main__":
    main()
