"""The values that every layer speaks in."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple


@dataclass(frozen=True, slots=True)
class Text:
    """What a paper says in one language. An empty string means absent."""

    lang: str = ""
    """An ISO 639-1 code. Leave it empty to have it detected."""
    title: str = ""
    abstract: str = ""
    body: str = ""
    keywords: tuple[str, ...] = ()

    @property
    def content(self) -> str:
        """All the words that ranking reads."""
        return "\n".join(filter(None, (self.title, self.abstract, *self.keywords, self.body)))


@dataclass(frozen=True, slots=True)
class Paper:
    """One work, with one text per language. The first text is in its main language."""

    id: str
    texts: tuple[Text, ...]
    authors: tuple[str, ...] = ()
    affiliations: tuple[str, ...] = ()
    venue: str = ""
    year: int | None = None
    doi: str = ""
    url: str = ""
    citation: Mapping[str, str] = field(default_factory=dict, hash=False)
    """What only a bibliography needs, under BibTeX's names: key, type, volume, pages..."""

    @property
    def lang(self) -> str:
        return self.texts[0].lang

    @property
    def title(self) -> str:
        return self.title_in(self.lang)

    def text_in(self, lang: str) -> Text | None:
        return next((text for text in self.texts if text.lang == lang), None)

    def title_in(self, lang: str) -> str:
        """The title for a reader of `lang`, or else the first title there is."""
        titles = {text.lang: text.title for text in self.texts if text.title}
        return titles.get(lang) or next(iter(titles.values()), "")


@dataclass(frozen=True, slots=True)
class Hit:
    """One result. `lang` is the paper's main language; `title` is in the reader's, if it can be."""

    id: str
    score: float
    lang: str
    title: str
    because: tuple[tuple[str, str], ...] = ()
    """Pairs of a query word and the paper's word that it matched, weightiest first."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Filter:
    """Which papers may be results. Text fields match a part of the value, in any letter case."""

    year_from: int | None = None
    year_to: int | None = None
    author: str = ""
    """Whole words of one author's name, in any order and in either script."""
    venue: str = ""
    """In double quotes, the whole name."""
    affiliation: str = ""
    title: str = ""
    """With `*` or `?` in it, also a pattern for the whole title."""
    topic: str = ""
    """The exact name of one of the library's topics."""
    tag: str = ""
    """The whole of a tag."""
    collection: str = ""
    """A collection's whole name or its path, `Thesis/Methods`. Those within it count."""


class Labels(NamedTuple):
    """How the owner filed a paper in Zotero."""

    tags: tuple[str, ...] = ()
    collections: tuple[str, ...] = ()
    """Each as its path: `Thesis/Methods`."""


@dataclass(frozen=True, slots=True)
class Skipped:
    """A record that was read and not kept."""

    place: str
    """Where it stands, for example `papers.bib, line 12`."""
    reason: str
