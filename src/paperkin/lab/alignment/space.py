"""One language's word vectors, and how a word finds its row among them."""

import re
from dataclasses import dataclass
from functools import cached_property

from paperkin.arrays import Floats
from paperkin.text.spelling import fold

_TAGGED = re.compile(
    "(.+)_(ADJ|ADP|ADV|AUX|CCONJ|DET|INTJ|NOUN|NUM|PART|PRON|PROPN|PUNCT|SCONJ|SYM|VERB|X)"
)


def split_tag(key: str) -> tuple[str, str]:
    """`("bank", "NOUN")` for `bank_NOUN`. A plain key has an empty tag."""
    match = _TAGGED.fullmatch(key)
    return (match[1], match[2]) if match else (key, "")


@dataclass(frozen=True, eq=False)
class WordSpace:
    """Keys are plain words or `lemma_POS`, commonest first, each with a row of `vectors`."""

    keys: list[str]
    vectors: Floats

    @property
    def dimension(self) -> int:
        return int(self.vectors.shape[1])

    def row_of_key(self, key: str) -> int | None:
        """The row of that very key or, failing it, of the same word written another way."""
        row = self._rows_by_key.get(key)
        return self.row_of_word(*split_tag(key)) if row is None else row

    def row_of_word(self, word: str, tag: str = "") -> int | None:
        """The word's commonest row, in any letter case. Tags must agree if both sides have one."""
        word = fold(word)
        if not tag:
            return self._rows_by_word.get(word)
        row = self._rows_by_word.get(f"{word}_{tag}")
        return self._rows_by_word.get(f"{word}_ANY") if row is None else row

    @cached_property
    def _rows_by_key(self) -> dict[str, int]:
        return {key: row for row, key in enumerate(self.keys)}

    @cached_property
    def _rows_by_word(self) -> dict[str, int]:
        rows: dict[str, int] = {}
        for row, key in enumerate(self.keys):
            word, tag = split_tag(key)
            word = fold(word)
            rows.setdefault(word, row)
            rows.setdefault(f"{word}_{tag or 'ANY'}", row)
        return rows
