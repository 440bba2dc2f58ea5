import argparse
import sys
from functools import partial
from pathlib import Path

from gaokao_qa.cli.reading import add_reader_options, readers_for, watched
from gaokao_qa.messages import say


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help=say("cli_answer.files"))
    parser.add_argument("-o", "--output", type=Path, metavar="OUT", help=say("cli_answer.output"))
    parser.add_argument(
        "--format", choices=("jsonl", "submission"), default="jsonl", help=say("cli_answer.format")
    )
    parser.add_argument("--save", action="store_true", help=say("cli_answer.save"))
    add_reader_options(parser)


def run(args: argparse.Namespace) -> int:
    from contextlib import ExitStack

    from gaokao_qa.batch import Batch

    batch = Batch(args.files, readers_for(args))
    watch = partial(watched, total=batch.size)
    with ExitStack() as stack:
        if args.save:
            from gaokao_qa.bank import Bank

            # Opened first: a bank that cannot be used should not cost a whole batch.
            bank = stack.enter_context(Bank.open(args.db))
        if args.output:
            answers = batch.to_file(args.output, args.format, watch)
        else:
            answers = batch.to_stream(sys.stdout, args.format, watch)
        for paper, own in batch.by_paper(answers) if args.save else ():
            bank.save_answers(paper, own)
    if skipped := [answer.skipped for answer in answers if answer.skipped]:
        print(say("cli_answer.skipped", count=len(skipped), reason=skipped[0]), file=sys.stderr)
    if broken := sum(bool(answer.error) for answer in answers):
        print(say("cli_answer.broken", count=broken), file=sys.stderr)
    return int(broken > 0)
