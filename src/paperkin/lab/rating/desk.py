"""A rater's work: which pair comes next, and taking a grade."""

from collections.abc import Mapping
from dataclasses import dataclass

from paperkin.errors import NotFoundError
from paperkin.lab.rating.design import hash_of
from paperkin.lab.rating.lots import lot
from paperkin.library import Library
from paperkin.store.browsing import numbers_of
from paperkin.store.database import Database
from paperkin.store.ratings import ratings_for, save_rating
from paperkin.store.studies import Pair, Study, link_owner, load_study

BATCH_SIZE = 10


@dataclass(frozen=True, slots=True)
class Worksheet:
    """One rater's pairs. Nothing in it tells which method proposed a pair, or at what rank."""

    rater: str
    pairs: list[Pair]
    grades: Mapping[Pair, int | None]

    @property
    def next_place(self) -> int | None:
        return next((i for i, pair in enumerate(self.pairs) if pair not in self.grades), None)


def worksheet(database: Database, study: Study, rater: str) -> Worksheet:
    """Each rater gets another order, with one target's pairs together so that it is read once."""
    pool = study.pool
    shown = numbers_of(database, list({paper_id for pair in pool for paper_id in pair}))
    pairs = [pair for pair in pool if pair.target in shown and pair.candidate in shown]
    pairs = [pair for pair in pairs if shown[pair.target] != shown[pair.candidate]]
    pairs.sort(key=lambda pair: (lot(rater, pair.target), lot(rater, *pair)))
    given = {r.pair: r.grade for r in ratings_for(database, study) if r.rater == rater}
    return Worksheet(rater, pairs, {pair: given[pair] for pair in pairs if pair in given})


class Desk:
    """All that a secret link allows."""

    def __init__(self, library: Library) -> None:
        self._database = library._database

    def worksheet(self, secret: str) -> Worksheet:
        study, rater = link_owner(self._database, hash_of(secret))
        return worksheet(self._database, load_study(self._database, study), rater)

    def rate(self, secret: str, pair: Pair, grade: int | None) -> bool:
        """Keep the grade for good. Returns whether it completed a batch."""
        sheet = self.worksheet(secret)
        if pair not in sheet.pairs:
            raise NotFoundError("This pair of papers is not in the study.")
        save_rating(self._database, pair, sheet.rater, grade)
        return pair not in sheet.grades and (len(sheet.grades) + 1) % BATCH_SIZE == 0
