import os

import pytest

from paperkin.encoder import Encoder
from paperkin.encoder.cache import WORDS


@pytest.fixture(scope="module")
def peer():
    if not os.environ.get("CI"):
        pytest.importorskip("sentence_transformers", reason="needs the `peers` extra")
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer


@pytest.fixture(scope="session")
def own_model(tmp_path_factory):
    cache = tmp_path_factory.mktemp("own-model")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PAPERKIN_CACHE", str(cache))
        assert Encoder().revision
    return cache


@pytest.fixture
def new_encoder(own_model, monkeypatch):
    """The default model as this code builds it, with no word cached."""
    monkeypatch.setenv("PAPERKIN_CACHE", str(own_model))
    encoder = Encoder()
    (encoder.folder / WORDS).unlink(missing_ok=True)
    return encoder


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """An empty cache of this test's own."""
    monkeypatch.setenv("PAPERKIN_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"
