"""The Engine seam over OpenSearch."""

from collections.abc import Iterator, Mapping
from functools import partial

import numpy as np

from paperkin.cluster.candidates import Probe, rows_in
from paperkin.cluster.client import Json
from paperkin.cluster.documents import hit_in, paper_in
from paperkin.cluster.edition import Edition, Editions
from paperkin.cluster.filters import SHOWN, none_of, passing, with_any_key
from paperkin.engines.engine import Scope
from paperkin.errors import NotFoundError
from paperkin.methods.registry import DEFAULT_METHOD
from paperkin.papers import Hit
from paperkin.ranking.bridge.scoring import rank_candidates
from paperkin.ranking.method import Example, Query

_PAGE = 200


class ClusterEngine:
    def __init__(self, editions: Editions) -> None:
        self._editions = editions

    def example(self, paper_id: str) -> Example:
        found = self._examples(with_any_key(f"id:{paper_id}", f"alias:{paper_id}"))
        if not found:
            raise NotFoundError(f"No published paper has the id {paper_id!r}.")
        return min(found, key=lambda example: example.paper.id != paper_id)

    def examples(self) -> Iterator[Example]:
        last: int | None = 0
        while found := self._examples(SHOWN, {"range": {"number": {"gt": last}}}):
            yield from found
            last = found[-1].number

    def languages(self) -> Mapping[str, int]:
        return self._editions.at_hand().loaded.contents.languages

    def hits(self, query: Query, scope: Scope, top: int, method: str) -> list[Hit]:
        if method != DEFAULT_METHOD:
            raise NotFoundError(
                f"A cluster serves only the method {DEFAULT_METHOD}, not {method!r}."
            )
        return self._editions.read(partial(_rank, query, scope, top))

    def close(self) -> None:
        self._editions.client.close()

    def _examples(self, *tests: Json) -> list[Example]:
        found = self._editions.read(
            lambda edition: edition.search([*tests], _PAGE, sort=["number"], _source=["paper"])
        )
        return [Example(paper_in(each), each["sort"][0]) for each in found["hits"]]


def _rank(query: Query, scope: Scope, top: int, edition: Edition) -> list[Hit]:
    """Chooses candidates as `EmbeddedRanker` does."""
    loaded = edition.loaded
    tests = passing(scope.where, scope.lang, scope.query_lang)
    plan = loaded.planner.plan(query)
    if not len(plan.terms):
        return []
    probe = Probe(edition, *loaded.planner.probe(plan))
    others = [none_of({"terms": {"number": query.numbers}})] if query.numbers else []
    count = loaded.tuning.candidates_for(top)
    # The best papers of all give the feedback, so that a filter changes no score.
    wanted = overall = {} if plan.typed else probe.highest(others, count)
    if plan.typed or tests != [SHOWN] or any(d["fields"]["hidden"][0] for d in overall.values()):
        wanted = probe.highest(tests + others, count)
    if not wanted:
        return []
    rows = rows_in(overall | wanted, edition)
    is_wanted = np.isin(rows.numbers, list(wanted))
    matches = rank_candidates(plan, rows, is_wanted, top, loaded.lexicon, loaded.tuning)
    return [hit_in(wanted[match.number], match, scope.reader_lang) for match in matches]
