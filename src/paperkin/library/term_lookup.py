"""`Cluster.terms`, which is also the reading half of `Library.terms`."""

import os
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import NamedTuple, TextIO

import numpy as np

from paperkin.engines.engine import Engine
from paperkin.errors import UsageError
from paperkin.library.term_languages import term_language
from paperkin.paths import UserPath, user_path
from paperkin.ranking.bridge.querying.lookup import Translation, translations, untranslated
from paperkin.ranking.bridge.querying.ranker import BridgeRanker
from paperkin.terms.built_in import built_in_termbase
from paperkin.terms.checks import typed_term
from paperkin.terms.entries import TermEntry
from paperkin.terms.evidence import Evidence
from paperkin.terms.general_words import has_general_words, is_general
from paperkin.terms.keys import pair_keys
from paperkin.terms.matching import entries_about, listed_with, term_key
from paperkin.writers.csv import csv_header, csv_line

_LIKELY = 0.25


class MissingTerm(NamedTuple):
    term: str
    lang: str
    papers: int
    """How many have it."""


class TermLookup:
    """How a library translates terms."""

    def __init__(
        self,
        engine: Engine,
        has_lexicon: Callable[[], bool],
        entries: Callable[[], Sequence[TermEntry]] = tuple,
        refresh: Callable[[], object] = tuple,
    ) -> None:
        """`refresh` is for an engine that notices a change only when it is queried."""
        self._refresh = refresh
        self._engine, self._has_lexicon, self._entries = engine, has_lexicon, entries

    def show(self, term: str, *, lang: str = "") -> list[Translation]:
        """Those that a search uses, the most trusted first. Then, with a weight of 0, those that
        are listed and go unused, as when no paper has them. Blocked ones are left out.
        """
        term = typed_term(term)
        self._refresh()
        lang = term_language(self._engine, term, lang)
        used = translations(self._engine.bridge(), term, lang) if self._engine.languages() else []
        own = list(entries_about(self._entries(), term, lang))
        listed = [
            Translation(term, entry.translation, entry.translation_lang, 0.0, kind)
            for kind in ("blocked", "user", "imported")
            for entry in own
            if entry.kind == kind
        ]
        if self._has_lexicon():
            listed += [
                Translation(term, spelling, other, 0.0, Evidence.BUILT_IN.label)
                for other, spelling in listed_with(built_in_termbase(), term, lang)
                if not self._is_blocked(term_key(term, lang), term_key(spelling, other))
            ]
        seen = {term_key(row.translation, row.lang) for row in used}
        for row in listed:
            if (key := term_key(row.translation, row.lang)) not in seen and row.source != "blocked":
                used.append(row)
            seen.add(key)
        return used

    def missing(self, top: int = 100) -> list[MissingTerm]:
        """The commonest terms that have no trusted translation, general words aside."""
        if top < 1:
            raise UsageError("top must be at least 1.")
        self._refresh()
        if not self._engine.languages():
            return []
        ranker, count = self._engine.bridge(), top
        while True:
            found = untranslated(ranker, count := 2 * count + 500)
            terms = (MissingTerm(*row) for row in found if not _is_general(ranker, *row[:2]))
            if len(kept := list(islice(terms, top))) == top or len(found) < count:
                return kept

    def export_missing(self, file: UserPath | TextIO, top: int = 100) -> None:
        """Write `missing` as a CSV sheet, with a column for each language, to fill in."""
        rows = self.missing(top)
        sizes = self._engine.languages()
        wanted = {row.lang for row in rows} | {*list(sizes)[:2]}
        # An archive's few strays do not each get a column.
        columns = [lang for lang, size in sizes.items() if lang in wanted or size >= 20]
        columns += ["translation"] * (len(columns) < 2)
        cells = ([*(row.term * (lang == row.lang) for lang in columns), row.papers] for row in rows)
        write_lines(file, [csv_header([*columns, "papers"]), *map(csv_line, cells)])

    def _is_blocked(self, *keys: int) -> bool:
        """By the index, which is all that a cluster knows of the owner's entries."""
        if not self._engine.languages():
            return False
        pair = pair_keys(*(np.array([key], np.uint64) for key in keys))
        return bool(np.isin(pair, self._engine.bridge().dictionary.blocked_pairs).any())


def _is_general(ranker: BridgeRanker, term: str, lang: str) -> bool:
    """In a language with no list of general words, the best guess at a translation tells."""
    if has_general_words(lang):
        return is_general(term, lang)
    guesses = [row for row in translations(ranker, term, lang) if has_general_words(row.lang)]
    best = max(guesses, key=lambda row: row.weight, default=None)
    return best is not None and best.weight >= _LIKELY and is_general(best.translation, best.lang)


def write_lines(file: UserPath | TextIO, lines: Iterable[str]) -> None:
    if isinstance(file, str | os.PathLike):
        user_path(file).write_text("".join(lines), "utf-8")
    else:
        file.writelines(lines)
