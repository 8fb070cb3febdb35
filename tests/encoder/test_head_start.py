from concurrent.futures import wait

import numpy as np
import pytest

from paperkin import Library, Paper, Text, workspace
from paperkin.encoder import head_start
from paperkin.encoder.head_start import HeadStart
from paperkin.encoder.word_cache import cached_among, word_vectors
from paperkin.progress import silent


@pytest.fixture
def words(monkeypatch):
    monkeypatch.setattr(head_start, "core_count", lambda: 2)
    monkeypatch.setattr(head_start, "_LEAST_WORDS", 3)
    # The last two are as many tokens long as the two before, and so change their batches.
    return [
        "unclafkxmnx",
        "untrcywwcrlx",
        "unlxhpdsjphfx",
        "unoavgvimpocbx",
        "untzkumernueayx",
        "ungofvjikfsyqvbx",
    ]


def test_words_encoded_early_have_the_same_vectors_and_are_not_encoded_twice(new_encoder, words):
    ahead = HeadStart(new_encoder)
    ahead.expect(["parser", *words[:4]])
    wait([run for _, run in ahead._runs])
    totals = set()
    vectors = word_vectors(
        new_encoder, words, lambda *report: totals.add(report[2]), ahead.finish()
    )
    assert totals == {2}
    expected = new_encoder.encode(words, are_words=True).astype(np.float16)
    np.testing.assert_array_equal(vectors, expected)
    assert cached_among(new_encoder, words) == set(words)


def test_cached_words_need_no_head_start(new_encoder, words):
    word_vectors(new_encoder, words, silent)
    ahead = HeadStart(new_encoder)
    ahead.expect(words)
    assert ahead.seen == set(words)
    assert not ahead._runs


def test_a_long_first_import_caches_words_before_it_is_indexed(
    new_encoder, tmp_path, words, monkeypatch
):
    finish, cached = HeadStart.finish, {}

    def unhurried(ahead):
        wait([run for _, run in ahead._runs])
        return finish(ahead)

    def progress(stage, done, total):
        cached.setdefault(stage, cached_among(new_encoder, words))

    monkeypatch.setattr(HeadStart, "finish", unhurried)
    monkeypatch.setattr(workspace, "_LONG_IMPORT", 2)
    papers = [Paper(name, (Text("en", name, " ".join(words)),)) for name in ("Bees", "Wasps")]
    with Library.open(tmp_path, progress=progress) as library:
        library.add(papers)
    assert (cached["Reading"], cached["Indexing papers"]) == (set(), set(words))
