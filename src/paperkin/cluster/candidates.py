"""The papers with the highest sums over a query's probe, found by the inverted index."""

import numpy as np

from paperkin.arrays import Floats, Integers, best, look_up, sums
from paperkin.cluster.client import Json
from paperkin.cluster.documents import bytes_in
from paperkin.cluster.edition import Edition
from paperkin.cluster.filters import none_of
from paperkin.cluster.row_bytes import unpack_rows
from paperkin.errors import UsageError
from paperkin.ranking.bridge.rows import Rows

Found = dict[int, Json]
"""Documents by their papers' numbers."""

# OpenSearch allows 1,024 clauses in a whole query by default, and the filters need a few.
MOST_TERMS = 900
MOST_CANDIDATES = 10_000
"""Each is about 2 kB of one answer."""
# Lucene has no negative weights: more papers are fetched, and these weights applied here.
_SURPLUS = 4
_FETCHED: Json = {"stored_fields": "_none_", "docvalue_fields": ["rows", "heading", "hidden"]}


class Probe:
    def __init__(self, edition: Edition, terms: Integers, weights: Floats) -> None:
        self._edition, self._terms, self._weights = edition, terms, weights
        by_language: dict[int, list[Json]] = {}
        languages = edition.loaded.lexicon.term_languages[terms].tolist()
        for place in np.flatnonzero(weights > 0)[:MOST_TERMS].tolist():
            feature = {"field": f"terms.{terms[place]}", "boost": float(weights[place])}
            clause = {"rank_feature": feature | {"linear": {}}}
            by_language.setdefault(languages[place], []).append(clause)
        # A paper scores by its best text, and its authors, who are language 0, are in every text.
        parts = by_language.pop(0, [])
        if texts := [{"bool": {"should": clauses}} for clauses in by_language.values()]:
            parts.append({"dis_max": {"queries": texts}})
        self._scoring = {"bool": {"should": parts}} if parts else {"match_none": {}}

    def highest(self, tests: list[Json], count: int) -> Found:
        """The best of the papers that pass. The lower number wins a tie, even one at zero."""
        papers = self._edition.loaded.contents.papers
        if min(count, papers) > MOST_CANDIDATES:
            raise UsageError(f"A cluster gives at most {MOST_CANDIDATES // 2:,} results a query.")
        size = min(_SURPLUS * count if (self._weights < 0).any() else count, papers)
        found = self._fetch(tests, size, self._scoring)
        if len(found) < size:
            rest = none_of({"terms": {"number": list(found)}})
            found |= self._fetch([*tests, rest], size - len(found), None)
        return self._narrowed(found, count) if len(found) > count else found

    def _fetch(self, tests: list[Json], size: int, scoring: Json | None) -> Found:
        order = ["_score", "number"] if scoring else ["number"]
        hits = self._edition.search(tests, size, scoring, sort=order, **_FETCHED)["hits"]
        return {hit["sort"][-1]: hit for hit in hits}

    def _narrowed(self, found: Found, count: int) -> Found:
        rows, order = rows_in(found, self._edition), self._terms.argsort()
        places, present = look_up(self._terms[order], rows.terms)
        owners = np.repeat(np.arange(len(rows)), np.diff(rows.starts))
        by_row = sums(owners, self._weights[order][places] * present * rows.weights, len(rows))
        numbers, starts = np.unique(rows.numbers, return_index=True)
        kept = numbers[best(np.maximum.reduceat(by_row, starts), count)]
        return {number: found[number] for number in kept.tolist()}


def rows_in(found: Found, edition: Edition) -> Rows:
    packed = [bytes_in(found[number], "rows") for number in sorted(found)]
    return unpack_rows(packed, edition.loaded.contents.layout)
