"""`gaokao-qa` with no command opens the terminal app."""

import argparse
import gc
import os
import sys

from gaokao_qa.errors import GaokaoError
from gaokao_qa.messages import LANGUAGES


def run(args: argparse.Namespace) -> int:
    # Textual reads standard input, and draws on standard error except on Windows.
    screen = sys.stdout if sys.platform == "win32" else sys.stderr
    if os.environ.get("TERM") == "dumb" or not all(
        stream and stream.isatty() for stream in (sys.stdin, sys.stdout, screen)
    ):
        raise GaokaoError("app.no_terminal")
    # In Kitty keyboard mode some terminals drop what an input method types.
    os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
    # A key's answer can take two frames. Nothing is drawn while the app is idle.
    os.environ.setdefault("TEXTUAL_FPS", "120")
    # Modules live for ever: collecting among them only delays the first screen and later keys.
    gc.disable()
    from gaokao_qa.bank import Bank
    from gaokao_tui.app import GaokaoApp
    from gaokao_tui.reader_process import ReaderProcess

    gc.freeze()
    gc.set_threshold(10_000, 5, 200)
    gc.enable()
    with Bank.open(args.db) as bank:
        app = GaokaoApp(bank, ReaderProcess(getattr(args, "lang", LANGUAGES[0]), bank.path))
        app.run()
    return app.return_code or 0
