"""Raters' grades for pairs of papers."""

import json
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from paperkin.store.database import Database
from paperkin.store.studies import Pair, Study, present_ids

_SELECT = """SELECT target, candidate, rater, scripted, grade, rated_at
             FROM study_ratings JOIN raters ON name = rater WHERE {} ORDER BY number"""


class Rating(NamedTuple):
    pair: Pair
    rater: str
    scripted: bool
    grade: int | None
    """None if the rater could not judge the pair."""
    rated_at: str


def save_rating(database: Database, study: str, pair: Pair, rater: str, grade: int | None) -> None:
    """It is on the disk when this returns."""
    insert = """
        INSERT INTO study_ratings (study, target, candidate, rater, grade) VALUES (?, ?, ?, ?, ?)
        ON CONFLICT DO UPDATE
        SET grade = excluded.grade, rated_at = excluded.rated_at, reused = 0"""
    with database.transaction() as connection:
        connection.execute(insert, (study, *pair, rater, grade))


def ratings_for(database: Database, study: Study, *, own: bool = False) -> list[Rating]:
    """The study's ratings of its pool, in the order given. `own` leaves out the reused ones."""
    rows = database.rows(_SELECT.format("study = ? AND NOT (? AND reused)"), [study.name, own])
    return _one_each(database, study, rows)


def reuse_ratings(database: Database, study: Study) -> None:
    """Copy what other studies, removed ones too, have for the pool and this one lacks."""
    insert = """INSERT INTO study_ratings (study, target, candidate, rater, grade, rated_at, reused)
                VALUES (?, ?, ?, ?, ?, ?, 1)"""
    with database.transaction() as connection:
        had = {(rating.pair, rating.rater) for rating in ratings_for(database, study)}
        rows = database.rows(_SELECT.format("study IS NOT ?"), [study.name])
        for pair, rater, _, grade, rated_at in _one_each(database, study, rows):
            if (pair, rater) not in had:
                connection.execute(insert, (study.name, *pair, rater, grade, rated_at))


def delete_ratings(
    database: Database, study: str | None, raters: Sequence[str], removed: bool
) -> int:
    """Those that meet every condition which is given. Returns how many."""
    delete = """
        DELETE FROM study_ratings WHERE (:study IS NULL OR study = :study)
        AND (:raters = '[]' OR rater IN (SELECT value FROM json_each(:raters)))
        AND (NOT :removed OR study IS NULL) RETURNING 1"""
    values = {"study": study, "raters": json.dumps(raters), "removed": removed}
    return len(database.rows(delete, values))


def rater_names(database: Database) -> set[str]:
    return {name for (name,) in database.rows("SELECT name FROM raters")}


def _one_each(database: Database, study: Study, rows: Iterable[Any]) -> list[Rating]:
    """A merge can make two rated pairs one. The later grade holds."""
    rows, pool = list(rows), study.pool
    present = present_ids(database, (paper_id for row in rows for paper_id in row[:2]))
    rivals: dict[tuple[Pair, str], list[tuple[str, bool, int, Rating]]] = {}
    for place, (target, candidate, rater, scripted, grade, rated_at) in enumerate(rows):
        if (pair := Pair(present[target], present[candidate])) in pool:
            rating = Rating(pair, rater, bool(scripted), grade, rated_at)
            is_kept = pair == (target, candidate)
            rivals.setdefault((pair, rater), []).append((rated_at, is_kept, place, rating))
    return [max(each)[-1] for each in rivals.values()]
