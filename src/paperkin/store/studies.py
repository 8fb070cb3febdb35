"""Rating studies: their targets, their methods' results and their raters' links."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from paperkin.errors import NotFoundError, UsageError
from paperkin.store.catalogue import NUMBER_OF
from paperkin.store.database import Database


class PooledHit(NamedTuple):
    id: str
    lang: str


class Pair(NamedTuple):
    target: str
    candidate: str


Run = Mapping[str, Sequence[PooledHit]]
"""A method's results for each target, best first."""


@dataclass(frozen=True, slots=True)
class Study:
    name: str
    top: int
    lang: str
    targets: Mapping[str, str]
    """Each target's main language."""
    runs: Mapping[str, Run] = field(default_factory=dict)

    @property
    def pool(self) -> dict[Pair, str]:
        """Every pair that some method proposed, with its candidate's main language."""
        return {
            Pair(target, result.id): result.lang
            for run in self.runs.values()
            for target, results in run.items()
            for result in results
        }


def present_ids(database: Database, ids: Iterable[str]) -> dict[str, str]:
    """For each id, that of the paper which it was merged into, or else itself."""
    find = f"""SELECT value, coalesce(papers.id, value) FROM json_each(?)
               LEFT JOIN papers ON number = {NUMBER_OF.format(id="value")}"""
    return dict(database.rows(find, [json.dumps(list(set(ids)))]))


def study_names(database: Database) -> list[str]:
    return [name for (name,) in database.rows("SELECT name FROM studies ORDER BY rowid")]


def load_study(database: Database, name: str) -> Study:
    with database.snapshot():
        found = database.rows("SELECT top, lang, targets FROM studies WHERE name = ?", [name])
        runs = database.rows(
            "SELECT method, results FROM study_runs WHERE study = ? ORDER BY rowid", [name]
        )
    if not found:
        raise NotFoundError(f"No study is named {name!r}: `paperkin study list` shows the names.")
    top, lang, targets = found[0]
    return Study(name, top, lang, json.loads(targets), {m: _run(stored) for m, stored in runs})


def save_study(database: Database, study: Study) -> None:
    """Store a new study, or the runs of one that exists."""
    with database.transaction() as connection:
        connection.execute(
            "INSERT OR IGNORE INTO studies VALUES (?, ?, ?, ?)",
            (study.name, study.top, study.lang, json.dumps(study.targets)),
        )
        connection.executemany(
            "INSERT OR REPLACE INTO study_runs VALUES (?, ?, ?)",
            ((study.name, method, json.dumps(run)) for method, run in study.runs.items()),
        )


def delete_study(database: Database, study: Study) -> None:
    database.rows("DELETE FROM studies WHERE name = ?", [study.name])


def save_link(database: Database, study: str, rater: str, scripted: bool, secret_hash: str) -> None:
    """Store the rater's link in place of any earlier one."""
    with database.transaction() as connection:
        connection.execute("INSERT OR IGNORE INTO raters VALUES (?, ?)", (rater, scripted))
        if database.rows(
            "SELECT 1 FROM raters WHERE name = ? AND scripted != ?", [rater, scripted]
        ):
            kind = "a person" if scripted else "a script (--scripted)"
            raise UsageError(f"The rater {rater!r} is known as {kind}: choose another name.")
        connection.execute(
            "INSERT OR REPLACE INTO study_links VALUES (?, ?, ?)", (study, rater, secret_hash)
        )


def link_owner(database: Database, secret_hash: str) -> tuple[str, str]:
    """The study and the rater."""
    find = "SELECT study, rater FROM study_links WHERE secret_hash = ?"
    for study, rater in database.rows(find, [secret_hash]):
        return study, rater
    raise NotFoundError("This rating link is unknown, or a newer one has replaced it.")


def invited(database: Database, study: str) -> list[str]:
    find = "SELECT rater FROM study_links WHERE study = ? ORDER BY rater"
    return [rater for (rater,) in database.rows(find, [study])]


def _run(stored: str) -> Run:
    return {
        target: [PooledHit(*r) for r in results] for target, results in json.loads(stored).items()
    }
