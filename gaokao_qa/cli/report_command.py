"""`report`: collect a class's results and analyse them."""

import argparse
import sys
from pathlib import Path

from gaokao_qa.cli.import_command import files_at
from gaokao_qa.errors import GaokaoError
from gaokao_qa.messages import say


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paper", nargs="?", metavar="PAPER", help=say("cli_report.paper"))
    parser.add_argument(
        "--results",
        nargs="+",
        action="extend",
        default=[],
        type=Path,
        metavar="FILE",
        help=say("cli_report.results"),
    )
    parser.add_argument("-o", "--output", type=Path, metavar="OUT", help=say("cli_report.output"))
    parser.add_argument("--json", action="store_true", help=say("cli_report.json"))
    parser.add_argument("--blank-sheet", type=Path, metavar="OUT", help=say("cli_report.blank"))


def run(args: argparse.Namespace) -> int:
    from gaokao_qa.bank import Bank, browse, exporting
    from gaokao_qa.practice import report_files, reports, results, sheets

    with Bank.open(args.db) as bank:
        papers = [browse.find_paper(bank, args.paper)] if args.paper else browse.papers(bank)
        paper_id = papers[0].id if len(papers) == 1 else None
        if args.blank_sheet:
            if args.blank_sheet.exists():
                raise GaokaoError("cli_report.sheet_exists", path=args.blank_sheet)
            sheets.write_blank(bank, paper_id or browse.only(papers).id, args.blank_sheet)
            print(say("cli_report.written", path=args.blank_sheet), file=sys.stderr)
            return 0
        paths = [path for given in args.results for path in files_at(given, results.SUFFIXES)]
        if args.output and args.output.resolve() in [path.resolve() for path in paths]:
            raise GaokaoError("export.original", path=args.output)
        failed = False
        touched = set()
        for path in paths:
            try:
                collected = results.collect(bank, path, paper_id)
            except GaokaoError as error:
                print(f"gaokao-qa: {error}", file=sys.stderr)
                failed = True
                continue
            touched.update(collected.paper_ids)
            problems = [say("cli_import.problem", **vars(each)) for each in collected.problems]
            print(f"{path.name}: {collected.summary()}", *problems, sep="\n", file=sys.stderr)
        if failed and not touched:
            return 1
        chosen = reports.choose_paper(bank, {paper_id} if paper_id else touched)
        report = reports.build(bank, chosen)
        if args.output:
            exporting.check_target(bank, args.output)
            reports.write(report, args.output)
            print(say("cli_report.written", path=args.output), file=sys.stderr)
    if args.json or not args.output:
        print(report_files.to_json(report) if args.json else report_files.to_text(report))
    return int(failed)
