"""What is asked of a ranking: typed words, or papers as examples."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from paperkin.papers import Paper, Text

# Rocchio's usual ratio: what a reader dislikes says less than what they like.
_UNLIKE_WEIGHT = 0.5


@dataclass(frozen=True, slots=True)
class TextQuery:
    """A search, from two words to a pasted abstract."""

    terms: str
    """The words that papers are ranked by. They may name authors."""
    lang: str

    @property
    def text(self) -> Text:
        return Text(self.lang, abstract=self.terms)

    @property
    def own_numbers(self) -> list[int]:
        return []


class Example(NamedTuple):
    """A paper that a query points at. Its languages are settled."""

    paper: Paper
    number: int | None = None
    """Set if it is in the library, where an index may already hold it."""


@dataclass(frozen=True, slots=True)
class ExampleQuery:
    """Papers like these, and unlike those."""

    like: tuple[Example, ...]
    unlike: tuple[Example, ...] = ()
    window: int = 0
    """How many papers to score in full, if the scores far down the list are to be added up."""

    @property
    def lang(self) -> str:
        return self.like[0].paper.lang

    @property
    def own_numbers(self) -> list[int]:
        """The library's papers among the examples, which are never results."""
        return [e.number for e in (*self.like, *self.unlike) if e.number is not None]

    @property
    def weighted(self) -> list[tuple[Example, float]]:
        """The mean of the liked papers, less a share of the mean of the unliked."""
        return [
            *((example, 1 / len(self.like)) for example in self.like),
            *((example, -_UNLIKE_WEIGHT / len(self.unlike)) for example in self.unlike),
        ]


Query: TypeAlias = TextQuery | ExampleQuery


def weighted_texts(query: Query) -> list[tuple[tuple[Text, ...], float]]:
    """What each part of the query says, in each language that it has, and that part's weight."""
    if isinstance(query, TextQuery):
        return [((query.text,), 1.0)]
    return [(example.paper.texts, weight) for example, weight in query.weighted]
