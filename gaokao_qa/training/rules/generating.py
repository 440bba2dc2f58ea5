"""Marked rules put together from parts, each with what one person might say about it."""

import random
import re
from collections.abc import Iterator

from gaokao_qa.readers.rules.logic import Clause, Leaf, Logic, all_of, any_of, negation
from gaokao_qa.readers.rules.overlap import is_chinese, topic_terms
from gaokao_qa.readers.rules.phrasing import question_for
from gaokao_qa.training.rules.marked import MarkedRule
from gaokao_qa.training.rules.parts import Fact, Parts

# The frames of a rule, each with the roles that it draws on and how many conditions at most.
_SECTIONS = {
    "all": ("r", 4),
    "any": ("g", 4),
    "also": ("g", 2),
    "none": ("x", 3),
    "sentence": ("rrg", 3),
    "either": ("g", 3),
    "except": ("x", 1),
}
_LISTS = ("all", "any", "also", "none")
_SHAPES = (
    "all",
    "all",
    "any",
    "any",
    "sentence",
    "sentence",
    "either",
    "all except",
    "any except",
    "sentence except",
    "either except",
    "sentence none",
    "sentence also",
    "none",
)
_I = re.compile("^我(?![的们和])")


def draw_rule(parts: Parts, draw: random.Random) -> MarkedRule:
    outcome = draw.choice(parts.lists["outcome"])
    names = {"outcome": outcome, "benefit": _benefit(outcome)}
    text, topics = parts.frame("title", draw, **names), set[str]()
    facts: dict[Clause, Fact] = {}
    provisions: list[Logic | None] = []
    for section in draw.choice(_SHAPES).split():
        own = list(_draw_facts(parts, section, topics, draw))
        start = len(text)
        text += "\n" * bool(text) + _worded(parts, section, own, names, draw)
        clauses = [
            Clause(at := text.index(fact.wording, start), at + len(fact.wording), fact.wording)
            for fact in own
        ]
        facts.update(zip(clauses, own, strict=True))
        logic = (all_of if section in ("all", "sentence") else any_of)(map(Leaf, clauses))
        provisions.append(negation(logic) if section in ("none", "except") else logic)
    share = draw.choice([0.3, 0.5, 0.7, 1, 1])
    known = {clause: draw.random() < 0.55 for clause in facts if draw.random() < share}
    other = draw.choice([own for own in parts.lists["outcome"] if own != outcome])
    strays = [parts.frame("stray", draw, outcome=other)]
    return MarkedRule(
        text,
        all_of(provisions),
        [parts.frame("question", draw, **names)],
        strays,
        {clause: f"{'!' * fact.flipped}{fact.question}?" for clause, fact in facts.items()},
        {_scenario(parts, facts, known, draw): known},
    )


def _draw_facts(
    parts: Parts, section: str, topics: set[str], draw: random.Random
) -> Iterator[Fact]:
    """Each on a topic that is not yet among `topics`."""
    roles, most = _SECTIONS[section]
    for _ in range(draw.randint(1 + (section in (*_LISTS, "either")), most)):
        role = draw.choice(roles)
        free = [e for e in parts.entries if e.role == role and e.topic not in topics]
        (entry,) = draw.choices(free, [each.weight for each in free])
        topics.add(entry.topic)
        yield parts.fact(entry, draw)


def _worded(
    parts: Parts, section: str, facts: list[Fact], names: dict[str, str], draw: random.Random
) -> str:
    wordings = [fact.wording for fact in facts]
    joined = {
        name: parts.frame(joint, draw).join(wordings)
        for name, joint in (("all", "and"), ("any", "or"))
    }
    lines = [parts.frame(section, draw, **names, **joined)]
    if section in _LISTS:
        marker, end = parts.frame("marker", draw), "；" * is_chinese(lines[0])
        lines += [f"{_numbered(marker, place)} {text}{end}" for place, text in enumerate(wordings)]
    return "\n".join(lines)


def _benefit(outcome: str) -> str:
    return re.sub("^(?:申请|享受|参评|报考|领取|报名|办理|参加|在本地报名参加)+", "", outcome)


def _numbered(marker: str, place: int) -> str:
    return marker.translate(
        {ord("1"): str(place + 1), ord("①"): "①②③④"[place], ord("一"): "一二三四"[place]}
    )


def _scenario(
    parts: Parts, facts: dict[Clause, Fact], known: dict[Clause, bool], draw: random.Random
) -> str:
    said = []
    for clause, fact in facts.items():
        if clause in known:
            said.append(_literal(clause, known[clause], draw) or fact.statements[known[clause]])
        elif draw.random() < 0.2:
            said.append(fact.statements[None])
        elif draw.random() < 0.05 and (own := fact.statements[draw.random() < 0.7]).startswith(
            "我"
        ):
            said.append(parts.frame("other", draw) + own[1:])
    if draw.random() < 0.25:
        said.append(parts.frame("chatter", draw))
    if draw.random() < 0.3:
        other = parts.fact(draw.choice(parts.entries), draw)
        if not any(
            topic_terms(other.wording) & topic_terms(fact.wording) for fact in facts.values()
        ):
            said.append(other.statements[draw.random() < 0.5])
    draw.shuffle(said)
    text = ""
    for own in said:
        clipped = _I.sub("", own) if text and draw.random() < 0.5 else own
        text += (parts.frame("joint", draw) if text else "") + clipped
    return text and text + ("。" if is_chinese(text) else ".")


def _literal(clause: Clause, value: bool, draw: random.Random) -> str:
    """Now and then a person says it in the rule's own words."""
    asked, flipped = question_for(clause.text, clause.stem)
    if draw.random() > 0.12 or not is_chinese(asked) or "“" in asked:
        return ""
    words = asked[1:-2]
    if value != flipped:
        return f"我{words}"
    for opening, denial in (
        ("是", "不是"),
        ("有|具有|持有|拥有", "没有"),
        ("已经?|曾", "还没"),
        ("(?=[通参获受完取享签担])", "没有"),
    ):
        if match := re.match(opening, words):
            return f"我{denial}{words[match.end() :]}"
    return ""
