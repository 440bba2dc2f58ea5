"""What a Chinese sentence provides: who may, who must and who may not."""

import re
from dataclasses import replace

from gaokao_qa.readers.rules.chinese_conditions import (
    ANYONE,
    MODAL,
    PERSON,
    conditions,
    is_anyone,
    is_identity,
    is_predicate,
)
from gaokao_qa.readers.rules.chinese_words import (
    BENEFIT,
    GRANTED,
    OFFICE,
    OTHER_MATTERS,
    PROCEDURE,
    PURPOSE,
    REFUSED,
    SCOPE,
    WAIVER,
)
from gaokao_qa.readers.rules.grammar import Force, Piece, Provision
from gaokao_qa.readers.rules.logic import Logic, all_of, any_of, negation


def provisions(sentence: Piece) -> list[Provision]:
    return _provisions(sentence) + bracketed_waivers(sentence)


def bracketed_waivers(piece: Piece) -> list[Provision]:
    inner = (piece[slice(*match.span(1))] for match in re.finditer(r"\(([^()]*)\)", piece.text))
    return [each for own in inner if (match := own.find(WAIVER)) for each in _waiver(own, match)]


def _provisions(sentence: Piece) -> list[Provision]:
    sentence = sentence.without("(?:注意?|备注|说明|另外|此外|其中)[:,]?")
    if match := sentence.find(WAIVER):
        return _waiver(sentence, match)
    if match := sentence.find("^除(?!非)了?(.+?)[以之]?外(?![语地省国籍出]),?"):
        named, rest = sentence[slice(*match.span(1))], sentence[match.end() :]
        if rest.find(f"^(?:{ANYONE})?(?:还|也|另)"):
            return [Provision("require", conditions(named), rest), *_provisions(rest)]
        return _excepting(_provisions(rest), conditions(named), rest)
    if match := sentence.find(
        "(?:^|[,;] ?)(?:但是?|不过|除非)|[,;](?=[^,;]*(?:除外|不在此[限列])$)"
    ):
        main, rest = sentence[: match.start()], sentence[match.end() :]
        if "除非" in match[0] and (otherwise := rest.find(",(?:否则)?")) and not main:
            main, rest = rest[otherwise.end() :], rest[: otherwise.start()]
        found = _provisions(main) if main else []
        exception = rest.without(closing="的?(?:除外|不在此[限列])")
        if "除非" in match[0] or len(exception) < len(rest):
            return _excepting(found, conditions(exception), main)
        if found or not main:
            return found + _provisions(rest)
    if match := sentence.find("(?:除外|不在此[限列])$"):
        return _provision("exclude", sentence[: match.start()], sentence[match.start() :])
    return plain_provisions(sentence)


def _excepting(found: list[Provision], exception: Logic | None, main: Piece) -> list[Provision]:
    if main.find(f"^[^,的]{{0,6}}{REFUSED}"):
        found = []
    if not found:
        if main.find(REFUSED):
            return [Provision("require", exception, main)]
        return [Provision("exclude", exception, main)]
    last = found[-1]
    if last.force == "require":
        return [*found[:-1], replace(last, logic=any_of([last.logic, exception]))]
    return [*found[:-1], replace(last, logic=all_of([last.logic, negation(exception)]))]


def _waiver(sentence: Piece, match: re.Match[str]) -> list[Provision]:
    *before, who = sentence[: match.start()].without(closing="可以?").split("[,;]") or [
        sentence[:0]
    ]
    found = [Provision("require", conditions(part, listed=True), part) for part in before]
    named = sentence[match.start() :]
    return [*found, Provision("waive", conditions(who, listed=True), named)]


def plain_provisions(sentence: Piece) -> list[Provision]:
    refused, granted = sentence.find(REFUSED), sentence.find(GRANTED)
    scope, modal = sentence.find(SCOPE), sentence.find(MODAL)
    if sentence.find("^[不未](?:符合|满足|具备|达到)(?:上述|以上|前款)?.{0,3}(?:条件|要求)"):
        return []
    # In 因病不能考试的，可以缓考 the refusal is part of the condition.
    if refused and granted and re.search("[的者]", sentence.bare[refused.end() : granted.start()]):
        refused = None
    if refused and not (granted and granted.start() < refused.start()):
        who, outcome = sentence[: refused.start()], sentence[refused.start() :]
        if who.find("否则$"):
            return _provisions(who.without(closing="否则"))
        if is_anyone(who) and (named := outcome.find("^不(?:适用于|接受|受理)")):
            who = outcome[named.end() :].without(closing="的?(?:申请|报名)")
        if who.find("^逾期(?!未还)|^过期|一经"):
            return []
        earlier = (
            plain_provisions(who[: cut.start()]) if modal and (cut := who.find(",[^,]*$")) else []
        )
        who = who[cut.start() :] if earlier and cut else who
        return [*earlier, *_provision("exclude", who, outcome)]
    if scope and not (granted and granted.start() < scope.start()):
        if OTHER_MATTERS.search(sentence.bare[: scope.start()][-4:]):
            return []
        whom, *rest = sentence[scope.end() :].split(
            rf",(?=每|用于|标准|名额|由|[^,]*{REFUSED})"
        ) or [sentence[:0]]
        found = _provision(
            "require",
            whom.without(closing="开放|招生|发放|申请|报名|参加"),
            sentence[: scope.end()],
        )
        return found + [each for part in rest for each in _provisions(part)]
    if granted:
        return _granting(sentence[: granted.start()], sentence[granted.start() :])
    if not modal:
        benefit = sentence.find(BENEFIT)
        return (
            _granting(sentence[: benefit.start()], sentence[benefit.start() :]) if benefit else []
        )
    who, demand = sentence[: modal.start()], sentence[modal.end() :]
    who = who.without("同时|另外|此外", "还|也|均|都|同时|则|一般|原则上")
    if (
        (cut := who.find(",(?=[^,]+$)"))
        and _names_asker(who[: cut.start()])
        and not _names_asker(who[cut.end() :])
    ):
        return plain_provisions(sentence[who.start - sentence.start + cut.end() :])
    if _names_asker(who):
        return [] if is_procedure(demand) else _provision("require", demand, who)
    if who.find("[的者]$") or is_identity(who):
        return [
            Provision(
                "duty",
                conditions(who),
                demand,
                None if is_procedure(demand) else conditions(demand),
            )
        ]
    return [] if is_procedure(sentence) else _provision("require", sentence, sentence[:0])


def _names_asker(piece: Piece) -> bool:
    return is_anyone(piece) or bool(piece.find(PURPOSE))


def is_procedure(piece: Piece) -> bool:
    return bool(PROCEDURE.search(piece.text)) and not piece.find("具有|具备|年满|出生|户籍|以上")


def _granting(who: Piece, outcome: Piece) -> list[Provision]:
    outcome, *later = outcome.split(f",(?=[^,]*(?:{REFUSED}|{MODAL}|前提是|条件是))") or [outcome]
    who = who.without("(?:(?:为(?:了|进一步|鼓励|帮助|支持)|根据|按照)[^,]*,)+")
    if (match := who.find(MODAL)) and who[: match.start()].find(PURPOSE):
        who = who[match.end() :]
    force: Force = "grant"
    if outcome.find("^(?:方|才)") or who.find("只有|上述|以上条件"):
        force = "require"
    elif outcome.find("^(?:也|亦|同样)|破格"):
        force = "instead"
    idle: object = outcome.find(
        "咨询|查询|致电|登录|下载|反映|举报|申诉|优先考虑|用于"
    ) or who.find("疑问|异议|同等条件")
    # 贷款可分期偿还 and 每人可申请一次 are about no kind of person.
    idle = idle or not (
        force == "require" or who.find(f"[的者后]$|,|{PERSON}") or is_predicate(who)
    )
    found = [] if idle else _provision(force, who, outcome)
    for part in later:
        premise = part.find("前提是|条件是")
        found += (
            _provision("require", part[premise.end() :], outcome) if premise else _provisions(part)
        )
    return found


def _provision(force: Force, who: Piece, outcome: Piece) -> list[Provision]:
    who = who.without(f"{ANYONE}(?:,|(?=[只如若在因]))", OFFICE)
    logic = None if is_anyone(who) else conditions(who)
    return [Provision(force, logic, outcome)] if logic else []
