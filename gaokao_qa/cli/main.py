"""The entry point: parse, run one command, and turn failures into one line and an exit status."""

import io
import os
import sys
from collections.abc import Sequence

from gaokao_qa.cli.parser import build_parser, chosen_language
from gaokao_qa.errors import GaokaoError
from gaokao_qa.messages import say, set_language


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    _write_utf8()
    set_language(chosen_language(arguments))
    args = build_parser().parse_args(arguments)
    try:
        return args.run(args) or 0
    except GaokaoError as error:
        print(f"gaokao-qa: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print(say("cli.interrupted"), file=sys.stderr)
        return 130
    except BrokenPipeError:
        # The reader of our output has gone; keep the interpreter's last flush quiet.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


def _write_utf8() -> None:
    """Data is UTF-8 even where the console's code page is GBK, which cannot hold every answer."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
