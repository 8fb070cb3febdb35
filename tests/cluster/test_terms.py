import pytest

from paperkin import Cluster

pytestmark = pytest.mark.cluster


def test_the_owners_terms_are_published(library, address):
    def on_sleep(finder):
        hits = finder.search("куздра", correct=False, top=3)
        return [hit.id for hit in hits if hit.id.startswith("sleep")]

    library.publish(address)
    with Cluster(address) as cluster:
        terms = cluster.terms
        assert on_sleep(cluster) == []
        assert "speech recognition" in [t.translation for t in terms.show("распознавание речи")]
        library.terms.add("куздра", "sleep")
        library.terms.block("распознавание речи", "speech recognition")
        library.publish(address)
        assert terms.show("куздра")[0] == library.terms.show("куздра")[0]
        assert "speech recognition" not in [t.translation for t in terms.show("распознавание речи")]
        assert len(on_sleep(cluster)) == 3
        assert terms.missing(5) == library.terms.missing(5) != []
