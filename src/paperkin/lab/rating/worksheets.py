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
    grades: Mapping[Pair, int | None]
    batch_size: ClassVar[int] = 10
    """After so many pairs the rater is offered a rest."""

    @property
    def next_place(self) -> int | None:
        return next((i for i, pair in enumerate(self.pairs) if pair not in self.grades), None)


def worksheet(database: Database, study: Study, rater: str) -> Worksheet:
    """Each rater gets another order, with one target's pairs together so that it is read once."""
    pool = study.pool
    shown = numbers_of(database, list({paper_id for pair in pool for paper_id in pair}))
    pairs = [pair for pair in pool if pair.target in shown and pair.candidate in shown]
    pairs = [pair for pair in pairs if shown[pair.target] != shown[pair.candidate]]
    pairs.sort(key=lambda pair: (shuffle_key(rater, pair.target), shuffle_key(rater, *pair)))
    given = {r.pair: r.grade for r in ratings_for(database, study) if r.rater == rater}
    return Worksheet(rater, pairs, {pair: given[pair] for pair in pairs if pair in given})
