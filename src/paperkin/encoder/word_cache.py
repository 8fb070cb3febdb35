"""Word vectors kept beside the built model, so that no library has a word encoded twice."""

import json
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress

import numpy as np

from paperkin.arrays import Floats
from paperkin.encoder.cache import WORDS
from paperkin.encoder.model import Encoder
from paperkin.progress import Progress

_FIND = "SELECT json_each.key, vector FROM json_each(?) JOIN words ON word = value"
_HAS = "SELECT json_group_array(word) FROM json_each(?) JOIN words ON word = value"


def word_vectors(
    encoder: Encoder, words: Sequence[str], progress: Progress, ready: Mapping[str, Floats] = {}
) -> Floats:
    """A vector per word, rounded as the cache rounds, so that a warm build equals a cold one.

    `ready` has words that were just encoded.
    A cache that is read-only, busy or damaged costs time and nothing else.
    """
    vectors = np.empty((len(words), encoder.width), np.float16)
    known = np.zeros(len(words), bool)
    with _forgiving(encoder), closing(_connect(encoder)) as cache:
        for row, vector in cache.execute(_FIND, [json.dumps(list(words))]):
            vectors[row], known[row] = np.frombuffer(vector, np.float16), True
    if rows := np.flatnonzero(~known).tolist():
        if early := [row for row in rows if words[row] in ready]:
            vectors[early] = [ready[words[row]] for row in early]
        if late := [row for row in rows if words[row] not in ready]:
            vectors[late] = encoder.encode([words[row] for row in late], progress, are_words=True)
        with _forgiving(encoder), closing(_connect(encoder)) as cache, cache:
            entries = ((words[row], vectors[row].tobytes()) for row in rows)
            cache.executemany("INSERT OR IGNORE INTO words VALUES (?, ?)", entries)
    return vectors.astype(np.float32)


def cached_among(encoder: Encoder, words: Sequence[str]) -> set[str]:
    with _forgiving(encoder), closing(_connect(encoder)) as cache:
        return set(json.loads(cache.execute(_HAS, [json.dumps(list(words))]).fetchone()[0]))
    return set()


@contextmanager
def _forgiving(encoder: Encoder) -> Iterator[None]:
    """A damaged file is started afresh, or it would cost that time at every build."""
    try:
        yield
    except sqlite3.Error as error:
        if type(error) is sqlite3.DatabaseError:
            with suppress(OSError):
                (encoder.folder / WORDS).unlink()


def _connect(encoder: Encoder) -> sqlite3.Connection:
    cache = sqlite3.connect(encoder.folder / WORDS)
    cache.execute("CREATE TABLE IF NOT EXISTS words (word TEXT PRIMARY KEY, vector BLOB NOT NULL)")
    return cache
