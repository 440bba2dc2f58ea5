import argparse
import sys
from pathlib import Path

from gaokao_qa.cli.reading import add_reader_options, readers_for
from gaokao_qa.messages import say


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--to", type=Path, metavar="DIR", help=say("cli_prepare.to"))
    parser.add_argument(
        "--from", dest="source", type=Path, metavar="DIR", help=say("cli_prepare.from")
    )
    add_reader_options(parser, answers=False)


def run(args: argparse.Namespace) -> None:
    readers_for(args).prepare(args.to, args.source)
    print(say("cli_prepare.ready"), file=sys.stderr)
    if args.to:
        print(say("cli_prepare.written", folder=args.to), file=sys.stderr)
