"""The rear verifier: which window to believe, whether it holds an answer, and how sure that is."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from gaokao_models.calibration import log_odds, logit, sigmoid
from gaokao_qa.readers.span.pointer import Pointed

USUAL_WINDOWS = 5


@dataclass(frozen=True)
class Reading:
    """What the network made of one window."""

    pointed: Pointed
    internal: float
    external: float
    # How many windows were read before this one.
    rank: int
    pieces: list[int]

    def signals(self) -> list[float]:
        return [self.external, self.internal, self.pointed.odds]


@dataclass(frozen=True)
class Verifier:
    """Calibration fits these; the defaults are where it starts from."""

    answerable: list[float] = field(default_factory=lambda: [0.2, 0.4, 0.4, 0.0])
    threshold: float = 0.3
    exact: list[float] = field(default_factory=lambda: [0.7, 0.0, 1.0, 0.0])

    def holds_answer(self, reading: Reading) -> float:
        # Among a long passage's many windows one is bound to look right, so late ones need more.
        lateness = 1.5 * math.log(max(1, (reading.rank + 1) / USUAL_WINDOWS))
        return sigmoid(logit(self.answerable, reading.signals()) - lateness)

    def best(self, readings: Sequence[Reading], sure: float) -> Reading:
        """The first window that is sure, else the best of them all."""
        first_sure = (reading for reading in readings if self.holds_answer(reading) >= sure)
        return next(first_sure, None) or max(readings, key=self.holds_answer)

    def confidence_signals(self, reading: Reading) -> list[float]:
        return [
            log_odds(min(reading.pointed.probability, 0.995)),
            reading.pointed.expected_overlap,
            math.log(max(self.holds_answer(reading), 1e-6)),
        ]

    def confidence(self, reading: Reading) -> float:
        return sigmoid(logit(self.exact, self.confidence_signals(reading)))
