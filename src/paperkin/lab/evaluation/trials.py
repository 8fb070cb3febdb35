"""Figures per query, and their means by method and language direction."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import Any, NamedTuple

from paperkin.lab.evaluation.bootstrap import bootstrap, paired_bootstrap

ALL = "all"

Row = dict[str, Any]
"""A line of a table of results, as JSON values. None is a figure that is undefined."""


class Trial(NamedTuple):
    """One query's figures, in percent."""

    direction: str
    """`all`, or the languages asked in and found in, as in `ru-en`."""
    figures: Mapping[str, float]


Trials = Mapping[str, Sequence[Trial]]
"""By method. Every method has had the same queries in the same order."""


def means(trials: Trials) -> list[Row]:
    return [
        {"method": method, "direction": direction, "queries": len(group)}
        | {measure: fmean(figures[measure] for figures in group) for measure in group[0]}
        for method in trials
        for direction, group in _by_direction(trials[method]).items()
    ]


def comparisons(trials: Trials, seed: int) -> Iterator[Row]:
    """Each mean with its interval and, but for the first method, its difference from the first."""
    groups = {method: _by_direction(trials[method]) for method in trials}
    first = next(iter(groups))
    for direction, reference in groups[first].items():
        for measure in reference[0]:
            baseline = [figures[measure] for figures in reference]
            for method in groups:
                scores = [figures[measure] for figures in groups[method][direction]]
                gain = None if method == first else paired_bootstrap(scores, baseline, seed)
                yield {
                    "method": method,
                    "direction": direction,
                    "measure": measure,
                    "queries": len(scores),
                    "estimate": bootstrap(scores, seed),
                    "gain": gain,
                }


def intervals(trials: Trials, seed: int) -> list[Row]:
    """`comparisons` with one figure in each column."""
    rows = []
    for row in comparisons(trials, seed):
        estimate, gain = row.pop("estimate"), row.pop("gain") or (None, None, None)
        gains = zip(("gain", "gain_low", "gain_high"), gain, strict=True)
        rows.append(row | estimate._asdict() | dict(gains))
    return rows


def _by_direction(trials: Sequence[Trial]) -> dict[str, list[Mapping[str, float]]]:
    groups = defaultdict(list)
    for trial in sorted(trials, key=lambda trial: (trial.direction != ALL, trial.direction)):
        groups[trial.direction].append(trial.figures)
    return groups
