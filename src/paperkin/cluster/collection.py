"""The Collection seam over OpenSearch."""

from collections.abc import Sequence
from functools import partial

from paperkin.cluster.client import Json
from paperkin.cluster.documents import paper_in
from paperkin.cluster.filters import SHOWN, with_any_key
from paperkin.cluster.generation import Generation, Generations
from paperkin.cluster.listing import newest_papers
from paperkin.overview.collection import Collection, Counts, Point, Suggestion
from paperkin.overview.suggestions import Phrases, complete, spaced_words
from paperkin.papers import Filter, Labels, Paper
from paperkin.selection import selection_of

_TITLES_CONSIDERED = 50


class ClusterCollection(Collection):
    def __init__(self, generations: Generations) -> None:
        self._read = generations.read

    def papers(self, ids: Sequence[str]) -> dict[str, Paper]:
        keys = [f"id:{paper_id}" for paper_id in ids]
        found = {
            paper.id: paper for paper in map(paper_in, self._with_keys(keys, len(ids), "paper"))
        }
        return {paper_id: found[paper_id] for paper_id in ids if paper_id in found}

    def _owner(self, key: str) -> str | None:
        if key.startswith(("doi:", "url:", "title:")):
            owners = self._with_keys([key], 2, "paper.id")
            if len(owners := owners or self._with_keys([f"former:{key}"], 2, "paper.id")) == 1:
                return str(owners[0]["_source"]["paper"]["id"])
        return None

    def _browse(self, where: Filter, lang: str, start: int, count: int) -> tuple[int, list[Paper]]:
        return self._read(partial(newest_papers, selection_of(where, lang), start, count))

    def suggest(self, typed: str, count: int) -> list[Suggestion]:
        def suggestions(generation: Generation) -> list[Suggestion]:
            begun = {"match_phrase_prefix": {"title_words": spaced_words(typed)}}
            size = max(count, _TITLES_CONSIDERED)
            found = generation.search([SHOWN], size, begun, _source=["paper.texts.title"])["hits"]
            titles = [text["title"] for each in found for text in each["_source"]["paper"]["texts"]]
            shortest_first = Phrases(sorted(titles, key=lambda title: (len(title), title)))
            return complete({**generation.summary.phrases, "title": shortest_first}, typed, count)

        return self._read(suggestions)

    def counts(self) -> Counts:
        def counts(generation: Generation) -> Counts:
            generation.search([], 0)  # The site's health check must fail while a shard is missing.
            return generation.summary.counts

        return self._read(counts)

    def topics_of(self, paper_id: str) -> list[str]:
        found = self._with_keys([f"id:{paper_id}"], 1, "topics")
        return [topic for each in found for topic in each["_source"].get("topics", ())]

    def labels_of(self, paper_id: str) -> Labels:
        for found in self._with_keys([f"id:{paper_id}"], 1, "labels"):
            return Labels(*map(tuple, found["_source"].get("labels", ())))
        return Labels()

    def map(self, lang: str) -> list[Point]:
        return self._read(lambda generation: generation.summary.map(lang))

    def _with_keys(self, keys: list[str], size: int, field: str) -> list[Json]:
        if not keys:
            return []
        tests = [SHOWN, with_any_key(*keys)]
        found: list[Json] = self._read(lambda e: e.search(tests, size, _source=[field]))["hits"]
        return found
