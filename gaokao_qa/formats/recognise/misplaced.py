"""Keys and labels that stand where the later steps would not look for them."""

import re
from collections.abc import Iterator

from gaokao_qa.formats.recognise.tokens import NOTES, Token, starts_options
from gaokao_qa.formats.recognise.vocabulary import LETTERS

_BRACKETED_REASON = re.compile(r"[A-H]{1,4}\s+\[(?=.*[\u4e00-\u9fff]{4}).{8,}\]")


def put_in_place(tokens: list[Token]) -> list[Token]:
    """Each key labelled and after its options, and no label that has nothing under it."""
    tokens = list(_keys_after_options(tokens))
    ends = [*(token.look in NOTES for token in tokens[1:]), True]
    return [
        token
        for token, is_last in zip(tokens, ends, strict=False)
        if not (is_last and token.text in ("【分析】", "【点睛】"))
    ]


def _keys_after_options(tokens: list[Token]) -> Iterator[Token]:
    has_options = False
    held: Token | None = None
    for index, token in enumerate(tokens):
        if held and token.look != "option":
            yield held
            held = None
        following = tokens[index + 1] if index + 1 < len(tokens) else None
        if token.look == "number" or token.look in NOTES:
            after_stem = index and not has_options and tokens[index - 1].look not in NOTES
            is_key = token.look == "answer" and re.fullmatch(rf" ?{LETTERS}", token.content.text)
            if is_key and after_stem and following and _is_option_list(tokens, index + 1):
                held = token
                continue
            has_options = False
        elif has_options and _is_bare_key(token, following):
            token.look, token.label, has_options = "answer", "答案", False
        yield token
        has_options = has_options or (token.look not in NOTES and starts_options(tokens, index))
    if held:
        yield held


def _is_option_list(tokens: list[Token], index: int) -> bool:
    return tokens[index].look == "option" and starts_options(tokens, index)


def _is_bare_key(token: Token, following: Token | None) -> bool:
    """`B [why]`, or a lone `B` before its explanation."""
    explained = following is not None and following.label == "解析"
    return bool(
        _BRACKETED_REASON.fullmatch(token.text)
        or (explained and re.fullmatch("[A-H]{1,4}", token.text))
    )
