"""The tables of Safaryan et al. (2021), from a folder of its data, with our default beside them."""

import logging
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import NamedTuple, get_args

from paperkin.errors import NotFoundError
from paperkin.lab.evaluation.agreement import Level
from paperkin.lab.evaluation.coverage import coverage
from paperkin.lab.evaluation.languages import other_language_hits
from paperkin.lab.evaluation.mates import MatePool
from paperkin.lab.evaluation.pools import ids_of, scratch_workspace
from paperkin.lab.evaluation.ratings import rate
from paperkin.lab.evaluation.tables import markdown
from paperkin.lab.evaluation.trials import Row, means
from paperkin.lab.files.pairs import read_pairs
from paperkin.lab.methods.recipe import Kind, Recipe
from paperkin.methods.editing import add_method
from paperkin.methods.registry import DEFAULT_METHOD
from paperkin.papers import Paper
from paperkin.progress import Progress
from paperkin.readers.jsonl import read_jsonl
from paperkin.readers.records import ReadOptions, Record
from paperkin.readers.tables.plain_table import read_table
from paperkin.workspace import Workspace

_STORED = ("translation", "projection", "muse", "vecmap")
_KINDS: tuple[Kind, ...] = ("translation", "projection", "procrustes", "vecmap")
_DEFAULT = f"{DEFAULT_METHOD} (default)"
_ARTICLES = "wiki54/articles.jsonl"
_TRANSLATION_DIFFERS = (
    "The paper gives Translation a recall of 51.85 / 87.96 / 95.37, which its stored vectors do "
    "not reproduce."
)

log = logging.getLogger(__name__)


class Table(NamedTuple):
    title: str
    rows: list[Row]
    note: str = ""

    def as_markdown(self) -> str:
        return "\n".join(
            filter(
                None, (f"### {self.title}\n", markdown(self.rows), self.note and f"{self.note}\n")
            )
        )


def reproduce(folder: Path, progress: Progress) -> Iterator[Table]:
    """Every table whose files are in the folder."""
    missing = {part: [f for f in files if not (folder / f).is_file()] for part, files in _PARTS}
    if all(missing.values()):
        raise NotFoundError(f"{folder} has none of the study's data, such as {_ARTICLES}.")
    for part, files in missing.items():
        if files:
            log.warning("Left out the tables that need %s.", folder / files[0])
        else:
            yield from part(folder, progress)


def _ratings(folder: Path, progress: Progress) -> Iterator[Table]:
    rows = []
    for method in _STORED:
        rated = [rate(folder / f"study/ratings_{method}.csv", 5, lv) for lv in get_args(Level)]
        alphas = {f"alpha {row['level']}": row["alpha"] for row in reversed(rated)}
        rows.append({"method": method, "precision": rated[0]["precision"], **alphas})
    note = "A count covers a whole list of five, so these ratings cannot score another method."
    yield Table("Ratings of the top 5", rows, note)


def _stored_vectors(folder: Path, progress: Progress) -> Iterator[Table]:
    pairs, articles = _wikipedia(folder)
    with scratch_workspace(articles, progress) as workspace:
        pool = MatePool(workspace, pairs)
        file = str(folder / "study/wiki54_vectors.npz")
        rows = [
            _recalls(pool, name, Recipe(kind="imported", vectors={"": file}, array=name))
            for name in _STORED
        ]
        rows.append({"method": _DEFAULT, **_recall(pool, DEFAULT_METHOD)})
    yield Table("Wikipedia mates, by the study's stored vectors", rows, _TRANSLATION_DIFFERS)


def _own_alignments(folder: Path, progress: Progress) -> Iterator[Table]:
    vectors = {lang: str(folder / f"vectors/{lang}.vec.gz") for lang in ("ru", "en")}
    train, test = (folder / f"dictionary/ru-en.{part}.txt" for part in ("train", "test"))
    pairs, articles = _wikipedia(folder)
    with scratch_workspace(articles, progress) as workspace:
        pool = MatePool(workspace, pairs)
        words, mates = [], []
        for kind in _KINDS:
            recipe = Recipe(kind=kind, vectors=vectors, dictionary=str(train))
            mates.append(_recalls(pool, kind, recipe))
            if kind != "translation":
                facts = add_method(workspace.catalogue, f"{kind}-tested", recipe, progress, test)
                figures = ("pairs", "precision@1", "precision@1_csls", "coverage")
                words.append({"method": kind} | {name: facts[name] for name in figures})
        yield Table("Word translation, by vectors aligned here", words)
        yield Table("Wikipedia mates, by vectors aligned here", mates)
        covered = [row for kind in _KINDS for row in coverage(workspace, kind)]
        yield Table("Coverage of the Wikipedia articles", covered)


def _conference_papers(folder: Path, progress: Progress) -> Iterator[Table]:
    items = read_jsonl(folder / "rusnlp/papers.jsonl", ReadOptions())
    papers = [item.paper for item in items if isinstance(item, Record)]
    file = str(folder / "study/rusnlp_vectors.npz")
    with scratch_workspace(papers, progress) as workspace:
        for name in _STORED:
            recipe = Recipe(kind="imported", vectors={"": file}, array=name)
            add_method(workspace.catalogue, name, recipe, progress)
        yield Table("The rated lists, found again", _rated_lists(workspace, folder))
        rows = [
            row | {"method": _DEFAULT if name == DEFAULT_METHOD else name}
            for name in (*_STORED, DEFAULT_METHOD)
            for row in other_language_hits(workspace, name, len(workspace), seed=0)
        ]
    note = "The study has no vectors for some of the papers: its methods leave those out."
    yield Table("Other-language hits by rank, among the RusNLP papers", rows, note)


def _rated_lists(workspace: Workspace, folder: Path) -> list[Row]:
    """How many of the results that the raters saw are in each method's top 5 here."""
    rated = [cells for _, cells in read_table(folder / "study/top5.tsv")]
    return [
        {
            "method": name,
            "found": fmean(
                100.0
                * (paper in ids_of(workspace.similar(target, method=name, top=5, passages=False)))
                for method, target, _, paper, *_ in rated
                if method == name
            ),
        }
        for name in _STORED
    ]


def _wikipedia(folder: Path) -> tuple[list[tuple[str, str]], list[Paper]]:
    """Without the titles, which are translations of each other and would give the answer away."""
    pairs, papers = read_pairs(folder / _ARTICLES)
    return pairs, [Paper(p.id, (replace(p.texts[0], title=""),)) for p in papers.values()]


def _recalls(pool: MatePool, name: str, recipe: Recipe) -> Row:
    """Adds the method as published and centred."""
    workspace, centred = pool.workspace, f"{name}-centred"
    add_method(workspace.catalogue, name, recipe, workspace.progress)
    add_method(workspace.catalogue, centred, replace(recipe, centre=True), workspace.progress)
    after = {f"centred {measure}": value for measure, value in _recall(pool, centred).items()}
    return {"method": name, **_recall(pool, name), **after}


def _recall(pool: MatePool, method: str) -> Row:
    overall = means({method: pool.trials(method)})[0]
    return {name.replace("recall", "R"): overall[name] for name in overall if "@" in name}


_PARTS: tuple[tuple[Callable[[Path, Progress], Iterator[Table]], tuple[str, ...]], ...] = (
    (_ratings, tuple(f"study/ratings_{method}.csv" for method in _STORED)),
    (_stored_vectors, (_ARTICLES, "study/wiki54_vectors.npz")),
    (
        _own_alignments,
        (
            *(_ARTICLES, "vectors/ru.vec.gz", "vectors/en.vec.gz"),
            *("dictionary/ru-en.train.txt", "dictionary/ru-en.test.txt"),
        ),
    ),
    (_conference_papers, ("rusnlp/papers.jsonl", "study/rusnlp_vectors.npz", "study/top5.tsv")),
)
