"""Whether a text has some words in a row."""

import re
from collections.abc import Iterator, Sequence
from os.path import commonprefix

from paperkin.papers import Text
from paperkin.text.lookalikes import fold_letters
from paperkin.text.words import folded_words

_BEGINNING_LETTERS = 4


def stretches(text: Text, *, title_only: bool = False) -> Iterator[str]:
    """The title, the keywords and the paragraphs. No phrase runs from one into the next."""
    yield text.title
    if not title_only:
        yield from text.keywords
        yield from text.abstract.split("\n\n")
        yield from text.body.split("\n\n")


class PhraseTest:
    def __init__(self, slots: Sequence[frozenset[str]]) -> None:
        """Each slot holds the forms that may stand in one place, as `folded_words` spells them."""
        choices = (f"(?:{'|'.join(map(re.escape, forms))})" for forms in slots)
        self._pattern = re.compile(f" {' '.join(choices)} ")
        # Looking for a word's beginning is many times as quick as cutting a text into words.
        self._beginnings = [_beginnings(forms) for forms in slots if all(map(str.isalpha, forms))]

    def __call__(self, stretch: str) -> bool:
        folded = fold_letters(stretch).replace("\u0301", "")
        if not all(any(part in folded for part in parts) for parts in self._beginnings):
            return False
        return bool(self._pattern.search(f" {' '.join(folded_words(stretch))} "))


def _beginnings(forms: frozenset[str]) -> set[str]:
    shared = commonprefix(list(forms))  # noqa: RUF071 - of words, not of paths
    return {form[: max(len(shared), _BEGINNING_LETTERS)] for form in forms}
