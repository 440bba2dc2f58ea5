"""The options with which `search` and `export` choose a part of the bank."""

import argparse
from typing import TYPE_CHECKING, get_args

from gaokao_qa.exam import Kind
from gaokao_qa.messages import say

if TYPE_CHECKING:
    from gaokao_qa.bank import Bank
    from gaokao_qa.bank.browse import Scope


def add_filters(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--tag", help=say("cli_search.tag"))
    parser.add_argument("--kind", choices=get_args(Kind), help=say("cli_search.kind"))


def chosen_scope(bank: "Bank", args: argparse.Namespace) -> "Scope":
    from gaokao_qa.bank import browse

    paper_id = browse.find_paper(bank, args.paper).id if args.paper else None
    return browse.Scope(paper_id, args.tag, args.kind)
