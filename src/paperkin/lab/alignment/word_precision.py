"""Bilingual lexicon induction: how often a word's nearest foreign word is a translation."""

from collections import defaultdict
from collections.abc import Sequence

from paperkin.arrays import Integers, unit
from paperkin.lab.alignment.nearest import nearest, nearest_by_csls
from paperkin.lab.alignment.space import WordSpace, split_tag


def word_precision(
    source: WordSpace, target: WordSpace, entries: Sequence[tuple[str, str]]
) -> dict[str, float | None]:
    """In percent: precision among the covered words, and how many of the words are covered.

    A word is covered when it and at least one of its translations have vectors. The candidates
    are the target's whole vocabulary.
    """
    rows: dict[str, int] = {}
    right: dict[str, set[str]] = defaultdict(set)
    for word, translation in entries:
        row, target_row = source.row_of_key(word), target.row_of_key(translation)
        if row is not None and target_row is not None:
            rows[word] = row
            right[word] |= {translation, target.keys[target_row]}

    def percent_right(found: Integers) -> float:
        keys = (target.keys[row] for row in found)
        hits = sum(
            not right[word].isdisjoint((key, split_tag(key)[0]))
            for word, key in zip(rows, keys, strict=True)
        )
        return 100 * hits / len(rows)

    by_cosine = by_csls = None
    if rows:
        x, y = unit(source.vectors), unit(target.vectors)
        queries = x[list(rows.values())]
        by_cosine = percent_right(nearest(queries, y))
        by_csls = percent_right(nearest_by_csls(queries, x, y))
    coverage = 100 * len(rows) / len({word for word, _ in entries})
    return {"precision@1": by_cosine, "precision@1_csls": by_csls, "coverage": coverage}
