"""Libraries with next to nothing in them answer every kind of query."""

import math

import pytest
from support import put_papers

from paperkin import Library, Paper, Text

TEXTS = {
    "no paper": [],
    "one paper": [Text("en", "Permafrost")],
    "function words": [Text("en", "To be or not to be"), Text("ru", "И не то")],
    "digits": [Text("en", "1984"), Text("ru", "1984 2001")],
    "Chinese": [Text("zh", "恒星周围行星的大气"), Text("zh", "冰")],
    "a wordless language": [Text("en", "Permafrost"), Text("ru", "И"), Text("de", "Der Boden")],
}
QUERIES = ["мерзлота", "the of", "1984", "行星", "Boden", " ".join(f"w{n}" for n in range(40))]


@pytest.mark.parametrize(
    ("name", "deep"), [*((name, False) for name in TEXTS), ("no paper", True), ("digits", True)]
)
def test_it_answers(tmp_path, name, deep):
    papers = [Paper(str(n), (text,)) for n, text in enumerate(TEXTS[name])]
    with Library.open(tmp_path) as library:
        put_papers(library, papers).add(deep=deep)
        library.terms.add("глокая куздра", "frobnic blorping")
        hits = [hit for query in QUERIES for hit in library.search(query)]
        hits += [hit for paper in papers for hit in library.similar(paper.id)]
        assert all(math.isfinite(hit.score) and 0 <= hit.score <= 1 for hit in hits)
        assert bool(hits) == (name not in ("no paper", "function words"))
        assert library.terms.show("глокая куздра")[0].translation == "frobnic blorping"
        assert len(library.terms.missing()) < 10
