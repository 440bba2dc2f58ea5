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
    AMOUNTS,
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

_OWN_TRAIT = "^(?:申请|报名)[人者时](?!.*[时前]$).."


def provisions(sentence: Piece) -> list[Provision]:
    return _provisions(sentence) + bracketed_waivers(sentence)


def bracketed_waivers(piece: Piece) -> list[Provision]:
    inner = (piece[slice(*match.span(1))] for match in re.finditer(r"\(([^()]*)\)", piece.text))
    return [each for own in inner if (match := own.find(WAIVER)) for each in _waiver(own, match)]


def _unlabelled(sentence: Piece) -> Piece:
    sentence = sentence.without("(?:【[^】]*】|_+)?(?:(?:注意?|说明|其中),|另外|此外)?")
    label = sentence.find("^[^,;:]{1,24}:")
    titled = label and not re.search(f"{SCOPE}|{MODAL}|{GRANTED}", label[0])
    return sentence[label.end() :] if label and titled else sentence


def _provisions(sentence: Piece) -> list[Provision]:
    sentence = _unlabelled(sentence)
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
    between = sentence.bare[refused.end() : granted.start()] if refused and granted else ""
    if sentence.find("^一种是.*另一种"):
        return _provision("grant", sentence, sentence[:0])
    if refused and _before(refused, granted) and not re.search("[的者且]|^[^,]*,$", between):
        return _refusing(sentence[: refused.start()], sentence[refused.start() :])
    if scope and _before(scope, granted):
        return _scoping(sentence[: scope.end()], sentence[scope.end() :])
    if granted := granted or (None if modal else sentence.find(BENEFIT)):
        return _granting(sentence[: granted.start()], sentence[granted.start() :])
    if either := sentence.find("要么"):
        return _provision("require", sentence[either.end() :], sentence[: either.start()])
    if modal := modal or sentence.find("(?<![主重只不想摘纪简])要(?![求素点想])"):
        return _demanding(sentence, modal)
    if sentence.find("不[得能](?:超过|[低少高]于|有|患)") and not sentence.find(AMOUNTS):
        return _provision("require", sentence, sentence[:0])
    return []


def _before(match: re.Match[str], other: re.Match[str] | None) -> bool:
    return other is None or match.start() <= other.start()


def _refusing(who: Piece, outcome: Piece) -> list[Provision]:
    if who.find("否则$"):
        return _provisions(who.without(closing="否则"))
    if who.find("^逾期(?!未还)|^过期|一经"):
        return []
    if (cut := who.find(",[^,]*$")) and who.find(f"{MODAL}|{SCOPE}"):
        return [*plain_provisions(who[: cut.start()]), *_refusing(who[cut.start() :], outcome)]
    if who.find(f"{MODAL}.{{4}}") and not who.find("[的者]$"):
        return plain_provisions(who)
    if is_anyone(who) and (named := outcome.find("^不(?:适用于|接受|受理)")):
        who = outcome[named.end() :].without(closing="的?(?:申请|报名)")
    elif who.find("^(?:要想|(?:申请|报名|参评|参赛)[人者]$)") and outcome.find("^不[得能]"):
        # What applicants may not do is itself the ground for refusing them.
        acts = any_of(map(conditions, outcome.split("(?:^|[,、]也?)不[得能]")))
        return [Provision("exclude", acts, who)]
    return _provision("exclude", who, outcome)


def _scoping(subject: Piece, rest: Piece) -> list[Provision]:
    if not rest or subject.find(f"(?:{OTHER_MATTERS.pattern}).{{0,2}}(?:{SCOPE})$"):
        return []
    if named := rest.find("(?<=[两三四五几][类种]).{0,12}?(?:,即|,分别[是为]|,包括|:)(?=..)"):
        rest = rest[named.end() :]
    whom, *later = rest.split(rf",(?=每|用于|标准|名额|由|[^,]*(?:{REFUSED}|发给))")
    force: Force = "grant" if subject.find("给$|授予$") else "require"
    found = _provision(force, whom.without(closing="开放|招生|发放|申请|报名|参加"), subject)
    return found + [each for part in later for each in _provisions(part)]


def _demanding(sentence: Piece, modal: re.Match[str]) -> list[Provision]:
    who, demand = sentence[: modal.start()], sentence[modal.end() :]
    who = who.without("同时|另外|此外", "还|也|均|都|同时|则|一般|原则上")
    if cut := who.find(",(?=[^,]+$)"):
        first, own = who[: cut.start()], sentence[who.start - sentence.start + cut.end() :]
        if first.find("的$") and not _names_asker(first):
            return [Provision("duty", conditions(first), own, conditions(own))]
        if _names_asker(first) and not _names_asker(who[cut.end() :]):
            return plain_provisions(own)
    if _names_asker(who) or modal[0] == "要求":
        return [] if is_procedure(demand) else _provision("require", demand, who)
    if who.find("[的者]$") or is_identity(who):
        then = None if is_procedure(demand) else conditions(demand)
        return [Provision("duty", conditions(who), demand, then)]
    idle = is_procedure(sentence) or sentence.find(AMOUNTS)
    return [] if idle else _provision("require", sentence, sentence[:0])


def _names_asker(piece: Piece) -> bool:
    return is_anyone(piece) or bool(piece.find(PURPOSE) and not piece.find(_OWN_TRAIT))


def is_procedure(piece: Piece) -> bool:
    first = re.split("[,且]|并", piece.text)[0]
    return bool(PROCEDURE.search(first)) and not piece.find("具有|具备|年满|出生|户籍|以上")


def last_resort(sentence: Piece) -> list[Provision]:
    """Where a text has no word such as 可以 or 须, whoever a sentence describes is its subject."""
    sentence = _unlabelled(sentence)
    subject = sentence.find(f"^.{{4,}}?的[^,的]{{0,6}}?(?:{PERSON}(?![、和及或])|(?=,))")
    if subject is None or is_procedure(sentence[: subject.end()]):
        return []
    return _provision("grant", sentence[: subject.end()], sentence[subject.end() :])


def _granting(who: Piece, outcome: Piece) -> list[Provision]:
    outcome, *later = outcome.split(f",(?=[^,]*(?:{REFUSED}|{MODAL}|前提是|条件是))") or [outcome]
    who = who.without("[^,]{2,12}[后时起],(?=凡)")
    who = who.without("(?:(?:为(?:了|进一步|鼓励|帮助|支持)|根据|按照)[^,]*,)+")
    if (match := who.find(MODAL)) and _names_asker(who[: match.start()]):
        who = who[match.end() :]
    force: Force = "grant"
    # 超过两周的，只有…才 speaks of one case among others.
    if (outcome.find("^(?:方|才)") or who.find("只有|上述|以上条件")) and not who.find("的,只有"):
        force = "require"
    elif outcome.find("^(?:也|亦|同样)|破格|直接") or (outcome.text == "即可" and who.find("的,")):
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
    who = who.without(f"{ANYONE}们?(?:,|(?=[只如若在因]))", OFFICE)
    logic = None if is_anyone(who) else conditions(who)
    return [Provision(force, logic, outcome)] if logic else []
