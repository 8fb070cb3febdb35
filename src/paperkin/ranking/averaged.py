"""A paper as the mean of its words' vectors, in a space that several languages share."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from paperkin.arrays import Floats
from paperkin.lab.alignment.space import WordSpace
from paperkin.papers import Paper, Text
from paperkin.progress import Progress, silent
from paperkin.ranking.dense import fullest_first
from paperkin.text.analyzer import Analyzer, Word


class WordLookup(NamedTuple):
    """How one language's texts become rows of its space."""

    analyzer: Analyzer
    space: WordSpace

    def look_up(self, text: Text) -> Iterator[tuple[Word, int, int | None]]:
        """Each distinct content word, how often it occurs, and its row if it has one."""
        for word, count in self.analyzer.count_words(text.content).items():
            row = self.space.row_of_word(word.lemma, word.tag)
            yield word, count, self.space.row_of_word(word.form, word.tag) if row is None else row


class AveragedWords:
    lacking = "knows no word of"

    def __init__(
        self, load: Callable[[Progress], Mapping[str, WordLookup]], *, unique_words: bool
    ) -> None:
        """`load` gives each language's lookup. A query by a stored paper never needs them."""
        self._load = load
        self._unique_words = unique_words
        self._lookups: Mapping[str, WordLookup] = {}

    def prepare(self, progress: Progress) -> None:
        self._lookups = self._lookups or self._load(progress)

    def embed(self, subjects: Sequence[Paper | Text]) -> list[tuple[str, Floats | None]]:
        self.prepare(silent)
        return list(map(self._embed, subjects))

    def _embed(self, subject: Paper | Text) -> tuple[str, Floats | None]:
        for text in fullest_first(subject):
            if (vector := self._sum(text)) is not None:
                return text.lang, vector
        return subject.lang, None

    def _sum(self, text: Text) -> Floats | None:
        if (lookup := self._lookups.get(text.lang)) is None:
            return None
        counts: dict[int, int] = {}
        for _, count, row in lookup.look_up(text):
            if row is not None:
                counts[row] = 1 if self._unique_words else counts.get(row, 0) + count
        weights = np.array(list(counts.values()), np.float32)
        total: Floats = weights @ lookup.space.vectors[list(counts)]
        return total if total.any() else None
