"""Every test in this folder is a contract: it runs against each engine."""

from typing import NamedTuple

import pytest

from paperkin.cluster.engine import Cluster
from paperkin.cluster.publishing import publish
from paperkin.engines.finder import Finder
from paperkin.overview.collection import Collection
from paperkin.overview.stored import StoredCollection


class Served(NamedTuple):
    finder: Finder
    collection: Collection


@pytest.fixture(
    scope="session", params=["embedded", pytest.param("opensearch", marks=pytest.mark.cluster)]
)
def serve(request):
    """Serves a library as it is now. Under the same name, it gives the same finder again."""
    clusters = {}

    def serve(library, name):
        if request.param == "embedded":
            return Served(library, StoredCollection(library))
        address = request.getfixturevalue("nodes").address(name)
        publish(library, address, shards=2)
        if name not in clusters:
            clusters[name] = Cluster(address)
        return Served(clusters[name], clusters[name].collection)

    yield serve
    for cluster in clusters.values():
        cluster.close()


@pytest.fixture(scope="module")
def sample_library(sample_library, serve):
    return serve(sample_library, "sample").finder
