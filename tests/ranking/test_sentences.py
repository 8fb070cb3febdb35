from dataclasses import replace

import pytest
from support import put_papers, topic_of

from paperkin import Library, Paper, Text
from paperkin.encoder import DEFAULT_MODEL, Encoder


@pytest.fixture
def encoded(monkeypatch):
    """Every sentence that reaches the real encoder."""
    seen, encode = [], Encoder.encode
    monkeypatch.setattr(Encoder, "encode", lambda self, t: seen.extend(t) or encode(self, t))
    return seen


@pytest.fixture
def library(sample_library, tmp_path):
    with put_papers(Library.open(tmp_path / "library"), list(sample_library)[:10]) as library:
        yield library


def test_it_crosses_languages_without_favouring_the_query_s_own(sample_library):
    found = dict(sample_library.neighbours(method="encoder", top=4))
    pairs = [(sample_library.get(key), hit) for key, hits in found.items() for hit in hits]
    assert sum(topic_of(paper) == topic_of(hit) for paper, hit in pairs) > 0.9 * len(pairs)
    assert 0.5 < sum(paper.lang != hit.lang for paper, hit in pairs) / len(pairs) < 0.7


def test_a_language_that_the_library_lacks_can_ask(sample_library):
    hits = sample_library.search("Schmelzender Dauerfrostboden in der Arktis", method="encoder")
    assert topic_of(hits[0]) == "permafrost"


def test_a_later_add_encodes_only_the_new_paper_and_equals_a_fresh_build(
    library, encoded, tmp_path
):
    library.similar("speech-1", method="encoder")
    encoded.clear()
    put_papers(library, [Paper("new", (Text("en", "Voices", "They talk. We listen."),))])
    hits = library.similar("new", method="encoder")
    assert encoded == ["Voices", "They talk.", "We listen."]
    with put_papers(Library.open(tmp_path / "fresh"), library) as fresh:
        assert fresh.similar("new", method="encoder") == hits


def test_a_second_text_gains_no_rank(library):
    both = library.get("speech-5")
    put_papers(library, [replace(both, id="single", texts=both.texts[:1])])
    for asked in ("speech-1", "speech-2"):
        scores = {hit.id: hit.score for hit in library.similar(asked, method="encoder")}
        assert scores["single"] == scores["speech-5"]


def test_a_text_with_an_abstract_speaks_for_a_paper_whose_main_text_is_a_title(library, encoded):
    texts = (Text("ru", "Заметка"), Text("en", "A note", "On speech."))
    put_papers(library, [Paper("note", texts)])
    library.similar("note", method="encoder")
    assert "On speech." in encoded
    assert "Заметка" not in encoded


def test_a_change_of_model_leaves_none_of_the_old_ones_vectors(library, tmp_path):
    library.similar("speech-1", method="encoder", passages=False)
    index = tmp_path / "library" / "index"
    assert {path.name for path in index.iterdir()} == {"encoder", "encoder.sentences"}
    library._database.set("model", "example/earlier")
    library.add(model=DEFAULT_MODEL)
    assert [path.name for path in index.iterdir()] == ["bridge"]
