from dataclasses import replace

import pytest

from paperkin import Library, Paper, PaperkinError, Text
from paperkin.demo import SAMPLE


@pytest.fixture
def library(tmp_path):
    with Library.open(tmp_path / "library") as library:
        library.add(SAMPLE)
        yield library


def test_a_refit_reaches_every_library_that_has_answered(library, tmp_path):
    """It takes some hundreds of papers for one more not to refit the index by itself."""
    library.add([replace(paper, id=f"{paper.id}.{n}") for n in range(4) for paper in library])
    library.add(Paper("new", (Text("en", "Bees and bumblebees pollinate orchard flowers"),)))
    with Library.open(tmp_path / "library") as server:
        before = library.similar("new")
        assert server.similar("new") == before
        library.add(refit=True)
        with Library.open(tmp_path / "library") as fresh:
            assert library.similar("new") == server.similar("new") == fresh.similar("new") != before


@pytest.mark.parametrize("call", ["add", "configure"])
def test_a_refused_model_leaves_every_setting_as_it_was(tmp_path, call):
    (tmp_path / "terms.csv").write_text("ru,en\nмёд,honey\n", encoding="utf-8")
    (tmp_path / "no-model").mkdir()
    with Library.open(tmp_path / "library") as library:
        before = library._database.rows("SELECT * FROM settings"), library._database.revision()
        with pytest.raises(PaperkinError, match="no-model"):
            getattr(library, call)(
                deep=True, glossary=tmp_path / "terms.csv", model=tmp_path / "no-model"
            )
        after = library._database.rows("SELECT * FROM settings"), library._database.revision()
    assert after == before


def test_configure_keeps_what_it_is_given_and_indexes_by_it(library, tmp_path):
    (tmp_path / "terms.csv").write_text("ru,en\nзюзюка,sonnet\n", encoding="utf-8")
    library.configure(glossary=tmp_path / "terms.csv")
    library.configure(deep=False)
    status = library.status()
    assert (status.glossary, status.deep, status.model, status.is_indexed) == (1, False, "", True)
    assert library.search("зюзюка")[0].id == "verse-3"
