import os

import pytest
from hypothesis import HealthCheck, settings
from support import DATA, Command

from paperkin import Library
from paperkin.demo import SAMPLE

# Tests run side by side, where a BLAS thread that spins while it waits only slows the others.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

LONGEST = (
    "tests/test_scoreboard.py",
    "tests/lab/evaluation/test_study.py",
    "tests/journeys/",
    "tests/people/test_floors.py",
    "tests/test_features.py",
    "tests/test_crashes.py",
    "tests/web/",
)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    """Workers start with the longest files, so that none is left alone with one at the end."""

    def place(item):
        return next((n for n, x in enumerate(LONGEST) if item.nodeid.startswith(x)), len(LONGEST))

    if hasattr(config, "workerinput"):
        items.sort(key=place)


@pytest.fixture(scope="session")
def data():
    """The folder of real collections, which is kept beside the checkout."""
    if not DATA.is_dir():
        pytest.skip("the real collections are not in ../shared/data")
    return DATA


@pytest.fixture(scope="session")
def sample_library(tmp_path_factory):
    """The bundled sample, shared by all tests: read it, and never change it."""
    with Library.open(tmp_path_factory.mktemp("sample")) as library:
        library.add(SAMPLE)
        yield library


@pytest.fixture
def paperkin(tmp_path):
    """The command line, on a library of this test's own."""
    return Command(tmp_path / "library")


@pytest.fixture
def lexical_default(monkeypatch):
    """BM25 as the default method, for tests of what is stored rather than of how it ranks."""
    for module in ("embedded", "finder", "options"):
        monkeypatch.setattr(f"paperkin.engines.{module}.DEFAULT_METHOD", "bm25")


@pytest.fixture(scope="session")
def archive(tmp_path_factory):
    """The sample as a journal would have it, with DOIs and topics. Never change its papers."""
    from sites import build_archive

    with build_archive(tmp_path_factory.mktemp("archive")) as library:
        yield library


@pytest.fixture(scope="session")
def nodes():
    """Three OpenSearch nodes. A test that asks for them is marked `cluster`."""
    from opensearch_nodes import running_nodes

    with running_nodes(3) as running:
        yield running


@pytest.fixture(scope="session")
def full_texts(tmp_path_factory):
    """The sample with a PDF and a bilingual paper. Never change it."""
    from full_texts import build_full_texts

    with build_full_texts(tmp_path_factory.mktemp("full-texts")) as library:
        yield library


@pytest.fixture(scope="session")
def authored(tmp_path_factory):
    """The sample with authors. Never change its papers."""
    from authored import build_authored

    with build_authored(tmp_path_factory.mktemp("authored")) as library:
        yield library
