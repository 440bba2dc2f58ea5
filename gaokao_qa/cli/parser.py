"""The argument parser, in the user's language.

A command is a module of this package with `configure(parser)` and `run(args)`, and a catalogue
file `cli_<command>.toml` with its `summary`. It imports the library inside `run`, to keep `--help`
quick.
"""

import argparse
import re
import sys
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn

from gaokao_qa.messages import LANGUAGES, say

COMMANDS = (
    "answer",
    "evaluate",
    "ask",
    "history",
    "reply",
    "consult",
    "import",
    "export",
    "search",
    "generate",
    "report",
    "graph",
    "prepare",
    "train",
)

# argparse has no translations of its own.
_COMPLAINTS = {
    r"the following arguments are required: (?P<name>.*)": "cli.required",
    r"unrecognized arguments: (?P<name>.*)": "cli.unrecognised",
    r"argument (?P<name>.*?): invalid choice: (?P<value>.*) \(choose from (?P<choices>.*)\)": (
        "cli.invalid_choice"
    ),
    r"argument (?P<name>.*?): invalid \w+ value: (?P<value>.*)": "cli.invalid_value",
    r"argument (?P<name>.*?): expected .*": "cli.needs_value",
}


class _Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings, add_help=False, allow_abbrev=False)
        self.add_argument("-h", "--help", action="help", help=say("cli.help"))
        # Suppressed defaults let these stand before or after the command.
        self.add_argument(
            "--lang", choices=LANGUAGES, default=argparse.SUPPRESS, help=say("cli.lang")
        )
        self.add_argument(
            "--db", type=Path, metavar="FILE", default=argparse.SUPPRESS, help=say("cli.db")
        )

    def format_help(self) -> str:
        text = super().format_help().replace("usage: ", say("cli.usage"), 1)
        text = text.replace("\npositional arguments:", f"\n{say('cli.arguments')}", 1)
        return text.replace("\noptions:", f"\n{say('cli.options')}", 1)

    def error(self, message: str) -> NoReturn:
        for pattern, key in _COMPLAINTS.items():
            if match := re.fullmatch(pattern, message):
                message = say(key, **match.groupdict())
                break
        print(say("cli.wrong_usage", program=self.prog, cause=message), file=sys.stderr)
        raise SystemExit(2)


def chosen_language(arguments: list[str]) -> str:
    """Needed before parsing, since the help texts are written in it."""
    match = re.search(rf"\0--lang[\0=]({'|'.join(LANGUAGES)})\0", "\0".join(["", *arguments, ""]))
    return match[1] if match else LANGUAGES[0]


def build_parser() -> argparse.ArgumentParser:
    from gaokao_qa.cli import launcher

    parser = _Parser(prog="gaokao-qa", description=say("cli.description"))
    parser.set_defaults(run=launcher.run, db=None)
    commands = parser.add_subparsers(title=say("cli.commands"), metavar="COMMAND")
    for name in COMMANDS:
        module = import_module(f"gaokao_qa.cli.{name}_command")
        summary = say(f"cli_{name}.summary")
        command = commands.add_parser(name, help=summary, description=summary)
        module.configure(command)
        command.set_defaults(run=module.run, parser=command)
    return parser
