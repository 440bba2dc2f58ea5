"""`reply`: rank candidates, or a file of stock replies, for a conversation."""

import argparse
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from gaokao_qa.cli.reading import add_reader_options, readers_for
from gaokao_qa.messages import say

if TYPE_CHECKING:
    from gaokao_qa.exam import Turn
    from gaokao_qa.readers.dialogue.records import Ranking


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("conversation", metavar="CONVERSATION", help=say("cli_reply.conversation"))
    parser.add_argument("--option", action="append", metavar="TEXT", help=say("cli_reply.option"))
    parser.add_argument("--replies", type=Path, metavar="FILE", help=say("cli_reply.replies"))
    parser.add_argument("--top", type=int, default=5, metavar="N", help=say("cli_reply.top"))
    parser.add_argument("--json", action="store_true", help=say("cli.json"))
    add_reader_options(parser, answers=False)


def run(args: argparse.Namespace) -> None:
    from gaokao_qa.formats.conversation import parse_conversation
    from gaokao_qa.readers.dialogue.ranking import rank, ranking_line

    if bool(args.option) == bool(args.replies):
        args.parser.error(say("cli_reply.needs_replies"))
    if args.top < 1:
        args.parser.error(say("cli_reply.bad_top"))
    turns = parse_conversation(_typed(args.conversation))
    ranking = rank(readers_for(args), turns, args.option or args.replies)
    if args.json:
        print(ranking_line(ranking, turns, args.top, with_scores=bool(args.option)))
    else:
        _show(ranking, turns, args.top)


def _typed(argument: str) -> str:
    from gaokao_qa.files import decode
    from gaokao_qa.formats import SUFFIXES, read_passage

    if argument == "-":
        return decode(sys.stdin.buffer.read(), "-")
    # A mistyped file name must not be answered as if it were the conversation.
    named = argument.lower().endswith(SUFFIXES) and not {*argument} & {*"：，。？\n"}
    # Unlike Path's, this test takes text too long for a file name.
    is_file = os.path.isfile(argument)  # noqa: PTH113
    return read_passage(Path(argument)) if named or is_file else argument


def _show(ranking: "Ranking", turns: list["Turn"], top: int) -> None:
    if ranking.fits:
        print(say("cli_reply.best", text=ranking.replies[0].text, confidence=ranking.confidence))
    else:
        print(say("dialogue.nothing_fits"))
    if ranking.replies:
        print(say("cli_reply.ranking" if ranking.fits else "cli_reply.nearest"))
    for reply in ranking.replies[:top]:
        # Shares among replies that are all wrong would read as confidence.
        share = f"{reply.score:5.0%}" if ranking.fits else "    -"
        print(f"{share}  {reply.text}" + f"（{reply.question}）" * bool(reply.question))
    if ranking.fits:
        print(say("cli_reply.turns"))
        for turn, weight in zip(turns, ranking.replies[0].weights, strict=True):
            if weight:
                print(f"{weight:5.0%}  {turn.speaker}{'：' * bool(turn.speaker)}{turn.text}")
