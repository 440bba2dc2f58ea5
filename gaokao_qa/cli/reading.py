"""What the commands that use readers share: their options, and progress on standard error."""

import argparse
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from gaokao_qa.messages import say
from gaokao_qa.readers.catalogue import WORD_READERS

if TYPE_CHECKING:
    from gaokao_qa.exam import Answer
    from gaokao_qa.readers import Readers

_SHORT_BATCH = 48


class Announcer:
    """Prints a message unless it is the one just printed."""

    def __init__(self) -> None:
        self._last = ""

    def __call__(self, message: str) -> None:
        if message != self._last:
            print(message, file=sys.stderr, flush=True)
        self._last = message


def add_encoder_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--encoder", type=Path, metavar="DIR", help=say("cli.encoder"))


def add_reader_options(parser: argparse.ArgumentParser, *, answers: bool = True) -> None:
    parser.add_argument("--weights", type=Path, metavar="DIR", help=say("cli.weights"))
    add_encoder_option(parser)
    parser.set_defaults(thorough=False, reader=WORD_READERS[0])
    if answers:
        parser.add_argument(
            "--reader", choices=WORD_READERS, default=WORD_READERS[0], help=say("cli.reader")
        )
        parser.add_argument("--thorough", action="store_true", help=say("cli.thorough"))


def readers_for(args: argparse.Namespace) -> "Readers":
    from gaokao_qa.readers import Readers

    return Readers(
        args.weights,
        reader=args.reader,
        encoder=args.encoder,
        thorough=args.thorough,
        db=args.db,
        progress=Announcer(),
    )


def watched(answers: Iterator["Answer"], done: int, total: int) -> Iterable["Answer"]:
    """A bar once the batch proves long, and each broken record as it comes."""
    from tqdm import tqdm

    if done:
        print(say("cli.resuming", done=done, total=total), file=sys.stderr)
    interval = 0.5 if sys.stderr.isatty() else 10
    short = total <= _SHORT_BATCH
    with tqdm(
        total=total, initial=done, delay=1, mininterval=interval, smoothing=0, disable=short
    ) as bar:
        for answer in answers:
            if answer.error:
                bar.write(answer.error, file=sys.stderr)
            yield answer
            bar.update()
