"""The types that formats, readers, the bank and both interfaces share."""

from dataclasses import dataclass, field
from typing import Literal

Kind = Literal["choice", "multiple", "true_false", "cloze", "open"]
Style = Literal["emphasis", "underline", "wavy"]

# The keys of a `true_false` question, which has no options.
TRUE = "正确"
FALSE = "错误"
# The key of a `cloze` question has a line a blank, and this between a blank's accepted answers.
ALTERNATIVE = "|"
# Stands in a text where a picture was; the nth one is the nth of its owner's pictures.
PICTURE = "[图]"
# The tag of a logic test's questions.
LOGIC = "逻辑推理"


@dataclass(frozen=True)
class Mark:
    """Formatting that carries meaning (加点字, underlines), over `text[start:end]`."""

    start: int
    end: int
    style: Style


@dataclass(frozen=True)
class Picture:
    media_type: str
    data: bytes


@dataclass
class Passage:
    id: int
    text: str
    title: str = ""
    marks: list[Mark] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)
    # Where each word ends, if the file came split into words.
    word_ends: list[int] = field(default_factory=list, compare=False)


@dataclass(frozen=True)
class Turn:
    speaker: str
    text: str


@dataclass
class Question:
    """`id` is unique in its file; `number` is as printed; `answer` is the key, if there is one."""

    id: str
    stem: str
    kind: Kind = "open"
    number: str = ""
    passage: Passage | None = None
    options: list[str] = field(default_factory=list)
    answer: str | None = None
    explanation: str = ""
    points: float | None = None
    tags: list[str] = field(default_factory=list)
    stem_marks: list[Mark] = field(default_factory=list)
    # One list an option, or empty when no option has marks.
    option_marks: list[list[Mark]] = field(default_factory=list)
    # Those of the stem, then those of the options.
    pictures: list[Picture] = field(default_factory=list)
    # A data set's gold answers. Empty: marked unanswerable. None: the file gives none.
    references: list[str] | None = None
    # Where the first reference starts in the passage, by the file's own account.
    reference_start: int | None = None
    # Why the record is broken. A broken record keeps its place and is not answered.
    error: str | None = None
    # The heading that the question stands under, as printed.
    section: str = ""
    # Those of the answer, then those of the explanation. They give the key away.
    answer_pictures: list[Picture] = field(default_factory=list)
    # A conversation whose candidate replies are `options`. With `scenario`, the follow-up questions
    # and their answers so far, in turn.
    turns: list[Turn] = field(default_factory=list)
    # What the asker has said of themselves. Not None only where `passage` is a rule to apply.
    scenario: str | None = None

    def gold(self) -> list[str] | None:
        """The references, or else the key as the only one."""
        return [self.answer] if self.references is None and self.answer else self.references


@dataclass(frozen=True)
class Problem:
    """Something that the importer was unsure of."""

    where: str
    message: str


@dataclass
class Paper:
    title: str
    passages: list[Passage] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    # The data set whose metric and submission format apply; None for an exam paper.
    dataset: str | None = None
    # From a pack: the sentences of a question's passage that bear on it, by the question's id.
    evidence: dict[str, tuple["Evidence", ...]] = field(default_factory=dict)


@dataclass(frozen=True)
class Evidence:
    """`passage[start:end] == text`, in the passage as given, unless it has a `source`."""

    text: str
    start: int = 0
    end: int = 0
    # Where a statement of the history graph comes from.
    source: str = ""
    # The letter of the option that it bears on.
    option: str = ""
    # In a conversation: the turn that the offsets point into, and its share of the attention.
    turn: int | None = None
    weight: float | None = None


@dataclass(frozen=True)
class Answer:
    """A reader's suggestion. `answer` is None only with `skipped` or `error`."""

    id: str
    answer: str | None
    confidence: float = 0.0
    answerable: bool = False
    evidence: tuple[Evidence, ...] = ()
    skipped: str | None = None
    error: str | None = None
    # The reader and a digest of its weights, such as "span@1a2b3c4d5e6f".
    weights: str = ""
    # The probability of each option, where `answer` is an option's letter.
    scores: tuple[float, ...] = ()
    # The option in each blank, where `answer` is those sentences, a line each.
    picks: tuple[int, ...] = ()
    # The place among the options, where `answer` is the text of the best reply.
    reply: int | None = None

    @property
    def is_guess(self) -> bool:
        """Among options, it is less than a third of the way from chance to certainty."""
        chance = 1 / max(1, len(self.scores))
        return bool(self.scores) and self.confidence < chance + (1 - chance) / 3
