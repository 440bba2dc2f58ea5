import argparse
from pathlib import Path

from gaokao_qa.cli.reading import add_reader_options, readers_for
from gaokao_qa.messages import say


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("passage", type=Path, metavar="PASSAGE_FILE", help=say("cli_ask.passage"))
    parser.add_argument("question", metavar="QUESTION", help=say("cli_ask.question"))
    parser.add_argument(
        "--option", action="append", default=[], metavar="TEXT", help=say("cli_ask.option")
    )
    parser.add_argument("--json", action="store_true", help=say("cli.json"))
    add_reader_options(parser)


def run(args: argparse.Namespace) -> None:
    from gaokao_qa.formats import read_passage
    from gaokao_qa.formats.answers import answer_line

    answer = readers_for(args).ask(read_passage(args.passage), args.question, args.option)
    if args.json:
        print(answer_line(answer))
    elif answer.skipped:
        print(say("cli_ask.skipped", reason=answer.skipped))
    elif not answer.answerable:
        print(say("cli_ask.not_found"))
    else:
        text = answer.answer
        if answer.scores:
            text = f"{text}. {args.option[ord(str(text)) - ord('A')]}"
        print(say("cli_ask.answer", answer=text, confidence=answer.confidence))
        for evidence in answer.evidence:
            print(say("cli_ask.evidence", text=evidence.text))
