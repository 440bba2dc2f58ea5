"""Recognise a data set by its content."""

from gaokao_qa.exam import Paper


def parse_dataset(text: str, name: str) -> Paper | None:
    """The data set in `text`, or None if `text` is not one."""
    return None
