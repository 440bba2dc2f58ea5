"""`generate`: a cloze exercise from a passage, or 补全对话 from a dialogue."""

import argparse
import sys
from pathlib import Path

from gaokao_qa.cli.reading import add_reader_options, readers_for
from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Passage
from gaokao_qa.exercises.levels import LEVELS, MAX_BLANKS, Settings
from gaokao_qa.messages import say


def configure(parser: argparse.ArgumentParser) -> None:
    def add(name: str, *short: str, **settings: object) -> None:
        text = say(f"cli_generate.{name}", limit=MAX_BLANKS)
        parser.add_argument(*short, f"--{name}", help=text, **settings)  # type: ignore[arg-type]

    parser.add_argument("file", type=Path, metavar="FILE", help=say("cli_generate.file"))
    add("dialogue", action="store_true")
    add("blanks", type=int, metavar="N")
    add("difficulty", choices=list(LEVELS), default=Settings.difficulty)
    add("seed", type=int, metavar="N", default=Settings.seed)
    add("passage", type=int, metavar="N")
    add("json", action="store_true")
    add("output", "-o", type=Path, metavar="OUT")
    add("save", action="store_true")
    add_reader_options(parser)


def run(args: argparse.Namespace) -> None:
    from gaokao_qa.bank import Bank
    from gaokao_qa.exercises import dialogues, keeping, making

    if args.blanks is not None and not 1 <= args.blanks <= MAX_BLANKS:
        args.parser.error(say("exercises.bad_count", limit=MAX_BLANKS))
    if args.output:
        keeping.check_output(args.output, args.file, args.db)
    settings = Settings(args.blanks, args.difficulty, args.seed)
    generate = dialogues.generate if args.dialogue else making.generate
    paper = generate(_passage(args), readers_for(args), settings).paper()
    print(keeping.as_json(paper) if args.json else keeping.as_text(paper), flush=True)
    _tell(*(problem.message for problem in paper.problems))
    if args.output:
        notes = keeping.write(paper, args.output)
        _tell(say("cli_generate.written", path=args.output), *notes)
    if args.save:
        with Bank.open(args.db) as bank:
            _tell(keeping.save(bank, paper).summary())
    else:
        _tell(say("cli_generate.review"))


def _passage(args: argparse.Namespace) -> Passage:
    from gaokao_qa.exercises import sources

    passages = sources.passages_in(args.file)
    if args.passage is not None:
        if not 1 <= args.passage <= len(passages):
            raise GaokaoError("cli_generate.no_such", number=args.passage, count=len(passages))
        return passages[args.passage - 1]
    passage = sources.likeliest(passages)
    if len(passages) > 1:
        _tell(say("cli_generate.chosen", number=passages.index(passage) + 1, count=len(passages)))
    return passage


def _tell(*messages: str) -> None:
    for message in messages:
        print(message, file=sys.stderr)
