"""Operators beside what only a library's own folder has: other methods, and changes."""

from support import put_papers

from paperkin import Library, Paper, Text


def test_operators_and_counts_serve_other_methods(sample_library):
    def found(text):
        return {hit.id for hit in sample_library.search(text, method="bm25", top=99)}

    assert set() < found("bees -farmland") < found("bees")
    assert sample_library.facets("bees", method="bm25").total == len(found("bees")) > 0
    assert sample_library.search("permafrsot", method="bm25") == []


def test_a_phrase_follows_the_papers(tmp_path):
    def write(title):
        put_papers(
            library, [Paper("one", (Text("en", title),)), Paper("two", (Text("en", "Moss"),))]
        )
        return [hit.id for hit in library.search('"wet moss"')]

    with Library.open(tmp_path) as library:
        assert library.search('"wet moss" -stone') == []
        assert write("Wet mosses") == ["one"]
        assert write("Moss, wet") == []
