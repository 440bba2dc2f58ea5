"""What an English sentence, or the lead of a list, provides."""

import re
from dataclasses import dataclass
from typing import Literal

from gaokao_qa.readers.rules.logic import Logic, all_of, any_of, negation
from gaokao_qa.readers.rules.piece import Piece

# grant: enough for the outcome, like any other grant. require: needed. exclude: rules it out.
Force = Literal["grant", "require", "exclude"]

_IF = (
    r"\b(?:(?<!even )(?<!check )(?<!see )(?<!out )(?:only )?if|when|once|as long as|so long as"
    r"|provided(?: that)?(?= (?:you|the|it))|providing(?= you)"
    r"|while(?= you)|where(?= you)|after(?= you))\b"
)
_UNLESS = r"\b(?:unless|except(?: for| if| when)?)\b"
_MUST = (
    r"\b(?:must|needs? to|ha(?:ve|s) to|(?:is|are) required to|should|shall"
    r"|you(?:'ll| will)? need)\b(?: also)?"
)
_MAY = (
    r"\b(?:can(?:not|'t)?|may|might|could|will|won't|(?:is|are)(?: also| not)? "
    r"(?:eligible|entitled|exempt)|qualif(?:y|ies))\b"
)
_FOR = (
    r"\b(?:(?:available|open|limited|designed|intended|eligible|payable) (?:only )?(?:to"
    r"|for)|(?:loans?|assistance|grants?|benefits|services) to)\b"
)
_REFUSED = (
    r"n't\b|\b(?:cannot|not|no|never|ban|banned|prohibited|ineligible|exempt|exceptions?|illegal)\b"
)
_VERB = (
    r"(?:you|your|they|it|he|she|be|are|is|was|were|have|has|had|do|does|don't|did|not|can|get|live"
    r"|work|meet|receive|need|want|pay|claim|make|hold|own|earn|provide|wish|who|if|must|will)\b"
)
_OPENING = r"(?:(?:and|or|but|if|either|both|also|that|then|who|only)\b[ ,]*)*"
_CLOSING = r"(?:[ ,;]+(?:and|or|but|either|both))+"
_ANY = (
    r"\b(?:(?:one|any|either|1) (?:or more )?of|either|at least one"
    r"|includ\w+|such as|for example)\b"
)
_DANGLING = (
    r"following|of these|\b(?:appl(?:y|ies)|an?|the|for|since|of|to"
    r"|in|is|are|from|with|by|on|get|getting|take)$"
)
_BARE_STEM = r"(?:you|they|it|he|she|your \w+)(?:'re|'ve|'s| are| have| is| were| must| must be)?"


@dataclass
class Provision:
    force: Force
    logic: Logic | None
    outcome: Piece


@dataclass(frozen=True)
class Lead:
    """What the words before a list say of it."""

    force: Force
    # How many items must hold: 0 is all, and None is unsaid.
    least: int | None
    outcome: Piece
    # Conditions in the lead itself, which hold beside the list's.
    logic: Logic | None = None
    stem: str = ""
    # Whether it names an outcome, and so is no mere branch of an outer list.
    concludes: bool = False


def sentences(piece: Piece) -> list[Piece]:
    return piece.split(r"(?<!\b\w)(?<!\betc)(?<!\bno)[.!?] +")


def stated_count(piece: Piece) -> int | None:
    if piece.find(r"\b(?:all|both|each)\b(?! (?:passengers|people))"):
        return 0
    return 1 if piece.find(_ANY) else None


def looks_back(sentence: Piece) -> bool:
    return bool(sentence.find(r"\bof (?:these|the above)\b")) and stated_count(sentence) is not None


def lead(piece: Piece) -> Lead:
    cut = piece.find(f"{_IF}|{_UNLESS}")
    outcome, rest = (piece[: cut.start()], piece[cut.end() :]) if cut else (piece, piece[:0])
    if cut and not outcome and (comma := rest.find(",[^,]*$")):
        rest, outcome = rest[: comma.start()], rest[comma.start() :]
    stem = piece.find(rf"\b{_BARE_STEM}(?=(?: either| both| also)?$)")
    rest = rest.without(closing=rf"(?:\b(?:and|but|or) )?\b{_BARE_STEM}(?: either| both)?")
    if rest.find(_DANGLING) or rest.text.count(" ") < 2:
        whole = rest.find(r"^.*(?=\b(?:and|but|if)\b)")
        rest = rest[: whole.end() if whole else 0]
    own = item(rest.without(closing=r"\b(?:if|and|but)"))
    unless = bool(cut and re.match(_UNLESS, cut[0]))
    force: Force = "exclude" if bool(outcome.find(_REFUSED)) != unless else "require"
    count = stated_count(piece)
    if count is None and (cut or not piece.find(rf"{_MUST}|^to |\brequire|\beligib\w+$")):
        count = 1
    return Lead(
        force, count, outcome, own, stem[0] if stem else "", concludes=bool(outcome.find(_MAY))
    )


def count_by_items(items: list[Piece], stated: int | None) -> int:
    for ending, count in (("or", 1), ("and", 0)):
        if any(own.find(rf"\b{ending}\W*$") for own in items):
            return count
    demands = sum(bool(own.find(r"\b(?:must|shall)\b|^(?:meet|be|have) ")) for own in items)
    return 0 if 2 * demands > len(items) else stated or 0


def item(piece: Piece, stem: str = "") -> Logic | None:
    piece = piece.without(_OPENING, _CLOSING)
    if match := piece.find(_UNLESS):
        return all_of([item(piece[: match.start()], stem), negation(item(piece[match.end() :]))])
    for joint, join in (("or", any_of), ("(?:and|but)", all_of)):
        parts = piece.split(rf"(?<!\byou),? {joint} (?={_VERB})|, (?={_VERB}.*, {joint} {_VERB})")
        if len(parts) > 1 and all(" " in part.text for part in parts):
            subject = re.match(r"(?:you|they)\b", parts[0].text)
            return join(item(part, subject[0] if subject else stem) for part in parts)
    return piece.leaf(stem=stem)


def provisions(sentence: Piece) -> list[Provision]:
    if match := sentence.find(_UNLESS):
        main = sentence[: match.start()]
        exception = item(sentence[match.end() :])
        found = provisions(main) if main.find(f"{_IF}|^(?:to|in order) ") else []
        if found and found[0].force == "require":
            return [Provision("require", any_of([found[0].logic, exception]), found[0].outcome)]
        return [*found, Provision("require" if main.find(_REFUSED) else "exclude", exception, main)]
    if match := sentence.find(_IF):
        outcome, who = sentence[: match.start()], sentence[match.end() :]
        if len(outcome) < 10 and (
            cut := who.find(rf", (?:then )?(?=[^,]*(?:{_MAY}|{_MUST}))") or who.find(",")
        ):
            who, outcome = who[: cut.start()], who[cut.end() :]
        if further := outcome.find(_IF):
            logic = all_of([item(who), item(outcome[further.end() :])])
            return [_concluding(logic, outcome[: further.start()])]
        return [_concluding(item(who), outcome)]
    if match := sentence.find(r"\b(?:appl(?:y|ies) to|includes?|including|such as)\b"):
        kinds = sentence[match.end() :].split(",(?: and| or)? | (?:and|or) ")
        return [_concluding(any_of(own.leaf() for own in kinds), sentence[: match.end()])]
    if match := sentence.find(_MUST):
        subject = re.search(r"(?:your \w+|you|they)$", sentence[: match.start()].text)
        logic = item(sentence[match.end() :], subject[0] if subject else "")
        return [Provision("require", logic, sentence[: match.start()])]
    if match := sentence.find(_FOR):
        return [_concluding(item(sentence[match.end() :]), sentence[: match.end()])]
    match = sentence.find(_MAY)
    if (
        match
        and " " in sentence.text[: match.start()].strip()
        and not sentence.find(r"^(?:you|we|it|this|they|there|the)\b")
    ):
        return [_concluding(item(sentence[: match.start()]), sentence[match.start() :])]
    return []


def _concluding(logic: Logic | None, outcome: Piece) -> Provision:
    return Provision("exclude" if outcome.find(_REFUSED) else "grant", logic, outcome)


def asks_opposite(question: str, found: list[Provision]) -> bool:
    return bool(re.search(_REFUSED, question)) and any(each.force == "exclude" for each in found)
