"""Reads what was typed into a search box."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from paperkin.query.full_names import FullNames
from paperkin.query.library_words import LibraryWords, words_of_library
from paperkin.query.syntax import Operand, Parsed, parse
from paperkin.ranking.query import TextQuery
from paperkin.results import SearchNote
from paperkin.selection import Selection
from paperkin.text.language import detect_language
from paperkin.text.words import folded_words, tokenize

if TYPE_CHECKING:
    from paperkin.people.identity.register import Register
    from paperkin.ranking.bridge.querying.ranker import BridgeRanker

_MOST_CHECKED_WORDS = 24
"""A longer query is a pasted text, where the other words outvote a slip."""
_MOST_CHECKED_CHARACTERS = 20 * _MOST_CHECKED_WORDS
_CHUNK = re.compile(r"\S+")


class Interpretation(NamedTuple):
    query: TextQuery | None
    """None if there are only filters."""
    conditions: Selection = ()
    requires_words: bool = False
    notes: tuple[SearchNote, ...] = ()


@dataclass
class Interpreter:
    """Reads one query."""

    bridge: Callable[[], "BridgeRanker"]
    titles_like: Callable[[TextQuery], list[str]]
    """The titles of the few papers that match best."""
    languages: Callable[[], Collection[str]]
    lang: str
    """The query's language, if it is not to be detected."""
    is_noted: Callable[[str, str], bool]
    """Whether the owner's notes have a word of that language."""
    register: Callable[[], "Register"]
    check: bool
    """Whether the words are held against the library's, and those that mean nothing are noted."""

    @cached_property
    def _library(self) -> LibraryWords:
        return words_of_library(self.bridge())

    def read(self, text: str, *, correct: bool) -> Interpretation:
        """With `correct`, the slips that the check finds are mended."""
        parsed, is_pasted = self._parse(text)
        notes = [SearchNote("pasted")] if is_pasted else []
        query = self._query(parsed)
        named: Selection = ()
        if self.check and query:
            is_odd = self._has_unknown(query)
            if (
                is_odd
                and correct
                and (searched := self._corrected(text, parsed, query.lang)) != text
            ):
                notes.append(SearchNote("corrected", text, searched))
                parsed, _ = self._parse(searched, is_pasted or not parsed.clauses)
                query = self._query(parsed) or query
            if not is_pasted:
                terms, named = FullNames(self._library, self.register).read(query.terms)
                query = TextQuery(terms, query.lang)
            unknown = self._not_understood(query) if is_odd else []
            if unknown := [word for word in unknown if not self.is_noted(word, query.lang)]:
                notes.append(SearchNote("unknown", ", ".join(unknown)))
        if not parsed.clauses:
            return Interpretation(query, named, notes=tuple(notes))
        from paperkin.query.conditions import condition_of

        lang = query.lang if query else self.lang
        conditions = tuple(condition_of(clause, lang, self.bridge) for clause in parsed.clauses)
        requires_words = any(operand.is_ranked for operand in parsed.operands)
        return Interpretation(query, conditions + named, requires_words, tuple(notes))

    def _parse(self, text: str, is_pasted: bool | None = None) -> tuple[Parsed, bool]:
        """Also whether something that looks like an operator was read as words."""
        parsed = parse(text)
        if not parsed.clauses:
            return parsed, False
        from paperkin.query.conditions import check_size
        from paperkin.query.pasted import as_pasted, looks_pasted

        if is_pasted is None:
            is_pasted = looks_pasted(text, parsed)
            if not is_pasted:
                check_size(parsed.operands)
                is_pasted = self._is_title(text, parsed)
        read = as_pasted(text, parsed) if is_pasted else parsed
        check_size(read.operands)
        return read, len(read.clauses) < len(parsed.clauses)

    def _is_title(self, text: str, parsed: Parsed) -> bool:
        """Whether a paper is called just so, signs and all."""
        if not parsed.loose:
            return False
        line = " ".join(text.split())
        titles = self.titles_like(TextQuery(text, self._language(text)))
        return any(line in title if len(parsed.loose) > 2 else line == title for title in titles)

    def _query(self, parsed: Parsed) -> TextQuery | None:
        words = " ".join(operand.text for operand in parsed.ranked)
        return TextQuery(words, self._language(words)) if words else None

    def _language(self, text: str) -> str:
        """The library's texts know better than the detector which languages have a few words."""
        if self.lang:
            return self.lang
        known = self._library.languages_with(self._checked_words(text)) if self.check else ()
        return detect_language(text, known=known or self.languages())

    def _has_unknown(self, query: TextQuery) -> bool:
        words = self._checked_words(query.terms)
        return not all(self._library.has(word, query.lang) for word in words)

    def _checked_words(self, text: str) -> list[str]:
        if len(text) > _MOST_CHECKED_CHARACTERS or len(text.split()) > _MOST_CHECKED_WORDS:
            return []
        return folded_words(text)

    def _corrected(self, text: str, parsed: Parsed, lang: str) -> str:
        """Quotes ask for just what was typed."""
        from paperkin.query.corrections import Corrector

        chunks = [
            Operand(chunk[0], operand.start + chunk.start())
            for operand in parsed.ranked
            if not operand.is_quoted
            for chunk in _CHUNK.finditer(operand.text)
        ]
        mended = Corrector(self.bridge(), [chunk.text for chunk in chunks], lang).corrected()
        for chunk, new in reversed(list(zip(chunks, mended, strict=True))):
            if new != chunk.text and not self.is_noted(chunk.text, lang):
                text = text[: chunk.start] + new + text[chunk.start + len(chunk.text) :]
        return text

    def _not_understood(self, query: TextQuery) -> list[str]:
        from paperkin.ranking.bridge.querying.lookup import is_understood

        ranker, library = self.bridge(), self._library
        unknown = (
            query.terms[start:end]
            for word, start, end in tokenize(query.terms)
            if not library.has(word.lower(), query.lang)
            and not is_understood(ranker, word, query.lang)
        )
        return list(dict.fromkeys(unknown))
