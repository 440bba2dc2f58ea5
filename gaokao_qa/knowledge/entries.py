"""What the graph is made of."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from gaokao_qa.messages import say

FACETS = ("背景", "原因", "内容", "主张", "意义")
# The facet of an entry's one-line summary.
SUMMARY = "简介"
# The facet of the statements that spell out an entry's relations, so that they can be retrieved.
TIES = "关系"
PERSON, EVENT, STATE, WORK = "人物", "事件", "政权", "著作"
TEXT_KINDS = (WORK, "条约")
KINDS = (EVENT, PERSON, "制度", WORK, "思想", STATE, "组织", "条约", "事物")
# What a person, state or organisation does to the target.
DEEDS = ("领导", "建立", "提出", "著有", "发明", "推行", "签订", "参与")
RELATIONS = (*DEEDS, "导致", "影响", "属于", "取代", "继承", "反对")
STILL_GOING = 9999


class Period(NamedTuple):
    """Years before the common era are negative. `day` is month * 100 + day of the start, or 0."""

    start: int
    end: int
    day: int = 0
    text: str = ""

    def gap(self, other: "Period") -> int:
        """The years between the two; 0 where they overlap."""
        return max(0, self.start - other.end, other.start - self.end)


class Relation(NamedTuple):
    type: str
    target: str


class Statement(NamedTuple):
    """One examiner's point. Notes may leave `facet` empty."""

    text: str
    facet: str = ""
    # Which sub-question of the facet it answers, such as 失败 or 局限.
    aspect: str = ""
    # In notes: the question or the headings that it stands under.
    prompt: str = ""
    # The name of the teacher's file; empty in the shipped graph.
    notes: str = ""


@dataclass
class Entry:
    """An entity and what is said of it. Notes about nothing in particular have no `name`."""

    name: str
    kind: str = ""
    aliases: list[str] = field(default_factory=list)
    period: Period | None = None
    place: str = ""
    relations: list[Relation] = field(default_factory=list)
    statements: list[Statement] = field(default_factory=list)
    # The title of its file, and its place there.
    topic: str = ""
    file: str = ""
    line: int = 0
    # For "name", "period", "place" and "relations": the teacher's file that gave them, if one did.
    noted: dict[str, str] = field(default_factory=dict)

    @property
    def summary(self) -> str:
        return next((each.text for each in self.statements if each.facet == SUMMARY), "")

    def source(self, notes: str = "") -> str:
        """Where something said of it comes from, for people to read."""
        origin = say("history.from_notes", file=notes) if notes else say("history.from_graph")
        return " · ".join(filter(None, [origin, "" if notes else self.topic, self.name]))

    @classmethod
    def from_record(cls, record: dict[str, Any]) -> "Entry":
        """The reverse of `vars`, after a trip through JSON."""
        entry = cls(**record)
        entry.period = Period(*entry.period) if entry.period else None
        entry.relations = [Relation(*each) for each in entry.relations]
        entry.statements = [Statement(*each) for each in entry.statements]
        return entry
