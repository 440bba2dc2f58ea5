import argparse
import sys
from pathlib import Path

from gaokao_qa.cli.reading import Announcer, add_encoder_option
from gaokao_qa.messages import say


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("recipe", metavar="RECIPE", help=say("cli_train.recipe"))
    parser.add_argument(
        "--data",
        nargs="+",
        action="extend",
        default=[],
        type=Path,
        metavar="PATH",
        help=say("cli_train.data"),
    )
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="DIR", help=say("cli_train.output")
    )
    parser.add_argument("--weights", type=Path, metavar="DIR", help=say("cli_train.weights"))
    parser.add_argument(
        "--device", choices=("cpu", "gpu"), default="cpu", help=say("cli_train.device")
    )
    add_encoder_option(parser)


def run(args: argparse.Namespace) -> None:
    import json

    from gaokao_qa.training.run import train

    figures = train(
        args.recipe,
        args.output,
        args.data,
        start=args.weights,
        encoder=args.encoder,
        device=args.device,
        progress=Announcer(),
    )
    print(json.dumps(figures))
    print(say("cli_train.done", folder=args.output), file=sys.stderr)
