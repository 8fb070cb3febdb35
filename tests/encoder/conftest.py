import os

import pytest


@pytest.fixture(scope="module")
def peer():
    if not os.environ.get("CI"):
        pytest.importorskip("sentence_transformers", reason="needs the `peers` extra")
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """An empty cache of this test's own."""
    monkeypatch.setenv("PAPERKIN_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"
