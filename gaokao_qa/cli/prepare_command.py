import argparse
import sys

from gaokao_qa.cli.reading import add_reader_options, readers_for
from gaokao_qa.messages import say


def configure(parser: argparse.ArgumentParser) -> None:
    add_reader_options(parser, answers=False)


def run(args: argparse.Namespace) -> None:
    readers_for(args).prepare()
    print(say("cli_prepare.ready"), file=sys.stderr)
