import argparse
from pathlib import Path
from string import ascii_uppercase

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
    from gaokao_qa.formats.choice_keys import unlettered

    answer = readers_for(args).ask(read_passage(args.passage), args.question, args.option)
    if args.json:
        print(answer_line(answer))
    elif answer.skipped:
        print(say("cli_ask.skipped", reason=answer.skipped))
    elif not answer.answerable:
        print(say("cli_ask.not_found"))
    else:
        text = answer.answer or ""
        if answer.scores:
            options = dict(zip(ascii_uppercase, unlettered(args.option), strict=False))
            text = "  ".join(f"{letter}. {options[letter]}" for letter in text)
        print(say("cli_ask.answer", answer=text, confidence=answer.confidence))
        if answer.is_guess:
            print(say("cli_ask.guess"))
        for evidence in answer.evidence:
            key = "cli_ask.option_evidence" if evidence.option else "cli_ask.evidence"
            print(say(key, text=evidence.text, option=evidence.option))
