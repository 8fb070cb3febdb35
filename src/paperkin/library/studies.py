"""`Library.studies`."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal

from paperkin.errors import NotFoundError, UsageError
from paperkin.lab.rating import design, reports
from paperkin.lab.rating.comparison import Reason, compare
from paperkin.lab.rating.merges import follow_merges
from paperkin.lab.rating.results import results
from paperkin.lab.rating.worksheets import Worksheet, hidden_papers, worksheet
from paperkin.library.arguments import several
from paperkin.methods.registry import DEFAULT_METHOD
from paperkin.store import studies
from paperkin.store.ratings import (
    Rating,
    delete_ratings,
    rater_names,
    ratings_for,
    reuse_ratings,
    save_rating,
)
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
        return follow_merges(self._database, studies.load_study(self._database, name))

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
        reuse: bool = False,
    ) -> dict[str, str]:
        """Pool the results for `targets` papers a language. Returns each rater's secret.

        `reuse` copies the ratings that other studies, removed ones too, have for these pairs.
        """
        if name in studies.study_names(self._database):
            raise UsageError(f"A study named {name!r} exists: `study pool` adds methods to it.")
        if targets < 1:
            raise UsageError("A study needs at least 1 target for each language.")
        raters = several(raters) or [f"{name}-{number + 1}" for number in range(_DEFAULT_RATERS)]
        empty = Study(name, top, lang, design.sample_targets(self._workspace, targets, seed))
        study = design.with_methods(self._workspace, empty, several(methods) or [DEFAULT_METHOD])
        if not study.pool:
            raise UsageError(
                f"The methods find no results for these targets with lang {lang!r}, "
                "so there is no pair to rate."
            )
        with self._database.transaction():
            self._save(study, reuse)
            return design.invite(self._workspace, study, raters, scripted)

    def pool(self, name: str, methods: Iterable[str], *, reuse: bool = False) -> Study:
        """Add those methods' present results. Raters see only the pairs that are new."""
        stored = studies.load_study(self._database, name)
        self._save(design.with_methods(self._workspace, stored, several(methods)), reuse)
        return self.get(name)

    def invite(self, name: str, raters: Iterable[str], *, scripted: bool = False) -> dict[str, str]:
        """Each rater's new secret, which closes any earlier one."""
        return design.invite(self._workspace, self.get(name), several(raters), scripted)

    def remove(self, name: str) -> None:
        """Close the study's links. Its ratings stay until `forget`, for `reuse` alone."""
        studies.delete_study(self._database, self.get(name))

    def forget(
        self, name: str | None = None, *, raters: Iterable[str] = (), removed: bool = False
    ) -> int:
        """Delete the ratings of a study or of the `removed` ones, and return how many.

        `raters` narrows either, or by itself deletes theirs in every study.
        """
        raters = self._known(raters)
        if (name is not None and removed) or (name is None and not removed and not raters):
            raise UsageError("Name either a study or the removed ones, or else some raters.")
        study = None if name is None else self.get(name).name
        return delete_ratings(self._database, study, raters, removed)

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
        name, rater = studies.link_owner(self._database, design.hash_of(secret))
        study, present = self.get(name), studies.present_ids(self._database, pair)
        # A paper may be merged or hidden while its pair is open, and the grade is still good.
        pair = Pair(*(present[paper_id] for paper_id in pair))
        if pair not in study.pool:
            raise NotFoundError("This pair of papers is not in the study.")
        sheet = worksheet(self._database, study, rater)
        save_rating(self._database, name, pair, rater, None if grade is None else int(grade))
        is_new = pair in sheet.pairs and pair not in sheet.grades
        return is_new and (len(sheet.grades) + 1) % sheet.batch_size == 0

    def ratings(self, name: str, *, own: bool = False, without: Iterable[str] = ()) -> list[Rating]:
        """`own` leaves out the reused ratings, and `without` those of some raters."""
        unwanted = self._known(without)
        found = ratings_for(self._database, self.get(name), own=own)
        return sorted(rating for rating in found if rating.rater not in unwanted)

    def results(
        self, name: str, *, own: bool = False, without: Iterable[str] = ()
    ) -> list[dict[str, Any]]:
        """Precision, nDCG and raters' agreement: a row for each method and language direction."""
        study, ratings = self.get(name), self.ratings(name, own=own, without=without)
        hidden = hidden_papers(self._database, study)
        return [row._asdict() for row in results(study, ratings, hidden)]

    def left_out(
        self, name: str, *, own: bool = False, without: Iterable[str] = ()
    ) -> dict[str, Reason]:
        """The targets that `results` counts for no method, and why."""
        study, ratings = self.get(name), self.ratings(name, own=own, without=without)
        return dict(compare(study, ratings, hidden_papers(self._database, study)).left_out)

    def export(
        self,
        name: str,
        format: Literal["csv", "qrels", "run"] = "csv",
        *,
        own: bool = False,
        without: Iterable[str] = (),
    ) -> str:
        """Every rating as CSV, the agreed grades as TREC qrels, or the methods' TREC runs."""
        study, ratings = self.get(name), self.ratings(name, own=own, without=without)
        lines = {
            "csv": reports.ratings_csv(study, ratings),
            "qrels": reports.trec_qrels(ratings),
            "run": reports.trec_runs(study),
        }
        if format not in lines:
            raise UsageError(f"{format!r} is not a format of a study: use {', '.join(lines)}.")
        return "".join(lines[format])

    def _save(self, study: Study, reuse: bool) -> None:
        with self._database.transaction():
            studies.save_study(self._database, study)
            if reuse:
                reuse_ratings(self._database, self.get(study.name))

    def _known(self, raters: Iterable[str]) -> list[str]:
        """A mistyped name must not pass for a rater who was left out."""
        names = list(several(raters))
        if unknown := set(names) - rater_names(self._database):
            raise NotFoundError(f"No rater is named {min(unknown)!r}.")
        return names
