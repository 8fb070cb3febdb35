"""A rater's pairs, and which comes next."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from paperkin.lab.rating.shuffling import shuffle_key
from paperkin.store.browsing import numbers_of
from paperkin.store.database import Database
from paperkin.store.ratings import ratings_for
from paperkin.store.studies import Pair, Study


@dataclass(frozen=True, slots=True)
class Worksheet:
    """One rater's pairs. Nothing in it tells which method proposed a pair, or at what rank."""

    rater: str
    pairs: list[Pair]
    """The rated ones in the order of rating, and then the rest."""
    grades: Mapping[Pair, int | None]
    batch_size: ClassVar[int] = 10
    """After so many pairs the rater is offered a rest."""

    @property
    def next_place(self) -> int | None:
        return next((i for i, pair in enumerate(self.pairs) if pair not in self.grades), None)


def worksheet(database: Database, study: Study, rater: str) -> Worksheet:
    """Each rater gets another order, with one target's pairs together so that it is read once."""
    hidden = hidden_papers(database, study)
    given = {r.pair: r.grade for r in ratings_for(database, study) if r.rater == rater}
    rest = sorted(
        study.pool.keys() - given,
        key=lambda pair: (shuffle_key(rater, pair.target), shuffle_key(rater, *pair)),
    )
    pairs = [pair for pair in (*given, *rest) if hidden.isdisjoint(pair)]
    return Worksheet(rater, pairs, {pair: given[pair] for pair in pairs if pair in given})


def hidden_papers(database: Database, study: Study) -> set[str]:
    """Those of the study's papers that have been hidden or removed."""
    ids = {*study.targets, *(pair.candidate for pair in study.pool)}
    return ids - numbers_of(database, list(ids)).keys()
