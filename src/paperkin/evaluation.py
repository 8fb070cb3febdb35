"""Measure ranking methods, and compare them.

A measure gives rows of plain values, in percent, which `pandas.DataFrame` takes as they are.
With `intervals`, a row is one measure's mean with its 95% interval, and its paired difference
from the first method's.
"""

import logging
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import get_args

from paperkin.errors import NotFoundError, UsageError
from paperkin.formats import read_queries
from paperkin.lab.evaluation import coverage as word_coverage
from paperkin.lab.evaluation import trials
from paperkin.lab.evaluation.agreement import Level
from paperkin.lab.evaluation.judged import Judgements
from paperkin.lab.evaluation.languages import other_language_hits
from paperkin.lab.evaluation.mates import mate_pool
from paperkin.lab.evaluation.ratings import rate
from paperkin.lab.evaluation.study import Table, reproduce
from paperkin.lab.evaluation.trials import Row
from paperkin.lab.files.trec import read_qrels, read_run
from paperkin.library import Library
from paperkin.library.arguments import several
from paperkin.methods.registry import DEFAULT_METHOD, recipes
from paperkin.paths import UserPath, user_path
from paperkin.progress import Progress, silent
from paperkin.workspace import Workspace

__all__ = ["Table", "coverage", "languages", "mates", "qrels", "ratings", "report", "study"]

_SAMPLE = 1000

log = logging.getLogger(__name__)


def mates(
    library: Library,
    pairs: UserPath | None = None,
    *,
    methods: Iterable[str] = (),
    sample: int = _SAMPLE,
    seed: int = 0,
    intervals: bool = False,
) -> list[Row]:
    """How often a text finds its translation. Without `pairs`, bilingual papers are split."""
    _check_positive(sample=sample)
    with _opened(library) as workspace, mate_pool(workspace, _path(pairs), sample, seed) as pool:
        found = {method: pool.trials(method) for method in _or_default(methods)}
        return [row | {"pool": len(pool.workspace)} for row in _rows(found, intervals, seed)]


def qrels(
    library: Library | None,
    judged: UserPath | Mapping[str, Mapping[str, float]],
    *,
    methods: Iterable[str] = (),
    runs: Iterable[UserPath] = (),
    queries: UserPath | Mapping[str, str] | None = None,
    top: int = 10,
    relevant_from: float = 1,
    seed: int = 0,
    intervals: bool = False,
) -> list[Row]:
    """Precision and nDCG against grades, of TREC `runs` and of the library's `methods`.

    A judged query is a paper of the library, or one of the texts in `queries`.
    """
    judgements = _judgements(judged, top, relevant_from)
    found = {str(run): judgements.trials_of_run(read_run(user_path(run))) for run in runs}
    if library is not None:
        with _opened(library) as workspace:
            found |= judgements.trials_of_methods(workspace, _or_default(methods), _texts(queries))
    elif methods or not found:
        raise UsageError("Without a library, only runs can be scored.")
    return _rows(found, intervals, seed)


def ratings(file: UserPath, *, out_of: int = 5, level: Level = "ratio") -> Row:
    """Precision and Krippendorff's alpha from a table of counts: a column for each rater."""
    _check_positive(out_of=out_of)
    return rate(user_path(file), out_of, _checked(level))


def coverage(library: Library, *, methods: Iterable[str] = ()) -> list[Row]:
    """How many of the papers' words each word-vector method knows, by language."""
    with _opened(library) as workspace:
        if not (methods := several(methods) or word_coverage.word_vector_methods(workspace)):
            raise NotFoundError("The library has no word-vector method: see `paperkin method add`.")
        return [row for method in methods for row in word_coverage.coverage(workspace, method)]


def languages(
    library: Library, *, methods: Iterable[str] = (), sample: int = _SAMPLE, seed: int = 0
) -> list[Row]:
    """The share of other-language hits at ranks 1 to 50, by the query's language."""
    _check_positive(sample=sample)
    with _opened(library) as workspace:
        return [
            row
            for method in _or_default(methods)
            for row in other_language_hits(workspace, method, sample, seed)
        ]


def report(
    library: Library,
    *,
    methods: Iterable[str] = (),
    pairs: UserPath | None = None,
    judged: UserPath | Mapping[str, Mapping[str, float]] | None = None,
    queries: UserPath | Mapping[str, str] | None = None,
    top: int = 10,
    relevant_from: float = 1,
    ratings: Mapping[str, UserPath] | None = None,
    out_of: int = 5,
    level: Level = "ratio",
    sample: int = _SAMPLE,
    seed: int = 0,
) -> str:
    """One self-contained HTML page that compares methods. The first is the baseline."""
    # Only this needs the plots extra.
    from paperkin.lab.evaluation import report as page

    _check_positive(sample=sample, out_of=out_of)
    counts = {name: user_path(file) for name, file in (ratings or {}).items()}
    given = (pairs, judged, queries, *counts.values())
    with _opened(library) as workspace:
        plan = page.ReportRequest(
            methods=several(methods) or [DEFAULT_METHOD, "bm25", *recipes(workspace.database)],
            pairs=_path(pairs),
            judgements=None if judged is None else _judgements(judged, top, relevant_from),
            queries=_texts(queries),
            ratings=counts,
            out_of=out_of,
            level=_checked(level),
            sample=sample,
            seed=seed,
            inputs=[user_path(file) for file in given if file and not isinstance(file, Mapping)],
        )
        return page.report(workspace, plan)


def study(folder: UserPath, *, progress: Progress = silent) -> Iterator[Table]:
    """The tables of Safaryan et al. (2021) from its data, with the default method beside them."""
    return reproduce(user_path(folder), progress)


def _opened(library: Library) -> Workspace:
    return Workspace.open(library.folder, library.progress)


def _rows(found: trials.Trials, intervals: bool, seed: int) -> list[Row]:
    return trials.intervals(found, seed) if intervals else trials.means(found)


def _or_default(methods: Iterable[str]) -> list[str]:
    return several(methods) or [DEFAULT_METHOD]


def _path(file: UserPath | None) -> Path | None:
    return None if file is None else user_path(file)


def _judgements(
    judged: UserPath | Mapping[str, Mapping[str, float]], top: int, relevant_from: float
) -> Judgements:
    _check_positive(top=top)
    grades = judged if isinstance(judged, Mapping) else read_qrels(user_path(judged))
    if not grades:
        raise UsageError("No query is judged.")
    return Judgements(grades, top, relevant_from)


def _texts(queries: UserPath | Mapping[str, str] | None) -> Mapping[str, str]:
    if queries is None or isinstance(queries, Mapping):
        return queries or {}
    texts, skipped = read_queries(queries)
    for line in skipped:
        log.warning("Skipped %s: %s", line.place, line.reason)
    return texts


def _checked(level: Level) -> Level:
    if level not in get_args(Level):
        raise UsageError(f"{level!r} is not a level: use {', '.join(get_args(Level))}.")
    return level


def _check_positive(**numbers: int) -> None:
    for name, number in numbers.items():
        if number < 1:
            raise UsageError(f"{name} must be at least 1.")
