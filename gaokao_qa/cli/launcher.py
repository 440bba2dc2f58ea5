"""`gaokao-qa` with no command."""

import argparse


def run(args: argparse.Namespace) -> None:
    from gaokao_qa.cli.parser import build_parser

    build_parser().print_help()
