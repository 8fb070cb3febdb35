"""A library as it was published to OpenSearch."""

from paperkin.cluster.address import parse_address
from paperkin.cluster.client import QUERYING, Client
from paperkin.cluster.collection import ClusterCollection
from paperkin.cluster.edition import Editions
from paperkin.cluster.engine import ClusterEngine
from paperkin.engines.finder import Finder
from paperkin.overview.collection import Collection
from paperkin.progress import Progress, silent


class Cluster(Finder):
    """Answers queries as a `Library` does. One instance may be shared between threads."""

    progress: Progress
    collection: Collection

    def __init__(self, address: str, progress: Progress = silent) -> None:
        self._editions = Editions(Client(parse_address(address), QUERYING))
        self.collection = ClusterCollection(self._editions)
        self.progress = progress
        super().__init__(ClusterEngine(self._editions))

    def __len__(self) -> int:
        return self._editions.read(lambda edition: edition.loaded.contents.papers)
