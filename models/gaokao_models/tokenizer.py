"""The encoder's WordPiece tokenizer, with offsets. It expects folded text."""

from dataclasses import dataclass
from pathlib import Path

import tokenizers
from tokenizers import models, normalizers, pre_tokenizers


@dataclass(frozen=True)
class Tokens:
    ids: list[int]
    offsets: list[tuple[int, int]]


class Tokenizer:
    def __init__(self, folder: Path) -> None:
        self._pieces = tokenizers.Tokenizer(models.WordPiece.from_file(str(folder / "vocab.txt")))
        self._pieces.normalizer = normalizers.BertNormalizer(lowercase=False, strip_accents=True)
        # An emoji would otherwise turn the word or number beside it into one [UNK].
        symbols = pre_tokenizers.Split(tokenizers.Regex(r"[\p{So}\p{Sk}]+"), "isolated")
        self._pieces.pre_tokenizer = pre_tokenizers.Sequence(
            [pre_tokenizers.BertPreTokenizer(), symbols]
        )
        self.cls, self.sep, self.unk, self.mask = (
            self._pieces.token_to_id(f"[{name}]") for name in ("CLS", "SEP", "UNK", "MASK")
        )

    def encode(self, text: str) -> Tokens:
        # JSON can carry half a surrogate pair; "replace" keeps the length.
        encoding = self._pieces.encode(text.encode("utf-8", "replace").decode("utf-8"))
        return Tokens(encoding.ids, encoding.offsets)
