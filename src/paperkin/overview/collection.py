"""The Collection seam: all that the public site needs besides ranked queries."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from paperkin.errors import UsageError
from paperkin.overview.keys import doi_key, name_two_papers, title_key, url_key
from paperkin.papers import Filter, Labels, Paper
from paperkin.store.browsing import PhraseKind
from paperkin.store.topics import Topic
from paperkin.text.language_codes import language_code

ByLanguage = Mapping[str, int]
"""How many papers have each main language."""


@dataclass(frozen=True, slots=True)
class Counts:
    languages: Mapping[str, int]
    """Commonest first. A paper counts for each language that it has a text in, as in `browse`."""
    years: Mapping[int, ByLanguage]
    """Earliest first."""
    venues: Mapping[str, ByLanguage]
    """Largest first. Spellings that a filter cannot tell apart count under the commonest."""
    topics: Mapping[Topic, int]
    """In the owner's order."""
    tags: Mapping[str, int] = field(default_factory=dict)
    """Commonest first."""
    collections: Mapping[str, int] = field(default_factory=dict)
    """By path. Each counts the papers of the collections within it too."""
    main_languages: ByLanguage = field(default_factory=dict)

    @property
    def papers(self) -> int:
        return sum(self.main_languages.values())


class Suggestion(NamedTuple):
    text: str
    kind: PhraseKind


class Point(NamedTuple):
    """A paper on the map. Both coordinates lie between 0 and 1."""

    id: str
    x: float
    y: float
    lang: str
    title: str
    topic: str
    """The name of its closest topic, or empty."""
    topics: Sequence[str] = ()
    """Those of all its topics."""
    languages: Sequence[str] = ()
    """Those of all its texts, where `lang` is the main one."""


class Collection(ABC):
    """No method shows or counts a hidden paper. Several threads may call at once."""

    @abstractmethod
    def papers(self, ids: Sequence[str]) -> dict[str, Paper]:
        """Those of the papers that exist, in the order asked."""

    @abstractmethod
    def suggest(self, typed: str, count: int) -> list[Suggestion]:
        """Keywords, authors and titles in which a word starts with what was typed."""

    @abstractmethod
    def counts(self) -> Counts:
        """Should be quick: most pages call it."""

    @abstractmethod
    def topics_of(self, paper_id: str) -> list[str]:
        """The names of the paper's topics, the closest first."""

    @abstractmethod
    def map(self, lang: str) -> list[Point]:
        """All the papers or an even sample, with titles for a reader of `lang`."""

    def labels_of(self, paper_id: str) -> Labels:
        """The paper's tags and collections."""
        return Labels()

    def browse(
        self, where: Filter | None = None, lang: str = "any", start: int = 0, count: int = 10
    ) -> tuple[int, list[Paper]]:
        """How many papers pass, and a slice of them, newest first. `lang` is `any` or a code."""
        code = "any" if lang == "any" else language_code(lang)
        if not code:
            raise UsageError(f"Without a query, lang is any or a code such as ru, not {lang!r}.")
        if min(start, count) < 0:
            raise UsageError("A list's start and count cannot be negative.")
        return self._browse(where or Filter(), code, start, count)

    def identify(self, keys: Sequence[str]) -> str | None:
        """The id for the first key that belongs to exactly one paper. See `keys.py`.

        Titles recur, so one does not count if the other keys name another paper.
        """
        for key in keys:
            if owner := self._owner(key):
                if not key.startswith("title:") or len(keys) == 1:
                    return owner
                for paper in self.papers([owner]).values():
                    if not name_two_papers(keys, [doi_key(paper.doi), url_key(paper.url)]):
                        return owner
        return None

    def locate(self, address: str) -> str | None:
        """The id of the one paper that has this `DOI:…` or `URL:…`, however it is spelled."""
        prefix, _, value = address.partition(":")
        spell = {"doi": doi_key, "url": url_key}.get(prefix.lower())
        return self.identify([spell(value)]) if spell else None

    def keys_of(self, paper: Paper) -> list[str]:
        """The keys by which `identify` finds this paper."""
        titles = (title_key(text.title) for text in paper.texts)
        keys = dict.fromkeys([doi_key(paper.doi), url_key(paper.url), *titles])
        return [key for key in keys if self.identify([key]) == paper.id]

    @abstractmethod
    def _owner(self, key: str) -> str | None: ...

    @abstractmethod
    def _browse(
        self, where: Filter, lang: str, start: int, count: int
    ) -> tuple[int, list[Paper]]: ...
