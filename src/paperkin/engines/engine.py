"""The Engine seam: all that answering a query needs from wherever the papers are."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple, Protocol

from paperkin.papers import Hit, Paper
from paperkin.passages.asking import Shown
from paperkin.ranking.query import Example, Query
from paperkin.results import Facets
from paperkin.selection import Selection

if TYPE_CHECKING:
    from paperkin.passages.hits import Findings
    from paperkin.people.identity.register import Register
    from paperkin.ranking.bridge.querying.ranker import BridgeRanker


class Scope(NamedTuple):
    """Which papers a query may return, and in which language to show them."""

    selection: Selection
    reader_lang: str
    shown: Shown = Shown()


class Engine(Protocol):
    def example(self, paper_id: str) -> Example:
        """The stored paper, or `NotFoundError`."""

    def examples(self) -> Iterator[Example]:
        """Every paper that is not hidden, in the order added."""

    def languages(self) -> Mapping[str, int]:
        """How many texts each language has, commonest first."""

    def findings(
        self, query: Query, scope: Scope, top: int, method: str, offset: int = 0
    ) -> "Findings":
        """The `top` best hits less the first `offset`, their papers, and how the query was read."""

    def passages(self, query: Query, number: int, scope: Scope, top: int) -> list[Hit]:
        """The best passages of the paper of that number, best first."""

    def bridge(self) -> "BridgeRanker":
        """The default method's ranker: the library's terms, and how a query is read."""

    def register(self) -> "Register":
        """The people who wrote the shown papers."""

    def newest(self, selection: Selection, offset: int, count: int) -> list[Paper]:
        """A slice of the selected papers: by year, and then the last added first."""

    def facets(self, query: Query | None, selection: Selection) -> Facets:
        """Of the selected papers that the default method finds for the query, or of them all."""

    def close(self) -> None: ...
