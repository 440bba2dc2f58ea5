"""Conversations generated from rule logic: a rule is drawn, then a person, then what they say."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass

from gaokao_qa.readers.rules.case import Case, Exchange
from gaokao_qa.readers.rules.logic import Clause, Logic, deciding, truth
from gaokao_qa.readers.rules.overlap import is_chinese, topic_terms
from gaokao_qa.readers.rules.parsing import parse_rule
from gaokao_qa.readers.rules.phrasing import question_for
from gaokao_qa.training.rules.labels import Labelled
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
_IRRELEVANT = 0.07


@dataclass(frozen=True)
class DrawnRule:
    text: str
    outcome: str
    facts: list[Fact]


def draw_rule(parts: Parts, draw: random.Random) -> DrawnRule:
    outcome = draw.choice(parts.lists["outcome"])
    names = {"outcome": outcome, "benefit": _benefit(outcome)}
    lines, facts, topics = [parts.frame("title", draw, **names)], [], set()
    for section in draw.choice(_SHAPES).split():
        roles, most = _SECTIONS[section]
        own = []
        listed = section in ("all", "any", "also", "none")
        for _ in range(draw.randint(1 + (listed or section == "either"), most)):
            role = draw.choice(roles)
            free = [e for e in parts.entries if e.role == role and e.topic not in topics]
            (entry,) = draw.choices(free, [each.weight for each in free])
            topics.add(entry.topic)
            own.append(parts.fact(entry, draw))
        if len(own) > 2 and section == "all" and is_chinese(outcome) and draw.random() < 0.3:
            own[:2] = [_both(own[0], own[1], draw)]
        wordings = [fact.wording for fact in own]
        joined = {
            name: parts.frame(joint, draw).join(wordings)
            for name, joint in (("all", "and"), ("any", "or"))
        }
        lines.append(parts.frame(section, draw, **names, **joined))
        if listed:
            marker, end = parts.frame("marker", draw), "；" * is_chinese(outcome)
            lines += [
                f"{_numbered(marker, place)} {text}{end}" for place, text in enumerate(wordings)
            ]
        facts += own
    return DrawnRule("\n".join(filter(None, lines)), outcome, facts)


def _both(first: Fact, second: Fact, draw: random.Random) -> Fact:
    """Two demands in one item of a list. Either can break it, and half does not meet it."""
    one = draw.choice([first, second])
    met = f"{first.statements[True]}，{second.statements[True]}"
    statements = {True: met, False: one.statements[False], None: one.statements[True]}
    return Fact(
        f"{first.wording}，{second.wording}",
        statements,
        f"你是否{first.wording}且{second.wording}",
        False,
    )


def _benefit(outcome: str) -> str:
    return re.sub("^(?:申请|享受|参评|报考|领取|报名|办理|参加|在本地报名参加)+", "", outcome)


def _numbered(marker: str, place: int) -> str:
    return marker.translate(
        {ord("1"): str(place + 1), ord("①"): "①②③④"[place], ord("一"): "一二三四"[place]}
    )


def conversations(parts: Parts, rule: DrawnRule, draw: random.Random) -> Iterator[Labelled]:
    """One, unless the parser cuts the rule otherwise than it was put together."""
    outcome, stray = rule.outcome, draw.random() < _IRRELEVANT
    if stray:
        outcome = draw.choice([own for own in parts.lists["outcome"] if own != outcome])
    kind = "stray" if stray and "stray" in parts.lists and draw.random() < 0.5 else "question"
    question = parts.frame(kind, draw, outcome=outcome, benefit=_benefit(outcome))
    parsed = parse_rule(rule.text, question)
    facts = _facts_by_clause(rule, parsed.conditions)
    if (
        not facts
        or parsed.logic is None
        or (
            stray
            and not (topic_terms(question) and (kind == "stray" or _benefit(outcome) in question))
        )
    ):
        return
    person = _person(parsed.logic, list(facts), draw)
    share = draw.choice([0, 0.3, 0.5, 0.7, 1, 1]) * (not stray or draw.random() < 0.4)
    known = {clause: value for clause, value in person.items() if draw.random() < share}
    scenario = _scenario(parts, facts, known, draw) if share or draw.random() < 0.3 else ""
    history: list[Exchange] = []
    for _ in range(0 if stray else draw.choice([0, 0, 0, 1, 2, 3, 6])):
        if truth(parsed.logic, known) is not None:
            break
        pending = deciding(parsed.logic, known)
        clause = pending[0] if draw.random() < 0.7 else draw.choice(pending)
        asked, flipped = question_for(clause.text, clause.stem)
        if draw.random() < 0.7:
            asked, flipped = facts[clause].question + "?", facts[clause].flipped
        twin = pending[1] if len(pending) > 1 and clause == pending[0] else None
        if (
            twin
            and person[twin] == person[clause]
            and twin.start - clause.end < 4
            and draw.random() < 0.4
        ):
            # One question may cover what the parser took for two conditions.
            opening = "你是否" if is_chinese(asked) else "Is it true that "
            asked, flipped = f"{opening}{rule.text[clause.start : twin.end]}?", False
            known[twin] = person[twin]
        known[clause] = person[clause]
        history.append((asked, person[clause] != flipped))
    value = truth(parsed.logic, known)
    decision = "irrelevant" if stray else {True: "yes", False: "no", None: "ask"}[value]
    case = Case.of(rule.text, question, scenario, tuple(history))
    asked_next = deciding(parsed.logic, known)[0] if decision == "ask" else None
    yield Labelled(case, decision, {clause: known.get(clause) for clause in facts}, asked_next)


def _facts_by_clause(rule: DrawnRule, clauses: tuple[Clause, ...]) -> dict[Clause, Fact]:
    found = {}
    for fact in rule.facts:
        start = rule.text.rfind(fact.wording)
        own = [c for c in clauses if c.start < start + len(fact.wording) and c.end > start]
        if len(own) == 1:
            found[own[0]] = fact
    return found if len(found) == len(clauses) == len(rule.facts) else {}


def _person(logic: Logic, clauses: list[Clause], draw: random.Random) -> dict[Clause, bool]:
    """As often one who qualifies as one who does not."""
    wanted = draw.random() < 0.5
    for _ in range(12):
        person = {clause: draw.random() < 0.5 for clause in clauses}
        if truth(logic, person) == wanted:
            break
    return person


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
