"""Plots in the theme's colours. Their labels are numbers: plotext misplaces wide characters."""

from collections.abc import Mapping, Sequence
from datetime import date

from textual.color import Color
from textual_plotext import PlotextPlot


class Chart(PlotextPlot):
    def __init__(self, title: str) -> None:
        super().__init__(id="chart", classes="pane")
        self.border_title = title

    def _clear(self) -> None:
        self.plt.clear_figure()
        self.plt.xaxes(True, False)
        self.plt.yaxes(True, False)

    @property
    def _colour(self) -> tuple[int, int, int]:
        return Color.parse(self.app.theme_variables["primary"]).rgb

    def daily(self, shares: Mapping[date, float]) -> None:
        """A line through shares from 0 to 1."""
        self._clear()
        places = [float((day - min(shares)).days) for day in shares]
        values = [100 * share for share in shares.values()]
        self.plt.plot(places, values, marker="braille", color=self._colour)
        self.plt.scatter(places, values, marker="●", color=self._colour)
        self.plt.xlim(-0.5, max(places) + 0.5)
        # Where labels collide, plotext drops them at random.
        step = 1 + len(places) // 8
        self.plt.xticks(places[::step], [f"{day:%m-%d}" for day in shares][::step])
        self.plt.ylim(0, 100)
        self.plt.yticks([0, 50, 100], ["0%", "50%", "100%"])
        self.refresh()

    def counts(self, labels: Sequence[str], counts: Sequence[int]) -> None:
        self._clear()
        self.plt.bar(list(labels), list(counts), color=self._colour, width=0.6)
        top = max([*counts, 1])
        self.plt.ylim(0, top)
        ticks = sorted({0, top // 2, top})
        self.plt.yticks([float(tick) for tick in ticks], [str(tick) for tick in ticks])
        self.refresh()
