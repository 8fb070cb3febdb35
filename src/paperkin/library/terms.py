"""`Library.terms`."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import Literal, NamedTuple, TextIO

from paperkin.errors import NotFoundError, UnreadableError, UsageError
from paperkin.formats import check_sources
from paperkin.library.arguments import several
from paperkin.library.term_languages import pair_languages, term_language
from paperkin.library.term_lookup import TermLookup, write_lines
from paperkin.paths import UserPath, user_path
from paperkin.terms.checks import typed_term, why_unfindable
from paperkin.terms.entries import TermEntry
from paperkin.terms.matching import entries_about, term_key
from paperkin.terms.own import drop_entries, forget_term, keep_entries, own_entries
from paperkin.text.language_codes import known_language_code
from paperkin.workspace import Workspace


class TermImport(NamedTuple):
    pairs: int
    """How many the file has that a search can use."""
    changed: int
    """How many of them were new or, with `undo`, were taken out."""
    unfindable: tuple[str, ...]
    """Terms that were left out: too long, or of function words alone."""


class Terms(TermLookup):
    """The owner's last word on translations. A change holds from the next query."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._database = database = workspace.database
        super().__init__(
            workspace.engine,
            lambda: database.setting("lexicon") != "no",
            partial(own_entries, database),
        )

    def __iter__(self) -> Iterator[TermEntry]:
        """What was added, blocked or imported, the earliest first."""
        return iter(self._entries())

    def entries(self, term: str, *, lang: str = "") -> list[TermEntry]:
        """What was added, blocked or imported for the term, each with the term first."""
        term = typed_term(term)
        return list(entries_about(self, term, term_language(self._engine, term, lang)))

    def add(
        self, term: str, translation: str, *, lang: str = "", translation_lang: str = ""
    ) -> TermEntry:
        """Link the two, in both directions. A language that is not given is detected."""
        return self._keep((term, translation), (lang, translation_lang), "user")

    def block(
        self, term: str, translation: str, *, lang: str = "", translation_lang: str = ""
    ) -> TermEntry:
        """Never link the two, whatever any list or guess says."""
        return self._keep((term, translation), (lang, translation_lang), "blocked")

    def remove(self, term: str, translation: str | None = None) -> list[TermEntry]:
        """Forget the term's entries, or the one with that translation, and return them.

        Of a blocked pair only the block goes, so that what was imported holds again.
        """
        term, translation = typed_term(term), "" if translation is None else typed_term(translation)
        with self._changing():
            if removed := forget_term(self._database, term, translation):
                return removed
            named = f"{term!r} with {translation!r}" if translation else repr(term)
            raise NotFoundError(
                f"Nothing was added, blocked or imported for {named}. "
                "`paperkin terms block` rules out any other translation."
            )

    def import_file(
        self, path: UserPath, *, languages: str | Iterable[str] = (), undo: bool = False
    ) -> TermImport:
        """Add the pairs of a sheet, a SKOS thesaurus or a TBX termbase, or take them out again.

        With `languages`, only pairs within them are read.
        """
        from paperkin.terms.files.formats import read_term_list

        check_sources([path])
        listed = read_term_list(user_path(path), [*map(known_language_code, several(languages))])
        if not listed:
            raise UnreadableError(f"{path} has no pair: it has no row of terms.")
        why = cache(why_unfindable)
        faults = {side: why(*side) for e in listed for side in (e[:2], e[2:4]) if why(*side)}
        entries = [e for e in listed if e[:2] not in faults and e[2:4] not in faults]
        if not entries:
            (term, _), cause = next(iter(faults.items()))
            raise UnreadableError(f"{path} has no usable pair. Of {term!r:.60}, {cause}.")
        with self._changing():
            changed = (drop_entries if undo else keep_entries)(self._database, entries)
        return TermImport(len(entries), changed, tuple(dict(faults.keys())))

    def export(self, file: UserPath | TextIO) -> None:
        """Write every entry, blocks too, as a CSV sheet that `import_file` reads."""
        from paperkin.terms.files.sheets import write_sheet

        write_lines(file, write_sheet(self))

    def _keep(
        self, typed: tuple[str, str], given: tuple[str, str], kind: Literal["user", "blocked"]
    ) -> TermEntry:
        term, translation = map(typed_term, typed)
        lang, other = pair_languages(self._engine, (term, translation), given)
        for side in ((term, lang), (translation, other)):
            if cause := why_unfindable(*side):
                raise UsageError(f"{side[0]!r} cannot be a term: {cause}.")
        key = term_key(translation, other)
        if term_key(term, lang) == key:
            raise UsageError(
                f"{term!r} and {translation!r} are one term in one language, {lang}. "
                "If they are in two, name each one's language."
            )
        entry = TermEntry(term, lang, translation, other, kind)
        with self._changing():
            # An earlier word on the pair may be in another inflection.
            overruled = [
                earlier
                for earlier in entries_about(self, term, lang)
                if {earlier.kind, kind} == {"user", "blocked"}
                and term_key(earlier.translation, earlier.translation_lang) == key
            ]
            drop_entries(self._database, overruled)
            keep_entries(self._database, [entry])
        return entry

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._database.writing():
            with self._database.transaction():
                yield
            self._workspace.update()
