"""`graph`: a teacher's notes in and out, and the history graph to browse, practise and check."""

import argparse
import json
import sys
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from gaokao_qa.cli.search_command import count
from gaokao_qa.errors import GaokaoError
from gaokao_qa.messages import say


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(title=say("cli_graph.actions"), metavar="ACTION", required=True)

    def action(name: str, act: Callable[[argparse.Namespace], int | None]) -> Callable[..., Any]:
        summary = say(f"cli_graph.{name}")
        own = actions.add_parser(name, help=summary, description=summary)
        own.add_argument("--json", action="store_true", help=say("cli_graph.json"))
        own.set_defaults(act=act)
        return lambda name, key, **how: own.add_argument(name, help=say(f"cli_graph.{key}"), **how)

    action("build", _build)("files", "files", nargs="+", type=Path, metavar="FILE")
    action("list", _list)
    action("remove", _remove)("name", "source", metavar="NAME")
    action("show", _show)("name", "name", metavar="NAME")
    action("topics", _topics)
    action("timeline", _timeline)("scope", "scope", nargs="?", default="", metavar="SCOPE")
    add = action("quiz", _quiz)
    add("scope", "scope", metavar="SCOPE")
    add("--count", "count", type=count, default=10, metavar="N")
    add("--seed", "seed", type=int, metavar="N")
    add = action("check", _check)
    add("files", "check_files", nargs="*", type=Path, metavar="FILE")
    add("--events", "events", type=Path, metavar="FILE")


def run(args: argparse.Namespace) -> int | None:
    return args.act(args)


def _print(args: argparse.Namespace, record: object, text: str) -> None:
    print(json.dumps(record, ensure_ascii=False) if args.json else text)


def _print_source(args: argparse.Namespace, source: Any) -> None:
    _print(args, asdict(source), say("cli_graph.source_line", **asdict(source)))


def _build(args: argparse.Namespace) -> int:
    from gaokao_qa.bank import Bank
    from gaokao_qa.knowledge import notes, opening

    status = 0
    with Bank.open(args.db) as bank:
        for path in args.files:
            try:
                _print_source(args, notes.build(bank, path))
            except GaokaoError as error:
                print(f"gaokao-qa: {error}", file=sys.stderr)
                status = 1
    # Index now, so that the first question is as quick as the rest.
    opening.open_graph(args.db)
    return status


def _list(args: argparse.Namespace) -> None:
    from gaokao_qa.bank import Bank, graph_notes

    with Bank.open(args.db) as bank:
        sources = graph_notes.sources(bank)
    for source in sources:
        _print_source(args, source)
    if not sources:
        print(say("cli_graph.no_sources"), file=sys.stderr)


def _remove(args: argparse.Namespace) -> None:
    from gaokao_qa.bank import Bank
    from gaokao_qa.knowledge import notes

    with Bank.open(args.db) as bank:
        source = notes.remove(bank, args.name)
    _print(args, asdict(source), say("cli_graph.removed", name=source.name))


def _show(args: argparse.Namespace) -> None:
    from gaokao_qa.knowledge import browsing, opening

    graph = opening.open_graph(args.db)
    if (page := browsing.page(graph, args.name)) is None:
        if names := "、".join(each.name for each in browsing.search(graph, args.name, 5)):
            print(say("cli_graph.perhaps", names=names), file=sys.stderr)
        raise GaokaoError("graph.no_entity", name=args.name)
    head = page.heading
    lines = [
        "  ".join(filter(None, [head.name, head.kind, head.when, page.place])),
        "、".join(page.aliases),
        head.summary,
        *(
            f"- {each.label}{'：' * bool(each.label)}{each.text}"
            + f"（{each.source}）" * each.from_notes
            for each in page.points
        ),
        *(f"{each.relation} → {each.heading.name}" for each in page.neighbours),
        say("cli_history.source", source=page.source),
    ]
    _print(args, asdict(page), "\n".join(filter(None, lines)))


def _topics(args: argparse.Namespace) -> None:
    from gaokao_qa.knowledge import browsing, opening

    for topic in browsing.topics(opening.open_graph(args.db)):
        _print(args, topic, topic)


def _timeline(args: argparse.Namespace) -> None:
    from gaokao_qa.knowledge import browsing, opening

    if not (headings := browsing.timeline(opening.open_graph(args.db), args.scope)):
        raise GaokaoError("graph.no_entity", name=args.scope)
    for each in headings:
        _print(args, asdict(each), f"{each.when}  {each.name}  {each.summary}")


def _quiz(args: argparse.Namespace) -> None:
    from gaokao_qa.bank import Bank
    from gaokao_qa.formats import paper_json
    from gaokao_qa.knowledge import opening, quiz

    paper = quiz.make(opening.open_graph(args.db), args.scope, args.count, args.seed)
    with Bank.open(args.db) as bank:
        _print(args, paper_json(paper), quiz.save(bank, paper).summary())


def _check(args: argparse.Namespace) -> int:
    from gaokao_qa.knowledge.checking import check

    report = check(args.files, args.events)
    lines = [f"{each.where}: {each.message}" for each in (*report.faults, *report.doubts)]
    lines.append(say("cli_graph.counts", **vars(report) | {"faults": len(report.faults)}))
    if args.events:
        lines.append(say("cli_graph.dates", **vars(report)))
    _print(args, asdict(report), "\n".join(lines))
    return int(bool(report.faults))
