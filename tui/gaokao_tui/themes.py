"""Ink and paper: the dark theme and the light one."""

from textual.theme import Theme

DARK = Theme(
    name="ink",
    dark=True,
    primary="#6fa8f5",
    secondary="#62c4c0",
    accent="#f2a65a",
    success="#63c78a",
    warning="#e8c15c",
    error="#f2707a",
    foreground="#dfe3ec",
    background="#14171f",
    surface="#1c202b",
    panel="#282e3d",
    variables={
        "border-blurred": "#3a4256",
        "foreground-muted": "#929bb0",
        "cursor-background": "#2c4670",
        "evidence-background": "#5c4b16",
        "evidence-foreground": "#fff3c9",
    },
)

LIGHT = Theme(
    name="paper",
    dark=False,
    primary="#2563b8",
    secondary="#17807c",
    accent="#d9540e",
    success="#1f9150",
    warning="#b87d00",
    error="#d6303f",
    foreground="#24272f",
    background="#faf8f3",
    surface="#ffffff",
    panel="#ebe7dc",
    variables={
        "border-blurred": "#c9c4b6",
        "foreground-muted": "#686b74",
        "cursor-background": "#cfe0f8",
        "evidence-background": "#ffe98a",
        "evidence-foreground": "#2e2500",
    },
)
