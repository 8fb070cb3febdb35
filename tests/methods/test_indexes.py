import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import HARMS, put_papers

from paperkin import Library, Paper, Text
from paperkin.errors import UnavailableError
from paperkin.methods.indexes import IndexKeeper, is_indexed
from paperkin.progress import silent
from paperkin.store.index_files import Index


class Listing:
    """A method whose index and ranker are the ids that it saw, and which logs its work."""

    def __init__(self, **settings):
        self.settings = settings
        self.work = []
        self.is_available = True

    def build(self, catalogue, progress):
        return self._index("build", catalogue.papers())

    def build_delta(self, base, since, catalogue):
        return self._index("delta", catalogue.papers(since))

    def ranker(self, base, delta):
        return base.facts["ids"] + (delta.facts["ids"] if delta else [])

    def _index(self, work, papers):
        if not self.is_available:
            raise UnavailableError("The model is missing.")
        self.work.append(work)
        return Index({"ids": [paper.id for _, paper in papers]}, {})


def put(library, paper_id):
    return put_papers(library, [Paper(paper_id, (Text("en", "Title"),))])


def searchable(library, method):
    keeper = IndexKeeper("listing", method, library._catalogue)
    return keeper.ranker(library._database.revision(), silent)


def index_files(library):
    return sorted((library._database.folder / "index" / "listing").iterdir())


@pytest.fixture
def method():
    return Listing(model="first")


@pytest.fixture
def library(tmp_path, method):
    with put(Library.open(tmp_path / "library"), "a") as library:
        assert searchable(library, method) == ["a"]
        yield library


def test_a_current_index_is_not_built_again(library, method):
    assert searchable(library, method) == ["a"]
    assert method.work == ["build"]


def test_later_papers_make_a_delta_and_outdated_files_go(library, method):
    assert searchable(put(library, "b"), method) == ["a", "b"]
    assert searchable(put(library, "c"), method) == ["a", "b", "c"]
    assert method.work == ["build", "delta", "delta"]
    assert len(index_files(library)) == 2


def test_a_refit_folds_the_delta_in(library, method):
    searchable(put(library, "b"), method)
    built = IndexKeeper("listing", method, library._catalogue).update(silent, refit=True)
    assert (built.base.facts["ids"], built.delta) == (["a", "b"], None)


def test_other_settings_never_reuse_an_index(library):
    other = Listing(model="second")
    assert searchable(put(library, "b"), other) == ["a", "b"]
    assert other.work == ["build"]


def test_a_damaged_index_is_built_again(library, method):
    (path,) = index_files(library)
    path.write_bytes(path.read_bytes()[:-3])
    assert searchable(library, method) == ["a"]
    assert method.work == ["build", "build"]


@pytest.mark.parametrize("part", [0, 1], ids=["base", "delta"])
def test_an_index_with_a_damaged_part_is_not_called_current(library, method, part):
    searchable(put(library, "b"), method)
    assert is_indexed(library._database, "listing")
    HARMS["halved"](index_files(library)[part])
    assert not is_indexed(library._database, "listing")


def test_an_index_of_another_history_is_not_trusted(library, method, tmp_path):
    with put(Library.open(tmp_path / "other"), "z") as other:
        shutil.copytree(tmp_path / "library" / "index", tmp_path / "other" / "index")
        assert other._database.revision().number == library._database.revision().number
        assert searchable(other, method) == ["z"]


def test_a_reader_answers_from_the_old_index_while_another_writes(library, method):
    with library._database.writing(), ThreadPoolExecutor() as pool:
        assert pool.submit(searchable, put(library, "b"), method).result(timeout=20) == ["a"]
    assert searchable(library, method) == ["a", "b"]


def test_an_index_that_cannot_be_updated_still_answers_and_warns(library, method, caplog):
    method.is_available = False
    assert searchable(put(library, "b"), method) == ["a"]
    assert "The model is missing" in caplog.text
