"""Shares and durations as people read them."""

from gaokao_tui.widgets.table import Cell


def percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.0%}"


def number(value: float) -> str:
    return f"{round(value, 1):g}"


def clock(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    return f"{minutes:02}:{second:02}"


def bar(share: float, width: int) -> str:
    return ("━" * round(share * width)).ljust(width, "·")


def accuracy_bar(share: float | None, width: int) -> Cell:
    if share is None:
        return ""
    level = "success" if share >= 0.8 else "warning" if share >= 0.6 else "error"
    return bar(share, width), f"${level}"
