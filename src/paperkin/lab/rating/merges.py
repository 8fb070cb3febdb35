"""A study as it stands once some of its papers have been merged."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from paperkin.store.database import Database
from paperkin.store.studies import PooledHit, Study, present_ids


def follow_merges(database: Database, study: Study) -> Study:
    """Each paper stands once, under its present id, and is no candidate for itself."""
    present = present_ids(database, [*study.targets, *(pair.candidate for pair in study.pool)])
    # Of two targets that became one, every method keeps the list of the same one.
    stands_for: dict[str, str] = {}
    for target in study.targets:
        if present[target] not in stands_for or present[target] == target:
            stands_for[present[target]] = target
    return replace(
        study,
        targets={now: study.targets[then] for now, then in stands_for.items()},
        runs={
            method: {
                now: _distinct(run[then], now, present)
                for now, then in stands_for.items()
                if then in run
            }
            for method, run in study.runs.items()
        },
    )


def _distinct(
    hits: Iterable[PooledHit], target: str, present: Mapping[str, str]
) -> list[PooledHit]:
    first: dict[str, PooledHit] = {}
    for hit in hits:
        first.setdefault(present[hit.id], hit._replace(id=present[hit.id]))
    return [hit for hit in first.values() if hit.id != target]
