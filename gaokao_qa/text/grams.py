"""Characters and their pairs, by which Chinese wordings are compared."""


def pairs(text: str) -> list[str]:
    return list(map(str.__add__, text, text[1:]))


def grams(text: str) -> set[str]:
    return {*text, *pairs(text)}
