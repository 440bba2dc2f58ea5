"""Keys that a teacher has shown only by colouring an option or making it bold."""

from gaokao_qa.formats.lines import Line, join
from gaokao_qa.formats.recognise.drafts import Draft, Problems
from gaokao_qa.formats.recognise.options import split_options
from gaokao_qa.formats.recognise.printed_keys import concluded, take_letters
from gaokao_qa.messages import say


def take_accented_keys(drafts: list[Draft], problems: Problems) -> None:
    """Use them if most choice questions without a key have one; a stray one is only listed."""
    keyless = [draft for draft in drafts if not draft.answer]
    if not any(line.accents for draft in keyless for line in draft.body):
        return
    choices = []
    for draft in keyless:
        found = split_options(join(draft.body))
        printed = take_letters(found.before, len(found.options))[0] if found.options else None
        if found.options and not (printed or concluded(join(draft.explanation).text)):
            choices.append((draft, found.accented))
    accented = [(draft, key) for draft, key in choices if key]
    if len(accented) * 2 <= len(choices):
        for draft, key in accented:
            problems.about(draft.number, "stray_accent", key=key)
        return
    for draft, key in accented:
        draft.answer = [Line(key)]
    problems.at(say("import.whole"), "accented_keys", count=len(accented))
