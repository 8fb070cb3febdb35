"""From a bilingual dictionary's entries to rows of two spaces."""

from collections.abc import Sequence

import numpy as np

from paperkin.arrays import Integers
from paperkin.lab.alignment.space import WordSpace, split_tag
from paperkin.text.lemmas import lemmatise

Entries = Sequence[tuple[str, str]]
"""Words, each with one of its translations."""

_WEAK_PAIRS = 25
_COMMON_PAIRS = 5000


def overlap(entries: Entries, source: WordSpace, target: WordSpace) -> int:
    """How many entries have both their words in the spaces."""
    return sum(
        source.row_of_key(word) is not None and target.row_of_key(translation) is not None
        for word, translation in entries
    )


def row_pairs(
    entries: Entries, languages: Sequence[str], source: WordSpace, target: WordSpace
) -> Integers:
    """The distinct pairs of rows. An inflected word that a space lacks stands for its lemma."""
    words, translations = zip(*entries, strict=True)
    rows = zip(
        _rows(words, languages[0], source), _rows(translations, languages[1], target), strict=True
    )
    return np.array(sorted({pair for pair in rows if None not in pair}), np.int64).reshape(-1, 2)


def few_pairs(pairs: Integers, seed: int) -> Integers:
    """The 25 pairs of weak supervision, drawn among the commonest words'."""
    return np.random.default_rng(seed).permutation(pairs[:_COMMON_PAIRS])[:_WEAK_PAIRS]


def translate(entries: Entries, languages: Sequence[str], target: WordSpace) -> WordSpace:
    """A space for the entries' words, in which each has the mean vector of its translations.

    The lemma of an inflected entry that is not an entry itself gets that entry's translations.
    """
    words, translations = zip(*entries, strict=True)
    rows: dict[str, set[int]] = {}
    for word, row in zip(words, _rows(translations, languages[1], target), strict=True):
        if row is not None:
            rows.setdefault(word, set()).add(row)
    plain = [word for word in rows if not split_tag(word)[1]]
    for word, lemma in zip(plain, lemmatise(plain, languages[0]), strict=True):
        rows.setdefault(lemma, rows[word])
    vectors = [target.vectors[sorted(translated)].mean(axis=0) for translated in rows.values()]
    return WordSpace(list(rows), np.array(vectors))


def _rows(keys: Sequence[str], lang: str, space: WordSpace) -> list[int | None]:
    rows = {key: space.row_of_key(key) for key in keys}
    missing = [key for key, row in rows.items() if row is None and not split_tag(key)[1]]
    rows.update(zip(missing, map(space.row_of_word, lemmatise(missing, lang)), strict=True))
    return [rows[key] for key in keys]
