"""`paperkin study`: rating by people."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from paperkin.cli.console import open_library, say
from paperkin.cli.output import Output, print_all, writing_to
from paperkin.cli.rows import print_rows
from paperkin.cli.site import DEFAULT_PORT, LOOPBACK
from paperkin.errors import UsageError

if TYPE_CHECKING:
    from paperkin.store.ratings import Rating
    from paperkin.store.studies import Study

study = typer.Typer(no_args_is_help=True, help="Have people rate what the methods find.")

_SITE = f"http://{LOOPBACK}:{DEFAULT_PORT}"
_DEFAULT_RATERS = 3

Name = Annotated[str, typer.Argument(metavar="NAME", help="The study's name.")]
Address = Annotated[str, typer.Option(metavar="ADDRESS", help="The site, as raters reach it.")]
Scripted = Annotated[bool, typer.Option("--scripted", help="The raters are programs, not people.")]


@study.command()
def create(
    context: typer.Context,
    name: Name,
    method: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Repeat for each method. Default: the default one."),
    ] = None,
    rater: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Repeat for each. Default: three.")
    ] = None,
    targets: Annotated[int, typer.Option(min=1, metavar="N", help="Papers per language.")] = 20,
    top: Annotated[int, typer.Option(min=1, max=100, metavar="N", help="Results per method.")] = 5,
    lang: Annotated[
        str, typer.Option(metavar="any|same|other|CODE", help="Which results to pool.")
    ] = "any",
    seed: Annotated[int, typer.Option(metavar="N", help="Another seed, other targets.")] = 0,
    url: Address = _SITE,
    scripted: Scripted = False,
) -> None:
    """Pool the methods' results for a sample of papers. Prints each rater's secret link."""
    from paperkin.lab.rating import design
    from paperkin.methods.registry import DEFAULT_METHOD
    from paperkin.store.studies import Study, save_study, study_names

    raters = rater or [f"{name}-{number + 1}" for number in range(_DEFAULT_RATERS)]
    with open_library(context) as library:
        if name in study_names(library._database):
            raise UsageError(f"A study named {name!r} exists: `study pool` adds methods to it.")
        empty = Study(name, top, lang, design.sample_targets(library, targets, seed))
        made = design.with_methods(library, empty, method or [DEFAULT_METHOD])
        with library._database.transaction():
            save_study(library._database, made)
            secrets = design.invite(library, made, raters, scripted)
    say(f"{len(made.targets):,} targets give {len(made.pool):,} pairs for each rater.")
    _print_links(secrets, url)


@study.command()
def pool(
    context: typer.Context,
    name: Name,
    methods: Annotated[list[str], typer.Argument(metavar="METHOD...")],
) -> None:
    """Add methods to a study. Raters keep their links, and see only the pairs that are new."""
    from paperkin.lab.rating.design import with_methods
    from paperkin.store.studies import load_study, save_study

    with open_library(context) as library:
        before = load_study(library._database, name)
        after = with_methods(library, before, methods)
        save_study(library._database, after)
    say(f"The pool has {len(after.pool):,} pairs, {len(after.pool.keys() - before.pool):,} new.")


@study.command()
def invite(
    context: typer.Context,
    name: Name,
    raters: Annotated[list[str], typer.Argument(metavar="RATER...")],
    url: Address = _SITE,
    scripted: Scripted = False,
) -> None:
    """Print links for more raters. A known rater's new link closes the old one."""
    from paperkin.lab.rating import design
    from paperkin.store.studies import load_study

    with open_library(context) as library:
        secrets = design.invite(library, load_study(library._database, name), raters, scripted)
    _print_links(secrets, url)


@study.command("list")
def list_studies(context: typer.Context) -> None:
    """The studies, and how far each rater has got."""
    from paperkin.lab.rating.desk import worksheet
    from paperkin.store.studies import invited, load_study, study_names

    with open_library(context) as library:
        database = library._database
        for each in [load_study(database, name) for name in study_names(database)]:
            typer.echo(f"{each.name}: {len(each.targets):,} targets; {', '.join(each.runs)}")
            for sheet in [worksheet(database, each, r) for r in invited(database, each.name)]:
                typer.echo(f"  {sheet.rater}: {len(sheet.grades):,} of {len(sheet.pairs):,} pairs")


@study.command()
def results(
    context: typer.Context,
    name: Name,
    form: Annotated[
        Literal["table", "csv", "jsonl"], typer.Option("--format", help="How to print the results.")
    ] = "table",
) -> None:
    """Precision, nDCG and raters' agreement. A row is a method and a language direction."""
    from paperkin.lab.rating import reports
    from paperkin.lab.rating.results import results as measure

    found, ratings = _rated(context, name)
    rows = list(measure(found, ratings))
    if form == "csv":
        print_all(reports.figures_csv(rows))
    else:
        print_rows([row._asdict() for row in rows], form)


@study.command()
def export(
    context: typer.Context,
    name: Name,
    form: Annotated[
        Literal["csv", "qrels", "run"],
        typer.Option("--format", help="Every rating, TREC qrels, or the methods' TREC runs."),
    ] = "csv",
    output: Output = None,
) -> None:
    """Print the study's ratings."""
    from paperkin.lab.rating import reports

    found, ratings = _rated(context, name)
    lines = {
        "csv": reports.ratings_csv(found, ratings),
        "qrels": reports.trec_qrels(ratings),
        "run": reports.trec_runs(found),
    }
    with writing_to(output):
        print_all(lines[form])


@study.command()
def remove(context: typer.Context, name: Name) -> None:
    """Remove a study and close its links. The ratings stay, for later studies."""
    from paperkin.store.studies import delete_study, load_study

    with open_library(context) as library:
        delete_study(library._database, load_study(library._database, name))
    say(f"Removed the study {name}. Its ratings are kept.")


def _print_links(secrets: Mapping[str, str], site: str) -> None:
    for rater, secret in secrets.items():
        typer.echo(f"{rater}\t{site.rstrip('/')}/rate/{secret}")
    say("Send each rater their own link: it is shown only now. It works while `serve` runs.")


def _rated(context: typer.Context, name: str) -> tuple["Study", list["Rating"]]:
    """The study and its ratings. Says who gave them, so that no script passes for a person."""
    from paperkin.store.ratings import ratings_for
    from paperkin.store.studies import load_study

    with open_library(context) as library:
        found = load_study(library._database, name)
        ratings = ratings_for(library._database, found)
    raters = {rating.rater: rating.scripted for rating in ratings}
    scripts = sum(raters.values())
    say(f"Ratings: {len(ratings):,}. People: {len(raters) - scripts}. Scripts: {scripts}.")
    return found, ratings
