"""Raters' grades for pairs of papers."""

import json
from typing import NamedTuple

from paperkin.store.database import Database
from paperkin.store.studies import Pair, Study


class Rating(NamedTuple):
    pair: Pair
    rater: str
    scripted: bool
    grade: int | None
    """None if the rater could not judge the pair."""
    rated_at: str


def save_rating(database: Database, pair: Pair, rater: str, grade: int | None) -> None:
    """It is on the disk when this returns."""
    insert = "INSERT OR REPLACE INTO ratings (target, candidate, rater, grade) VALUES (?, ?, ?, ?)"
    with database.transaction() as connection:
        connection.execute(insert, (*pair, rater, grade))


def ratings_for(database: Database, study: Study) -> list[Rating]:
    """Every rating of a pair in the study's pool, in whichever study it was given."""
    rows = database.rows(
        """SELECT target, candidate, rater, scripted, grade, rated_at
           FROM ratings JOIN raters ON name = rater
           WHERE target IN (SELECT value FROM json_each(?)) ORDER BY 1, 2, 3""",
        [json.dumps(list(study.targets))],
    )
    pool = study.pool
    return [
        Rating(Pair(target, candidate), rater, bool(scripted), grade, rated_at)
        for target, candidate, rater, scripted, grade, rated_at in rows
        if Pair(target, candidate) in pool
    ]
