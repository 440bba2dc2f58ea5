"""What easier and harder mean."""

from dataclasses import dataclass

from gaokao_qa.errors import GaokaoError

MAX_BLANKS = 50


@dataclass(frozen=True)
class Level:
    # The least log odds of the author's word against a distractor.
    margin: float
    # How many words of its own field of meaning are tried in a blank, and how many of its three
    # distractors should be related to it.
    from_field: int
    related: int
    # Whether words that share a character with it are offered, as in an exam.
    look_alikes: bool
    # Where among the safe distractors to look: 0 at those that come closest to fitting, 1 least.
    distance: float
    # How much a word gains as a blank by being rare, and by standing elsewhere in the passage.
    rarity: float
    recurrence: float


LEVELS = {
    "easy": Level(5.5, 4, 0, look_alikes=False, distance=0.35, rarity=-0.3, recurrence=0.5),
    "normal": Level(4.5, 15, 2, look_alikes=False, distance=0.05, rarity=0.1, recurrence=-0.5),
    "hard": Level(4.0, 20, 3, look_alikes=True, distance=0.0, rarity=0.4, recurrence=-1.5),
}


@dataclass(frozen=True)
class Settings:
    # None: as many as suit the passage's length.
    blanks: int | None = None
    difficulty: str = "normal"
    seed: int = 0

    def count(self, usual: int) -> int:
        if self.blanks is not None and not 1 <= self.blanks <= MAX_BLANKS:
            raise GaokaoError("exercises.bad_count", limit=MAX_BLANKS)
        return self.blanks or usual
