"""Candidates from OpenSearch's inverted index."""

from typing import NamedTuple

import numpy as np

from paperkin.arrays import Floats, Integers, Mask
from paperkin.cluster.client import Json
from paperkin.cluster.documents import bytes_in
from paperkin.cluster.filters import none_of, passing
from paperkin.cluster.generation import Generation
from paperkin.cluster.row_bytes import unpack_rows
from paperkin.errors import UsageError
from paperkin.ranking.bridge.index.rows import Rows
from paperkin.selection import Selection

# OpenSearch allows 1,024 clauses in a whole query by default, and the filters need a few.
MOST_TERMS = 900
MOST_RESULTS = 5000
"""Each is about 2 kB of one answer."""
_FETCHED: Json = {"stored_fields": "_none_", "docvalue_fields": ["rows"]}


class ClusterSource:
    def __init__(self, generation: Generation) -> None:
        self._generation = generation

    def candidates(self, terms: Integers, weights: Floats, without: list[int]) -> "_Retrieval":
        by_language: dict[int, list[Json]] = {}
        languages = self._generation.loaded.ranker.dictionary.term_languages[terms].tolist()
        for place in range(min(len(terms), MOST_TERMS)):
            feature = {"field": f"terms.{terms[place]}", "boost": float(weights[place])}
            clause = {"rank_feature": feature | {"linear": {}}}
            by_language.setdefault(languages[place], []).append(clause)
        # A paper scores by its best text, and its authors, who are language 0, are in every text.
        parts = by_language.pop(0, [])
        if texts := [{"bool": {"should": clauses}} for clauses in by_language.values()]:
            parts.append({"dis_max": {"queries": texts}})
        scoring = {"bool": {"should": parts}} if parts else {"match_none": {}}
        return _Retrieval(self._generation, scoring, [none_of(_numbered(without))], {})


class _Retrieval(NamedTuple):
    generation: Generation
    scoring: Json
    tests: list[Json]
    documents: dict[int, Json]
    """Those that `best` has fetched, by number."""

    def best(self, selection: Selection, count: int) -> Integers:
        loaded, tests = (
            self.generation.loaded,
            [*passing(selection, self.generation.register), *self.tests],
        )
        size = min(count, loaded.contents.papers)
        if size > MOST_RESULTS + loaded.tuning.window:
            raise UsageError(f"A cluster gives at most {MOST_RESULTS:,} results a query.")
        found = self._fetch(tests, size, self.scoring)
        if len(found) < size:
            found |= self._fetch([*tests, none_of(_numbered(list(found)))], size - len(found), None)
        self.documents.update(found)
        return np.array(sorted(found), np.intp)

    def rows(self, numbers: Integers) -> Rows:
        packed = [bytes_in(self.documents[number], "rows") for number in numbers.tolist()]
        return unpack_rows(packed, self.generation.loaded.contents.layout)

    def selected(self, selection: Selection, numbers: Integers) -> Mask:
        tests = [*passing(selection, self.generation.register), _numbered(numbers.tolist())]
        found = self.generation.search(tests, len(numbers), sort=["number"], stored_fields="_none_")
        return np.isin(numbers, [hit["sort"][0] for hit in found["hits"]])

    def _fetch(self, tests: list[Json], size: int, scoring: Json | None) -> dict[int, Json]:
        order = ["_score", "number"] if scoring else ["number"]
        hits = self.generation.search(tests, size, scoring, sort=order, **_FETCHED)["hits"]
        return {hit["sort"][-1]: hit for hit in hits}


def _numbered(numbers: list[int]) -> Json:
    return {"terms": {"number": numbers}}
