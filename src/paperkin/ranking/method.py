"""The Method seam: a way to index papers, and to rank them from that index."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from paperkin.arrays import Mask
from paperkin.papers import Paper
from paperkin.progress import Progress
from paperkin.store.catalogue import Catalogue
from paperkin.store.index_files import Index


class Example(NamedTuple):
    """A paper that a query points at. Its languages are settled."""

    paper: Paper
    number: int | None = None
    """Set if it is in the library. It is then never a result, and an index may already hold it."""


@dataclass(frozen=True, slots=True)
class Query:
    like: tuple[Example, ...]
    unlike: tuple[Example, ...] = ()
    typed: bool = False
    """A search: `like` is one paper whose abstract is the user's words, which may name authors."""

    @property
    def numbers(self) -> list[int]:
        return [e.number for e in (*self.like, *self.unlike) if e.number is not None]


class Match(NamedTuple):
    number: int
    score: float
    because: tuple[tuple[str, str], ...] = ()


class Ranker(Protocol):
    def rank(self, query: Query, allowed: Mask, top: int) -> list[Match]:
        """The best papers among those whose number is true in `allowed`, best first.

        The lower number wins a tie. Several threads may call this at once.
        """


class Method(Protocol):
    @property
    def settings(self) -> Mapping[str, Any]:
        """All that an index depends on besides the papers, as JSON values.

        An index made under other settings is built again, so spaces are never mixed.
        """

    def build(self, catalogue: Catalogue, progress: Progress) -> Index:
        """Index every paper."""

    def amend(self, base: Index, since: int, catalogue: Catalogue) -> Index | None:
        """A small index of the papers written after revision `since`, when `base` was built.

        None asks for a full build instead.
        """

    def ranker(self, base: Index, amendment: Index | None) -> Ranker:
        """Should be quick: it runs at every start."""
