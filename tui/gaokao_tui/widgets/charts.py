"""Plots in the theme's colours. Their labels are numbers: plotext misplaces wide characters."""

from collections.abc import Sequence

from textual.color import Color
from textual_plotext import PlotextPlot


class Chart(PlotextPlot):
    def __init__(self, title: str) -> None:
        super().__init__(id="chart", classes="pane")
        self.border_title = title

    @property
    def _colour(self) -> tuple[int, int, int]:
        return Color.parse(self.app.theme_variables["primary"]).rgb

    def percentages(self, labels: Sequence[str], shares: Sequence[float]) -> None:
        """A line through one share, from 0 to 1, a label."""
        self.plt.clear_figure()
        places, values = list(range(len(labels))), [100 * share for share in shares]
        self.plt.plot(places, values, marker="braille", color=self._colour)
        self.plt.scatter(places, values, marker="●", color=self._colour)
        self.plt.xlim(-0.5, len(labels) - 0.5)
        self.plt.xticks(places, list(labels))
        self.plt.ylim(0, 100)
        self.plt.yticks([0, 50, 100], ["0%", "50%", "100%"])
        self.refresh()

    def counts(self, labels: Sequence[str], counts: Sequence[int]) -> None:
        self.plt.clear_figure()
        self.plt.bar(list(labels), list(counts), color=self._colour, width=0.6)
        top = max([*counts, 1])
        self.plt.ylim(0, top)
        ticks = sorted({0, top // 2, top})
        self.plt.yticks(ticks, [str(tick) for tick in ticks])
        self.refresh()
