"""`import`: papers into the bank."""

import argparse
import json
import sys
from pathlib import Path

from gaokao_qa.errors import GaokaoError
from gaokao_qa.files import MAX_FILE_MB, decode
from gaokao_qa.messages import say

_STDIN = Path("-")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help=say("cli_import.files"))
    parser.add_argument("--key", type=Path, metavar="FILE", help=say("cli_import.key"))
    parser.add_argument("--dry-run", action="store_true", help=say("cli_import.dry_run"))
    parser.add_argument("--json", action="store_true", help=say("cli_import.json"))


def run(args: argparse.Namespace) -> int:
    from gaokao_qa.formats import SUFFIXES

    paths = [path for given in args.files for path in files_at(given, SUFFIXES)]
    if args.key and (len(paths) > 1 or _STDIN in paths):
        args.parser.error(say("cli_import.one_paper"))
    failed = False
    for path in paths:
        try:
            _import(path, args)
        except GaokaoError as error:
            print(f"gaokao-qa: {error}", file=sys.stderr)
            failed = True
    return int(failed)


def files_at(given: Path, suffixes: tuple[str, ...]) -> list[Path]:
    """A folder's files, or a pattern's, which Windows shells leave to the program."""
    if given.is_dir():
        found = [path for path in given.iterdir() if path.suffix.lower() in suffixes]
    elif not given.exists() and {"*", "?"} & set(given.name):
        found = list(given.parent.glob(given.name.replace("**", "*")))
    else:
        return [given]
    return sorted(path for path in found if not path.name.startswith(("~$", "."))) or [given]


def _piped_text() -> str:
    data = sys.stdin.buffer.read(MAX_FILE_MB * 2**20 + 1)
    if len(data) > MAX_FILE_MB * 2**20:
        raise GaokaoError("files.too_large", path=_STDIN, limit=MAX_FILE_MB)
    if not data.strip():
        raise GaokaoError("import.empty", path=_STDIN)
    return decode(data, str(_STDIN))


def _import(path: Path, args: argparse.Namespace) -> None:
    from gaokao_qa.formats import paper_json, parse_text, read_paper

    is_piped = path == _STDIN
    if is_piped:
        paper = parse_text(_piped_text(), say("cli_import.piped"))
    else:
        paper = read_paper(path, args.key)
    if args.dry_run:
        summary = say(
            "cli_import.read",
            title=paper.title,
            questions=len(paper.questions),
            keyless=sum(not question.answer for question in paper.questions),
            passages=len(paper.passages),
        )
    else:
        from gaokao_qa.bank import Bank, importing

        with Bank.open(args.db) as bank:
            imported = importing.add_paper(bank, paper, None if is_piped else path)
        paper.problems += imported.problems
        summary = imported.summary()
    if args.json:
        print(json.dumps(paper_json(paper), ensure_ascii=False), flush=True)
        return
    print(summary, flush=True)
    for problem in paper.problems:
        print(say("cli_import.problem", **vars(problem)), file=sys.stderr)
