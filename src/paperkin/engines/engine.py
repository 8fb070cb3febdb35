"""The Engine seam: all that answering a query needs from wherever the papers are."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Protocol

from paperkin.papers import Filter, Hit
from paperkin.ranking.method import Example, Query


@dataclass(frozen=True, slots=True)
class Scope:
    """Which papers a query may return, and in which language to show them."""

    where: Filter
    lang: str
    """`any`, `same`, `other`, or a code that a paper must have a text in."""
    query_lang: str

    @property
    def reader_lang(self) -> str:
        return self.query_lang if self.lang in ("any", "same", "other") else self.lang


class Engine(Protocol):
    def example(self, paper_id: str) -> Example:
        """The stored paper, or `NotFoundError`."""

    def examples(self) -> Iterator[Example]:
        """Every paper that is not hidden, in the order added."""

    def languages(self) -> Mapping[str, int]:
        """How many texts each language has, commonest first."""

    def hits(self, query: Query, scope: Scope, top: int, method: str) -> list[Hit]:
        """The best papers, best first."""

    def close(self) -> None: ...
