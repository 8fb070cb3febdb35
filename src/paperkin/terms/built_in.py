"""The built-in lexicon: model-written terms, in a file for each field of science.

A file's first row names its columns' languages. Each other row is a concept, with `|` between
synonyms.
"""

import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from paperkin.paths import cache_folder
from paperkin.store.index_files import read_index, write_index
from paperkin.terms.keys import word_keys
from paperkin.terms.termbase import Concept, Termbase
from paperkin.text.lemmas import lemmas_of
from paperkin.text.words import content_words, split_words

FOLDER = Path(__file__).with_name("lexicon")
# Raise it when a termbase's arrays, or the way that words are cut and lemmatised, change.
_LAYOUT = 1


@cache
def lexicon_digest() -> str:
    return f"{zlib.crc32(b''.join(map(Path.read_bytes, _files())), _LAYOUT):08x}"


@cache
def built_in_termbase() -> Termbase:
    """Lemmatising it takes seconds, so it is kept beside the built models."""
    path = cache_folder() / "lexicon" / f"{lexicon_digest()}.index"
    if index := read_index(path, mapped=False):
        return Termbase(**index.arrays)
    termbase = Termbase.of(concepts())
    with suppress(OSError):  # A read-only cache costs time and nothing else.
        write_index(path, termbase.as_index())
    return termbase


def is_built_in(word: str, lang: str) -> bool:
    """Whether some term has that word, in any inflection."""
    keys = word_keys([word, *lemmas_of([word], lang, ())], lang)
    return bool((built_in_termbase().lemma_keys == keys[:, None]).any())


def concepts() -> Iterator[Concept]:
    for field, path in enumerate(_files()):
        languages, *rows = (line.split("\t") for line in path.read_text("utf-8").splitlines())
        for cells in rows:
            columns = zip(languages, cells, strict=False)
            terms = [(lang, term) for lang, cell in columns for term in cell.split("|")]
            yield Concept([(lang, term) for lang, term in terms if _is_findable(term, lang)], field)


def _is_findable(term: str, lang: str) -> bool:
    """Letters and function words are not indexed, and `k-means` is not `means`."""
    if term.isalpha():
        return True
    words = split_words(term)
    return len(words) == 1 or len(content_words(words, lang)) > 1


def _files() -> list[Path]:
    return sorted(FOLDER.glob("*.tsv"))
