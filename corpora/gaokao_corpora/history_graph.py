"""The model-written history graph, a Markdown file for each period or theme."""

from pathlib import Path


def graph_files() -> list[Path]:
    return sorted(Path(__file__).with_name("history").glob("[0-9]*.md"))
