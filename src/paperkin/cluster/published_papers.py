"""One generation's papers, as hits need them."""

from collections.abc import Hashable, Mapping, Sequence

from paperkin.cluster.client import Json
from paperkin.cluster.documents import paper_in
from paperkin.cluster.generation import Generation
from paperkin.papers import Paper

_FRONT_MATTER: Json = {
    "includes": ["paper", "has_body"],
    "excludes": ["paper.texts.body", "paper.texts.page_starts"],
}


class PublishedPapers:
    def __init__(self, generation: Generation) -> None:
        self._generation = generation

    @property
    def version(self) -> Hashable:
        return self._generation.manifest.index_name, self._generation.manifest.generation

    def front_matter(self, numbers: Sequence[int]) -> dict[int, tuple[Paper, bool]]:
        return {
            number: (paper_in(found), found["_source"]["has_body"])
            for number, found in self._documents(numbers, _FRONT_MATTER).items()
        }

    def fetch(self, numbers: Sequence[int]) -> dict[int, Paper]:
        found = self._documents(numbers, {"includes": ["paper"]})
        return {number: paper_in(document) for number, document in found.items()}

    def files(self, papers: Mapping[int, Paper]) -> dict[int, dict[str, str]]:
        """The publisher's paths are not published."""
        return {}

    def _documents(self, numbers: Sequence[int], parts: Json) -> dict[int, Json]:
        among = {"terms": {"number": list(numbers)}}
        found = self._generation.search([among], len(numbers), sort=["number"], _source=parts)
        return {document["sort"][0]: document for document in found["hits"]}
