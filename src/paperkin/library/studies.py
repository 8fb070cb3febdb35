"""`Library.studies`."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal

from paperkin.errors import NotFoundError, UsageError
from paperkin.lab.rating import design, reports
from paperkin.lab.rating.results import results
from paperkin.lab.rating.worksheets import Worksheet, worksheet
from paperkin.library.arguments import several
from paperkin.methods.registry import DEFAULT_METHOD
from paperkin.store import studies
from paperkin.store.ratings import Rating, ratings_for, save_rating
from paperkin.store.studies import Pair, Study
from paperkin.workspace import Workspace

_DEFAULT_RATERS = 3


class Studies:
    """Studies in which raters grade, blind, the pairs of papers that methods propose."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._database = workspace.database

    def __iter__(self) -> Iterator[Study]:
        return map(self.get, studies.study_names(self._database))

    def get(self, name: str) -> Study:
        return studies.load_study(self._database, name)

    def create(
        self,
        name: str,
        *,
        methods: Iterable[str] = (),
        raters: Iterable[str] = (),
        targets: int = 20,
        top: int = 5,
        lang: str = "any",
        seed: int = 0,
        scripted: bool = False,
    ) -> dict[str, str]:
        """Pool the results for `targets` papers a language. Returns each rater's secret."""
        if name in studies.study_names(self._database):
            raise UsageError(f"A study named {name!r} exists: `study pool` adds methods to it.")
        if targets < 1:
            raise UsageError("A study needs at least 1 target for each language.")
        raters = several(raters) or [f"{name}-{number + 1}" for number in range(_DEFAULT_RATERS)]
        empty = Study(name, top, lang, design.sample_targets(self._workspace, targets, seed))
        study = design.with_methods(self._workspace, empty, several(methods) or [DEFAULT_METHOD])
        with self._database.transaction():
            studies.save_study(self._database, study)
            return design.invite(self._workspace, study, raters, scripted)

    def pool(self, name: str, methods: Iterable[str]) -> Study:
        """Add those methods' present results. Raters see only the pairs that are new."""
        study = design.with_methods(self._workspace, self.get(name), several(methods))
        studies.save_study(self._database, study)
        return study

    def invite(self, name: str, raters: Iterable[str], *, scripted: bool = False) -> dict[str, str]:
        """Each rater's new secret, which closes any earlier one."""
        return design.invite(self._workspace, self.get(name), several(raters), scripted)

    def remove(self, name: str) -> None:
        """Close the study's links. Its ratings stay, for later studies."""
        studies.delete_study(self._database, self.get(name))

    def worksheets(self, name: str) -> list[Worksheet]:
        """How far each invited rater has got."""
        study, raters = self.get(name), studies.invited(self._database, name)
        return [worksheet(self._database, study, rater) for rater in raters]

    def worksheet(self, secret: str) -> Worksheet:
        name, rater = studies.link_owner(self._database, design.hash_of(secret))
        return worksheet(self._database, self.get(name), rater)

    def rate(self, secret: str, pair: Pair, grade: int | None) -> bool:
        """Keep a grade from 0 to 3, or None for "cannot judge". Returns whether a batch is done."""
        if grade not in (None, 0, 1, 2, 3):
            raise UsageError(f"A grade is 0, 1, 2, 3 or None, and not {grade!r}.")
        sheet = self.worksheet(secret)
        if pair not in sheet.pairs:
            raise NotFoundError("This pair of papers is not in the study.")
        save_rating(self._database, pair, sheet.rater, None if grade is None else int(grade))
        return pair not in sheet.grades and (len(sheet.grades) + 1) % sheet.batch_size == 0

    def ratings(self, name: str) -> list[Rating]:
        """Every rating of a pair in the study's pool, in whichever study it was given."""
        return ratings_for(self._database, self.get(name))

    def results(self, name: str) -> list[dict[str, Any]]:
        """Precision, nDCG and raters' agreement: a row for each method and language direction."""
        return [row._asdict() for row in results(self.get(name), self.ratings(name))]

    def export(self, name: str, format: Literal["csv", "qrels", "run"] = "csv") -> str:
        """Every rating as CSV, the agreed grades as TREC qrels, or the methods' TREC runs."""
        study, ratings = self.get(name), self.ratings(name)
        lines = {
            "csv": reports.ratings_csv(study, ratings),
            "qrels": reports.trec_qrels(ratings),
            "run": reports.trec_runs(study),
        }
        if format not in lines:
            raise UsageError(f"{format!r} is not a format of a study: use {', '.join(lines)}.")
        return "".join(lines[format])
