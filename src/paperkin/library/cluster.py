"""A library as it was published to OpenSearch."""

from functools import cached_property
from typing import TYPE_CHECKING

from paperkin.cluster.address import parse_address
from paperkin.cluster.client import QUERYING, Client
from paperkin.cluster.collection import ClusterCollection
from paperkin.cluster.engine import ClusterEngine
from paperkin.cluster.generation import Generations
from paperkin.engines.finder import Finder
from paperkin.overview.collection import Collection
from paperkin.progress import Progress, silent

if TYPE_CHECKING:
    from paperkin.library.term_lookup import TermLookup


class Cluster(Finder):
    """Answers queries as a `Library` does. One instance may be shared between threads."""

    progress: Progress
    collection: Collection

    def __init__(self, address: str, progress: Progress = silent) -> None:
        self._generations = Generations(Client(parse_address(address), QUERYING))
        self.collection = ClusterCollection(self._generations)
        self.progress = progress
        super().__init__(ClusterEngine(self._generations))

    @cached_property
    def terms(self) -> "TermLookup":
        from paperkin.library.term_lookup import TermLookup

        def has_lexicon() -> bool:
            return bool(self._generations.at_hand().loaded.contents.settings["lexicon"])

        return TermLookup(self._engine, has_lexicon, refresh=self.__len__)

    def __len__(self) -> int:
        return self._generations.read(lambda generation: generation.loaded.contents.papers)
