"""The Collection seam: all that the public site needs besides ranked queries."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from paperkin.papers import Filter, Paper
from paperkin.store.browsing import PhraseKind
from paperkin.store.topics import Topic

ByLanguage = Mapping[str, int]
"""How many papers have each main language."""


@dataclass(frozen=True, slots=True)
class Counts:
    languages: ByLanguage
    """Commonest first."""
    years: Mapping[int, ByLanguage]
    """Earliest first."""
    venues: Mapping[str, ByLanguage]
    """Largest first."""
    topics: Mapping[Topic, int]
    """In the keeper's order."""

    @property
    def papers(self) -> int:
        return sum(self.languages.values())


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


class Collection(Protocol):
    """No method shows or counts a hidden paper. Several threads may call at once."""

    def papers(self, ids: Sequence[str]) -> dict[str, Paper]:
        """Those of the papers that exist, in the order asked."""

    def identify(self, keys: Sequence[str]) -> str | None:
        """The id for the first key that belongs to exactly one paper. See `keys.py`."""

    def browse(self, where: Filter, lang: str, start: int, count: int) -> tuple[int, list[Paper]]:
        """How many papers pass, and a slice of them, newest first. `lang` is `any` or a code."""

    def suggest(self, typed: str, count: int) -> list[Suggestion]:
        """Keywords, authors and titles in which a word starts with what was typed."""

    def counts(self) -> Counts:
        """Should be quick: most pages call it."""

    def topics_of(self, paper_id: str) -> list[str]:
        """The names of the paper's topics, the closest first."""

    def map(self, lang: str) -> list[Point]:
        """All the papers or an even sample, with titles for a reader of `lang`."""
