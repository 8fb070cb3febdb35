import os

import pytest

from paperkin.text import detector

TEXTS = ["les abeilles des régions côtières", "аналіз тональності", "", "word embeddings"]


def rankings():
    return [detector.language_detector().rank(text) for text in TEXTS]


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PAPERKIN_CACHE", str(tmp_path))
    detector._detector.cache_clear()
    yield tmp_path
    detector._detector.cache_clear()


@pytest.mark.skipif(os.name == "nt", reason="Windows cuts no mapped file")
def test_the_kept_detector_ranks_as_the_packed_one_and_is_mended_when_cut(cache, monkeypatch):
    expected = rankings()
    detector._detector.cache_clear()
    with monkeypatch.context() as patch:
        patch.setattr(detector, "_unpacked", pytest.fail)
        assert rankings() == expected
    (moves,) = cache.glob("detector/*/tk_nextmove.npy")
    size = moves.stat().st_size
    os.truncate(moves, 1000)
    assert rankings() == expected
    assert moves.stat().st_size == size
