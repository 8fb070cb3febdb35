"""What a search or a draft gives besides its hits."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from paperkin.papers import Hit

NoteKind = Literal["corrected", "unknown", "guessed", "pasted"]

_MESSAGES = {
    "corrected": "Searched for “{searched}” instead of “{typed}”.",
    "unknown": "Not understood: {typed}.",
    "guessed": "No result has these words or a known translation: all the matches are guesses.",
    "pasted": "Read as a pasted text: its quotes, dashes and colons are not operators.",
}


@dataclass(frozen=True, slots=True)
class SearchNote:
    """Something to tell whoever searched about how the query was read."""

    kind: NoteKind
    typed: str = ""
    """The query that was `corrected`, or the words that are `unknown`, parted by `, `."""
    searched: str = ""
    """What a `corrected` query became."""
    message: str = field(init=False)
    """The note as an English sentence."""

    def __post_init__(self) -> None:
        message = _MESSAGES[self.kind].format(typed=self.typed, searched=self.searched)
        object.__setattr__(self, "message", message)


class SearchResults(list[Hit]):
    """A list of hits, and `notes` on how the query was read."""

    notes: tuple[SearchNote, ...]

    def __init__(self, hits: Iterable[Hit] = (), notes: Iterable[SearchNote] = ()) -> None:
        super().__init__(hits)
        self.notes = tuple(notes)


@dataclass(frozen=True, slots=True)
class Facets:
    """How many papers match a search. Each count is the length of the list so narrowed."""

    total: int
    years: Mapping[int, int]
    """Latest first."""
    venues: Mapping[str, int]
    """Largest first. `Filter(venue='"NAME"')`, with the quotes, narrows to one."""
    languages: Mapping[str, int]
    """Largest first. A paper counts for each language that it has a text in."""


@dataclass(frozen=True, slots=True)
class SentencePair:
    """A sentence of a draft, and the one that it follows in a source."""

    draft: str
    source: str
    lang: str
    """The source's."""
    likeness: float
    """The share of their words, by IDF, that are the same or translate each other."""


@dataclass(frozen=True, slots=True, kw_only=True)
class DraftHit(Hit):
    """A hit for one paragraph of a draft."""

    key: str
    """To cite it by: the draft's own key for it, or else the one that a BibTeX export gives."""
    cited: bool
    """The draft already cites it, in any paragraph."""
    reused: bool
    """The paragraph copies or translates its passage."""
    sentences: tuple[SentencePair, ...] = ()
    """The evidence, if it is reused."""


@dataclass(eq=False, repr=False)
class ParagraphHits(list[DraftHit]):
    """A list of hits, and the paragraph that found them."""

    id: str
    """The draft's name and the paragraph's number, as in `draft.tex:3`."""
    number: int
    text: str
    lang: str
    section: str = ""
    page: int | None = None
