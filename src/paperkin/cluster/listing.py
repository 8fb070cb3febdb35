"""Lists by date, and counts, from OpenSearch."""

from typing import Any

from paperkin.cluster.candidates import MOST_TERMS
from paperkin.cluster.client import Json
from paperkin.cluster.documents import paper_in
from paperkin.cluster.filters import any_of, passing
from paperkin.cluster.generation import Generation
from paperkin.cluster.schema import WINDOW
from paperkin.engines.facets import matching_terms, ordered_facets
from paperkin.errors import UsageError
from paperkin.papers import Paper
from paperkin.ranking.query import Query
from paperkin.results import Facets
from paperkin.selection import Selection

_NEWEST_FIRST = [{"year": "desc"}, {"number": "desc"}]
_COUNTED = ("year", "venue_name", "languages")
_MOST_VALUES = 20_000
"""Of each field. OpenSearch refuses an answer of more than 65,535 in all."""


def newest_papers(
    selection: Selection, offset: int, count: int, generation: Generation
) -> tuple[int, list[Paper]]:
    """How many papers are selected, and a slice of them."""
    count = min(count, generation.loaded.contents.papers)
    is_reachable = offset + count <= WINDOW
    skipped, size = (offset, count) if is_reachable else (0, 0)
    page = {"from": skipped, "sort": _NEWEST_FIRST, "_source": ["paper"], "track_total_hits": True}
    found = generation.search(passing(selection, generation.register), size, None, **page)
    if not is_reachable and offset < found["total"]["value"]:
        raise UsageError(f"A list ends after {WINDOW:,} papers: narrow it with a filter.")
    return found["total"]["value"], list(map(paper_in, found["hits"]))


def count_facets(query: Query | None, selection: Selection, generation: Generation) -> Facets:
    tests = passing(selection, generation.register)
    if query:
        terms = matching_terms(generation.loaded.ranker, query)[:MOST_TERMS].tolist()
        tests.append(any_of([{"rank_feature": {"field": f"terms.{term}"}} for term in terms]))
    asked = {field: {"terms": {"field": field, "size": _MOST_VALUES}} for field in _COUNTED}
    answer = generation.answer(tests, 0, aggs=asked, track_total_hits=True)
    counts = (_by_value(answer["aggregations"][field]) for field in _COUNTED)
    return ordered_facets(answer["hits"]["total"]["value"], *counts)


def _by_value(aggregation: Json) -> dict[Any, int]:
    return {bucket["key"]: bucket["doc_count"] for bucket in aggregation["buckets"]}
