"""What both engines need to count a query's matches."""

from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING

from paperkin.arrays import Integers
from paperkin.ranking.query import Query
from paperkin.results import Facets
from paperkin.text.lookalikes import fold_letters

if TYPE_CHECKING:
    from paperkin.ranking.bridge.querying.ranker import BridgeRanker


def matching_terms(ranker: "BridgeRanker", query: Query) -> Integers:
    """A paper is among a typed query's results if it has any of these."""
    plan = ranker.planner.plan(query)
    return plan.terms[plan.first_stage > 0]


def ordered_facets(
    total: int, years: Mapping[int, int], venues: Mapping[str, int], languages: Mapping[str, int]
) -> Facets:
    """Spellings of a venue that a filter cannot tell apart count under the commonest."""
    names: dict[str, str] = {}
    merged: Counter[str] = Counter()
    for venue, count in _largest_first(venues).items():
        merged[names.setdefault(fold_letters(venue), venue)] += count
    latest_first = {year: years[year] for year in sorted(years, reverse=True) if years[year]}
    return Facets(total, latest_first, _largest_first(merged), _largest_first(languages))


def _largest_first(counts: Mapping[str, int]) -> dict[str, int]:
    ordered = sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))
    return {name: count for name, count in ordered if name and count}
