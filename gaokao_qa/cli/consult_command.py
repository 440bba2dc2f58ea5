import argparse
import io
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from gaokao_qa.cli.reading import add_reader_options, readers_for
from gaokao_qa.errors import GaokaoError
from gaokao_qa.messages import say

if TYPE_CHECKING:
    from gaokao_qa.readers.rules.records import Consultation

# All are in GBK, so that a Chinese console's font has them.
_MARKS = {"met": "√", "failed": "×", "open": "○"}
_CHANGE = re.compile(r"(?i)(?:修?改|change)\s*第?(\d{1,4})条?[\s:：,，]*(.*)")
_QUIT = ("退出", "结束", "q", "quit", "exit")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("rule", type=Path, metavar="RULE_FILE", help=say("cli_consult.rule"))
    parser.add_argument("question", nargs="?", metavar="QUESTION", help=say("cli_consult.question"))
    parser.add_argument("--scenario", default="", metavar="TEXT", help=say("cli_consult.scenario"))
    parser.add_argument("--json", action="store_true", help=say("cli_consult.json"))
    add_reader_options(parser, answers=False)


def run(args: argparse.Namespace) -> None:
    from gaokao_qa.formats import read_passage
    from gaokao_qa.readers.rules.consultation import consult
    from gaokao_qa.readers.rules.records import Reply
    from gaokao_qa.readers.rules.rule import check_length

    check_length(rule := read_passage(args.rule))
    if isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.isatty():
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    question = args.question or _typed(say("cli_consult.opening")) or ""
    readers, replies = readers_for(args), list[Reply]()
    state = consult(readers, rule, question, args.scenario)
    hint = say("cli_consult.how")
    while True:
        _show(state, args.json)
        if state.decision == "irrelevant":
            return
        reply = _reply(state, hint if state.asking is not None else say("cli_consult.afterwards"))
        if reply is None:
            break
        hint = ""
        replies.append(Reply(*reply))
        state = consult(readers, rule, question, args.scenario, replies)
        if state.conditions[reply[0]].status == "open":
            print(say("cli_consult.unsettled"), file=sys.stderr)
    if state.asking is not None:
        print(say("cli_consult.unfinished"), file=sys.stderr)


def _reply(state: "Consultation", hint: str) -> tuple[int, str] | None:
    """A condition and what was said of it, or None once the user has finished."""
    while (text := _typed(hint)) is not None and text.lower() not in _QUIT:
        change = _CHANGE.fullmatch(text)
        if change and 0 < (number := int(change[1])) <= len(state.conditions):
            answer = change[2] or _typed(state.conditions[number - 1].question)
            return None if answer is None else (number - 1, answer)
        if not text and state.asking is None:
            return None
        if not change and text and state.asking is not None:
            return state.asking, text
        hint = (
            str(GaokaoError("rules.no_such_condition", number=change[1]))
            if change
            else say(f"cli_consult.{'afterwards' if state.asking is None else 'how'}")
        )
    return None


def _typed(hint: str) -> str | None:
    print(f"{hint}\n> ".lstrip(), end="", file=sys.stderr, flush=True)
    try:
        return input().strip()
    except EOFError:
        return None
    finally:
        if not sys.stdin.isatty():
            print(file=sys.stderr)


def _show(state: "Consultation", as_json: bool) -> None:
    import json
    from dataclasses import asdict

    if as_json:
        print(json.dumps(asdict(state), ensure_ascii=False), flush=True)
        return
    for row in state.outline if state.decision != "irrelevant" else ():
        text = row.text
        if row.condition is not None:
            inferred = state.conditions[row.condition].inferred
            text = f"{row.condition + 1}. {text}{say('cli_consult.inferred') * inferred}"
        print(f"{'  ' * row.depth}{_MARKS[row.status]} {text}")
    print(state.message, flush=True)
    if state.decision in ("yes", "no"):
        print(say("rules.caution"), file=sys.stderr)
