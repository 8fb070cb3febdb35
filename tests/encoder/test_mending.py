"""A built model is derived: whatever happens to its files, it is built again."""

import os
import sqlite3
from contextlib import closing

import numpy as np
import pytest
from support import HARMS
from tiny_models import write_model

from paperkin.encoder import Encoder
from paperkin.encoder.word_cache import word_vectors
from paperkin.progress import silent

WORDS = ["roles", "label"]
TABLES = ("embeddings", "embedding_scales", "positions", "pieces", "piece_ids", "piece_scores")
FILES = ("graph.onnx", "tokenizer.json", "revision", "settings.json")


@pytest.fixture
def encoder(tmp_path, cache):
    return Encoder(str(write_model(tmp_path / "model", unigram=True)))


@pytest.mark.parametrize("harm", HARMS)
def test_any_file_is_built_again(encoder, harm):
    expected = encoder.encode(WORDS)
    names = {*FILES, *(f"{table}.npy" for table in TABLES)}
    assert {path.name for path in encoder.folder.iterdir()} == names
    for name in sorted(names):
        HARMS[harm](encoder.folder / name)
        again = Encoder(encoder.model)
        np.testing.assert_array_equal(again.encode(WORDS), expected, name)
        assert again.revision == encoder.revision


@pytest.mark.skipif(os.name == "nt", reason="Windows lets nobody cut a mapped file")
@pytest.mark.parametrize("table", TABLES)
def test_a_table_cut_while_in_use_is_built_again(encoder, table, caplog):
    expected = encoder.encode(WORDS)
    os.truncate(encoder.folder / f"{table}.npy", 0)
    np.testing.assert_array_equal(encoder.encode(WORDS), expected)
    assert f"{table}.npy was cut short" in caplog.text


def cached(encoder):
    with closing(sqlite3.connect(encoder.folder / "words.sqlite")) as words:
        return {word for (word,) in words.execute("SELECT word FROM words")}


def test_mending_keeps_the_cached_words(encoder):
    word_vectors(encoder, WORDS, silent)
    (encoder.folder / "graph.onnx").unlink()
    Encoder(encoder.model).encode(WORDS)
    assert cached(encoder) == set(WORDS)


@pytest.mark.parametrize("harm", HARMS)
def test_damaged_cached_words_are_cached_again(encoder, harm):
    expected = word_vectors(encoder, WORDS, silent)
    HARMS[harm](encoder.folder / "words.sqlite")
    np.testing.assert_array_equal(word_vectors(encoder, WORDS, silent), expected)
    assert cached(encoder) == set(WORDS)
