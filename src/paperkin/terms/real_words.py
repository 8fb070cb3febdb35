"""Whether something is a real word, by the lemmatisers' dictionaries."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from zlib import crc32

import numpy as np

from paperkin.arrays import Integers
from paperkin.paths import cache_folder
from paperkin.text.language_codes import is_written_in, script_of
from paperkin.text.lemmas import russian_morphology
from paperkin.text.spelling import fold
from paperkin.whole_files import replacing

WIDELY_READ = ("en", "ru", "uk", "bg", "fr", "es", "pt", "it", "de")
"""Languages that a query may be in although it is too short to show it."""


def is_real_word(word: str, languages: Iterable[str]) -> bool:
    script, digest = script_of(word), np.uint32(_digest(word))
    for lang in dict.fromkeys(languages):
        if not is_written_in(lang, script):
            continue
        if lang == "ru":
            if russian_morphology().word_is_known(word):
                return True
        elif digest in (digests := _digests(lang))[digests.searchsorted(digest) :][:1]:
            return True
    return False


@cache
def _digests(lang: str) -> Integers:
    """Of each word, ascending. A dictionary takes a second to unpack, so they are kept on disk."""
    from importlib.metadata import version

    path = cache_folder() / "dictionaries" / f"{lang}-{version('simplemma')}.npy"
    with suppress(OSError, ValueError, EOFError):
        return np.asarray(np.load(path))
    digests = np.unique(np.fromiter(map(_digest, _dictionary(lang)), np.uint32))
    # A cache that cannot be written only costs time.
    with suppress(OSError), replacing(path) as unfinished, unfinished.open("wb") as file:
        np.save(file, digests)
    return digests


def _dictionary(lang: str) -> Iterable[str]:
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory

    try:
        return DefaultDictionaryFactory().get_dictionary(lang)
    except ValueError:  # No dictionary for this language.
        return ()


def _digest(word: str) -> int:
    return crc32(fold(word).encode(errors="replace"))
