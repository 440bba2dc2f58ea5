import argparse
from pathlib import Path

from gaokao_qa.cli.reading import add_reader_options, readers_for, watched
from gaokao_qa.messages import say


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help=say("cli_evaluate.file"))
    parser.add_argument("--key", type=Path, metavar="FILE", help=say("cli_evaluate.key"))
    parser.add_argument("--json", action="store_true", help=say("cli.json"))
    add_reader_options(parser)


def run(args: argparse.Namespace) -> int:
    import json

    from gaokao_qa.evaluation import read_with_gold, score

    paper = read_with_gold(args.file, args.key)
    answers = readers_for(args).answer_paper(paper)
    scores = score(paper, list(watched(answers, 0, len(paper.questions))))
    if args.json:
        print(json.dumps(scores.flat()))
    else:
        for name, value in scores.flat().items():
            if name in scores.own:
                print(say("cli_evaluate.own", name=name, value=value))
            elif value or isinstance(value, float):
                print(say(f"cli_evaluate.{name}", value=value))
    return int(scores.errors > 0)
