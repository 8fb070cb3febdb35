"""The Engine seam over OpenSearch."""

from collections.abc import Iterator, Mapping
from functools import partial

from paperkin.cluster.candidates import ClusterSource
from paperkin.cluster.client import Json
from paperkin.cluster.documents import paper_in
from paperkin.cluster.filters import SHOWN, with_any_key
from paperkin.cluster.generation import Generation, Generations
from paperkin.cluster.listing import count_facets, newest_papers
from paperkin.cluster.published_papers import PublishedPapers
from paperkin.engines.engine import Scope
from paperkin.errors import NotFoundError
from paperkin.methods.registry import DEFAULT_METHOD
from paperkin.papers import Hit, Paper
from paperkin.passages.asking import Asking
from paperkin.passages.hits import Findings, HitMaker
from paperkin.people.identity.register import Register
from paperkin.ranking.bridge.querying.ranker import BridgeRanker
from paperkin.ranking.query import Example, Query
from paperkin.results import Facets
from paperkin.selection import Selection

_PAGE = 200


class ClusterEngine:
    def __init__(self, generations: Generations) -> None:
        self._generations = generations
        self._hit_maker = HitMaker()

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
        return self._generations.at_hand().loaded.contents.languages

    def findings(
        self, query: Query, scope: Scope, top: int, method: str, offset: int = 0
    ) -> Findings:
        if method != DEFAULT_METHOD:
            raise NotFoundError(
                f"A cluster serves only the method {DEFAULT_METHOD}, not {method!r}."
            )

        def answer(generation: Generation) -> Findings:
            source = ClusterSource(generation)
            matches = generation.loaded.ranker.rank(query, scope.selection, top, source)[offset:]
            return self._hit_maker.findings(matches, _asking(query, scope, generation))

        return self._generations.read(answer)

    def passages(self, query: Query, number: int, scope: Scope, top: int) -> list[Hit]:
        return self._generations.read(
            lambda generation: self._hit_maker.within(
                number, top, _asking(query, scope, generation)
            )
        )

    def newest(self, selection: Selection, offset: int, count: int) -> list[Paper]:
        return self._generations.read(partial(newest_papers, selection, offset, count))[1]

    def facets(self, query: Query | None, selection: Selection) -> Facets:
        return self._generations.read(partial(count_facets, query, selection))

    def bridge(self) -> BridgeRanker:
        return self._generations.at_hand().loaded.ranker

    def register(self) -> Register:
        return self._generations.read(lambda generation: generation).register

    def close(self) -> None:
        self._generations.client.close()

    def _examples(self, *tests: Json) -> list[Example]:
        found = self._generations.read(
            lambda generation: generation.search(
                [*tests], _PAGE, sort=["number"], _source=["paper"]
            )
        )
        return [Example(paper_in(each), each["sort"][0]) for each in found["hits"]]


def _asking(query: Query, scope: Scope, generation: Generation) -> Asking:
    source = PublishedPapers(generation)
    return Asking(query, scope.reader_lang, scope.shown, source, lambda: generation.loaded.ranker)
