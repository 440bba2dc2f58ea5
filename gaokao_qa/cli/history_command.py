import argparse

from gaokao_qa.cli.reading import add_reader_options, readers_for
from gaokao_qa.messages import say


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("question", nargs="+", metavar="QUESTION", help=say("cli_history.question"))
    parser.add_argument(
        "--option", action="append", default=[], metavar="TEXT", help=say("cli_history.option")
    )
    parser.add_argument("--json", action="store_true", help=say("cli.json"))
    add_reader_options(parser, answers=False)


def run(args: argparse.Namespace) -> None:
    from gaokao_qa.formats.answers import answer_line
    from gaokao_qa.readers.history import ask, question_in

    text = " ".join(args.question)
    answer = ask(readers_for(args), text, args.option)
    if args.json:
        print(answer_line(answer))
    elif answer.skipped:
        print(say("cli_ask.skipped", reason=answer.skipped))
    elif not (answer.answerable and answer.answer):
        print(say("history.declined"))
    elif options := question_in(text, args.option).options:
        chosen = "\n".join(f"{each}. {options[ord(each) - ord('A')]}" for each in answer.answer)
        print(say("cli_history.answer", answer=chosen, confidence=answer.confidence))
        for each in answer.evidence:
            about = f"[{each.option}] " * bool(each.option)
            print(say("cli_history.evidence", text=about + each.text, source=each.source))
    else:
        print(say("cli_history.answer", answer=answer.answer, confidence=answer.confidence))
        for source in dict.fromkeys(each.source for each in answer.evidence):
            print(say("cli_history.source", source=source))
