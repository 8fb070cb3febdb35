"""Every test in this folder is a contract: it runs against each engine."""

from typing import NamedTuple

import pytest

from paperkin import Cluster
from paperkin.engines.finder import Finder
from paperkin.overview.collection import Collection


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
            return Served(library, library.collection)
        address = request.getfixturevalue("nodes").address(name)
        library.publish(address, shards=2)
        if name not in clusters:
            clusters[name] = Cluster(address)
        return Served(clusters[name], clusters[name].collection)

    yield serve
    for cluster in clusters.values():
        cluster.close()


@pytest.fixture(scope="module")
def sample_library(sample_library, serve):
    return serve(sample_library, "sample").finder
