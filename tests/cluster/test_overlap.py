"""The same top 10s as the embedded engine's. `benchmarks.cluster overlap` asks more, and of ACL."""

import random

import pytest

from paperkin import Cluster, Filter, Library

pytestmark = pytest.mark.cluster


@pytest.fixture(scope="module")
def engines(data, nodes, tmp_path_factory):
    with (
        Library.open(tmp_path_factory.mktemp("rusnlp")) as library,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setattr("paperkin.overview.paper_map.can_refine", lambda count: False)
        library.add(data / "rusnlp" / "papers.jsonl")
        library.publish(nodes.address("rusnlp"), shards=2)
        with Cluster(nodes.address("rusnlp")) as cluster:
            yield library, cluster


@pytest.mark.parametrize("options", [{}, {"lang": "other"}, {"where": Filter(year_from=2015)}])
@pytest.mark.parametrize(
    "ask",
    [
        lambda finder, paper, other, **options: finder.search(paper.title, **options),
        lambda finder, paper, other, **options: finder.similar(paper.id, **options),
        lambda finder, paper, other, **options: finder.similar(
            paper.id, unlike=other.id, **options
        ),
    ],
    ids=["search", "similar", "unlike"],
)
def test_top_tens_overlap_on_rusnlp(engines, ask, options):
    papers = random.Random(0).sample([paper for paper in engines[0] if paper.title], 24)
    expected, found = (
        {
            (paper.id, hit.id)
            for paper, other in zip(papers[::2], papers[1::2], strict=True)
            for hit in ask(finder, paper, other, **options)
        }
        for finder in engines
    )
    assert len(expected) > 100
    assert len(found & expected) >= 0.95 * len(expected)
