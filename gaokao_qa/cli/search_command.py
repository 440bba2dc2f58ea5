"""`search`: find questions and passages; with nothing to find, list the papers."""

import argparse
import json
import sys
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from gaokao_qa.cli.scope_options import add_filters, chosen_scope
from gaokao_qa.messages import say

if TYPE_CHECKING:
    from gaokao_qa.bank.browse import Entry
    from gaokao_qa.bank.search import PassageHit


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("query", nargs="*", metavar="TEXT", help=say("cli_search.query"))
    parser.add_argument("--paper", help=say("cli_search.paper"))
    add_filters(parser)
    parser.add_argument("--words", action="store_true", help=say("cli_search.words"))
    parser.add_argument(
        "--limit", type=count, default=50, metavar="N", help=say("cli_search.limit")
    )
    parser.add_argument("--json", action="store_true", help=say("cli_search.json"))


def count(typed: str) -> int:
    if not 0 < int(typed) < 10**9:
        raise ValueError(typed)
    return int(typed)


def run(args: argparse.Namespace) -> None:
    from gaokao_qa.bank import Bank, browse, search

    query = " ".join(args.query)
    with Bank.open(args.db) as bank:
        scope = chosen_scope(bank, args)
        if not query.strip() and scope == browse.WHOLE_BANK:
            papers = browse.papers(bank)
            _show([asdict(info) for info in reversed(papers)], "paper_line", args)
            print(say("cli_search.papers", count=len(papers)), file=sys.stderr)
            return
        page = search.questions(bank, query, scope, limit=args.limit, by_words=args.words)
        room = args.limit - len(page.entries)
        hits = search.lone_passages(bank, query, scope, room, args.words)
    _show([_question(entry) for entry in page.entries], "question_line", args)
    _show([_passage(hit) for hit in hits], "passage_line", args)
    total = page.total + len(hits)
    key = "none" if not total else "found" if len(page.entries) == page.total else "found_more"
    shown = f"{total}{'' if page.exact else '+'}"
    print(say(f"cli_search.{key}", total=shown, limit=args.limit), file=sys.stderr)


def _question(entry: "Entry") -> dict[str, Any]:
    question = entry.question
    named = ("number", "kind", "stem", "options", "answer", "explanation", "tags")
    return {
        "type": "question",
        "id": entry.id,
        "paper_id": entry.paper_id,
        "paper": entry.paper_title,
        **{name: getattr(question, name) for name in named},
        "passage": question.passage and question.passage.id,
    }


def _passage(hit: "PassageHit") -> dict[str, Any]:
    return {
        "type": "passage",
        "id": hit.passage.id,
        "paper_id": hit.paper_id,
        "paper": hit.paper_title,
        "title": hit.passage.title,
        "text": hit.passage.text,
    }


def _show(found: list[dict[str, Any]], line: str, args: argparse.Namespace) -> None:
    for each in found:
        if args.json:
            print(json.dumps(each, ensure_ascii=False))
            continue
        words = " ".join([each.get("stem", each.get("text", "")), *each.get("options", [])]).split()
        text = " ".join(words)
        print(say(f"cli_search.{line}", **each, excerpt=text[:100] + "…" * (len(text) > 100)))
