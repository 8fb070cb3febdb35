"""What an engine hands over for its hits to be made."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

from paperkin.papers import Paper
from paperkin.ranking.query import Query, weighted_texts

if TYPE_CHECKING:
    from paperkin.ranking.bridge.querying.ranker import BridgeRanker


class Shown(NamedTuple):
    """What hits may show."""

    passages: bool = True
    bodies: bool = True
    files: bool = True
    notes: bool = True
    any_language: bool = False
    """A body's best passage is wanted, although the reader's language has an abstract."""


class PaperSource(Protocol):
    """One state of an engine's papers, by number. A paper that has gone is left out."""

    @property
    def version(self) -> Hashable: ...

    def front_matter(self, numbers: Sequence[int]) -> Mapping[int, tuple[Paper, bool]]:
        """Each paper as far as a hit and a citation's key need it, and whether it has a body."""

    def fetch(self, numbers: Sequence[int]) -> Mapping[int, Paper]: ...

    def files(self, papers: Mapping[int, Paper]) -> Mapping[int, Mapping[str, str]]:
        """By language, the file that each body was read from."""


class Asking(NamedTuple):
    query: Query
    reader_lang: str
    shown: Shown
    source: PaperSource
    bridge: Callable[[], "BridgeRanker"]

    @property
    def spoken(self) -> set[str]:
        return {text.lang for texts, _ in weighted_texts(self.query) for text in texts}
