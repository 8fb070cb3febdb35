"""`paperkin evaluate`: measure methods, and compare them."""

import logging
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Literal

import typer

from paperkin.cli.console import open_library, say, showing_progress
from paperkin.cli.rows import Format, print_rows
from paperkin.errors import UsageError
from paperkin.paths import user_path, writing_at

app = typer.Typer(no_args_is_help=True, help="Measure ranking methods, and compare them.")

Methods = Annotated[
    list[str] | None,
    typer.Option("--method", metavar="NAME", help="A method to measure. It may be repeated."),
]
Sample = Annotated[int, typer.Option(metavar="N", min=1, help="Draw at most this many papers.")]
Seed = Annotated[int, typer.Option(metavar="N", min=0, help="The seed of every random draw.")]
Top = Annotated[int, typer.Option(metavar="N", min=1, help="Score this many results of a query.")]
RelevantFrom = Annotated[
    float, typer.Option(metavar="GRADE", help="The lowest grade that precision counts.")
]
Queries = Annotated[
    Path | None, typer.Option(metavar="FILE", help='Judged queries as {"id", "text"} lines.')
]
OutOf = Annotated[int, typer.Option(metavar="N", min=1, help="How many results a count covers.")]
Level = Annotated[
    Literal["nominal", "ordinal", "interval", "ratio"],
    typer.Option(case_sensitive=False, help="The level of measurement for alpha."),
]
_SAMPLE = 1000


@app.command()
def mates(
    context: typer.Context,
    pairs: Annotated[
        Path | None,
        typer.Argument(metavar="[PAIRS]", help="Default: the library's own bilingual papers."),
    ] = None,
    methods: Methods = None,
    sample: Sample = _SAMPLE,
    seed: Seed = 0,
    form: Format = "table",
) -> None:
    """How often a text finds its translation. Gives recall@1, 5 and 10."""
    from paperkin import evaluation

    with open_library(context, create=pairs is not None and pairs.is_file()) as library:
        rows = evaluation.mates(library, pairs, methods=methods or (), sample=sample, seed=seed)
    print_rows(rows, form)


@app.command()
def ratings(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="A row a target, a column a rater.")
    ],
    out_of: OutOf = 5,
    level: Level = "ratio",
    form: Format = "table",
) -> None:
    """Precision and Krippendorff's alpha from raters' counts."""
    from paperkin import evaluation

    rows = [
        ({"file": str(path)} if len(files) > 1 else {})
        | evaluation.ratings(path, out_of=out_of, level=level)
        for path in files
    ]
    print_rows(rows, form)


@app.command()
def qrels(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="QRELS", help="Grades in TREC's format.")],
    runs: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[RUN]...", help="TREC runs. Default: rank in the library."),
    ] = None,
    methods: Methods = None,
    queries: Queries = None,
    top: Top = 10,
    relevant_from: RelevantFrom = 1,
    form: Format = "table",
) -> None:
    """Precision and nDCG against graded judgements."""
    from paperkin import evaluation

    with open_library(context) if methods or queries or not runs else nullcontext() as library:
        rows = evaluation.qrels(
            library,
            file,
            methods=methods or (),
            runs=runs or (),
            queries=queries,
            top=top,
            relevant_from=relevant_from,
        )
    print_rows(rows, form)


@app.command()
def coverage(context: typer.Context, methods: Methods = None, form: Format = "table") -> None:
    """How many of the papers' words a word-vector method knows."""
    from paperkin import evaluation

    with open_library(context) as library:
        rows = evaluation.coverage(library, methods=methods or ())
    print_rows(rows, form)


@app.command()
def languages(
    context: typer.Context,
    methods: Methods = None,
    sample: Sample = _SAMPLE,
    seed: Seed = 0,
    form: Format = "table",
) -> None:
    """The share of other-language hits at ranks 1 to 50."""
    from paperkin import evaluation

    with open_library(context) as library:
        rows = evaluation.languages(library, methods=methods or (), sample=sample, seed=seed)
    print_rows(rows, form)


@app.command()
def report(
    context: typer.Context,
    page: Annotated[Path, typer.Argument(metavar="[FILE]", help="The page to write.")] = Path(
        "report.html"
    ),
    methods: Methods = None,
    pairs: Annotated[Path | None, typer.Option(metavar="FILE", help="As for `mates`.")] = None,
    qrels: Annotated[Path | None, typer.Option(metavar="FILE", help="As for `qrels`.")] = None,
    queries: Queries = None,
    top: Top = 10,
    relevant_from: RelevantFrom = 1,
    ratings: Annotated[
        list[str] | None, typer.Option(metavar="NAME=FILE", help="A method's table of counts.")
    ] = None,
    out_of: OutOf = 5,
    level: Level = "ratio",
    sample: Sample = _SAMPLE,
    seed: Seed = 0,
) -> None:
    """Compare methods on one self-contained HTML page. The first is the baseline."""
    from paperkin import evaluation

    if page.suffix.lower() not in (".html", ".htm") or not page.parent.is_dir():
        raise UsageError(f"Cannot write {page}: name an .html file in a folder that exists.")
    with open_library(context) as library:
        html = evaluation.report(
            library,
            methods=methods or (),
            pairs=pairs,
            judged=qrels,
            queries=queries,
            top=top,
            relevant_from=relevant_from,
            ratings=dict(map(_named_file, ratings or ())),
            out_of=out_of,
            level=level,
            sample=sample,
            seed=seed,
        )
    with writing_at(page):
        page.write_text(html, encoding="utf-8")
    say(f"Wrote {page}.")


@app.command()
def study(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The study's data.")],
    form: Format = "table",
) -> None:
    """Reproduce the study behind the word-vector methods.

    Prints the tables of Safaryan et al. (2021), with the default method beside them.
    """
    from paperkin import evaluation

    # The study's files are known to lack some papers' vectors, and the tables say so.
    logging.getLogger("paperkin.ranking.paper_vectors").setLevel(logging.ERROR)
    with showing_progress() as progress:
        for table in evaluation.study(folder, progress=progress):
            if form == "jsonl":
                remark = {"note": table.note} if table.note else {}
                print_rows([{"table": table.title, **row, **remark} for row in table.rows], form)
            else:
                print(table.as_markdown(), flush=True)


def _named_file(value: str) -> tuple[str, Path]:
    name, equals, file = value.partition("=")
    return (name, user_path(file)) if equals else (Path(value).stem, Path(value))
