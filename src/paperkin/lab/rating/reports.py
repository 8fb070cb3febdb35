"""A study's ratings and runs as lines of text."""

from collections.abc import Iterator, Sequence

from paperkin.lab.rating.results import grades_by_pair, qrels
from paperkin.store.ratings import Rating
from paperkin.store.studies import Study
from paperkin.writers.csv import csv_header, csv_line
from paperkin.writers.trec import trec_field

_RATING_COLUMNS = (
    "target target_lang candidate candidate_lang rater scripted grade rated_at methods".split()
)


def ratings_csv(study: Study, ratings: Sequence[Rating]) -> Iterator[str]:
    yield csv_header(_RATING_COLUMNS)
    pool = study.pool
    for pair, rater, scripted, grade, rated_at in ratings:
        methods = [
            method
            for method, run in study.runs.items()
            if any(result.id == pair.candidate for result in run.get(pair.target, ()))
        ]
        papers = (pair.target, study.targets[pair.target], pair.candidate, pool[pair])
        yield csv_line((*papers, rater, int(scripted), grade, rated_at, " ".join(methods)))


def trec_qrels(ratings: Sequence[Rating]) -> Iterator[str]:
    for target, grades in qrels(grades_by_pair(ratings)).items():
        for candidate, grade in grades.items():
            yield f"{trec_field(target)} 0 {trec_field(candidate)} {grade}\n"


def trec_runs(study: Study) -> Iterator[str]:
    """The last field names the method. Only the order was kept, so a score is minus the rank."""
    for method, run in study.runs.items():
        for target, results in run.items():
            for rank, result in enumerate(results, 1):
                yield f"{trec_field(target)} Q0 {trec_field(result.id)} {rank} {-rank} {method}\n"
