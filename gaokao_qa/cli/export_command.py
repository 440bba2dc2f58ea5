"""`export`: a paper, or the whole bank, to a file."""

import argparse
import sys
from pathlib import Path

from gaokao_qa.cli.scope_options import add_filters, chosen_scope
from gaokao_qa.messages import say

FORMATS = ("student", "teacher", "xlsx", "gift", "anki", "pack", "pack-no-keys")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paper", nargs="?", metavar="PAPER", help=say("cli_export.paper"))
    parser.add_argument("-o", "--output", type=Path, metavar="OUT", help=say("cli_export.output"))
    parser.add_argument("--format", choices=FORMATS, help=say("cli_export.format"))
    add_filters(parser)


def run(args: argparse.Namespace) -> None:
    from gaokao_qa.bank import Bank, exporting

    if not (args.output or args.format):
        args.parser.error(say("cli_export.needs_target"))
    format_name = args.format or exporting.format_for(args.output)
    with Bank.open(args.db) as bank:
        scope = chosen_scope(bank, args)
        path = args.output or Path()
        if path.is_dir():
            path = exporting.path_in(path, bank, scope, format_name)
        notes = exporting.export(bank, scope, format_name, path)
    label = exporting.FORMATS[format_name].label
    print(say("cli_export.written", path=path, format=label), *notes, sep="\n", file=sys.stderr)
