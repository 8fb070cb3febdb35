"""`paperkin study`: rating by people."""

from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from paperkin.cli.console import open_library, say
from paperkin.cli.output import Output, print_all, writing_to
from paperkin.cli.rows import print_rows
from paperkin.cli.site import DEFAULT_PORT, LOOPBACK

if TYPE_CHECKING:
    from paperkin import Studies

study = typer.Typer(no_args_is_help=True, help="Have people rate what the methods find.")

_SITE = f"http://{LOOPBACK}:{DEFAULT_PORT}"

Name = Annotated[str, typer.Argument(metavar="NAME", help="The study's name.")]
Address = Annotated[str, typer.Option(metavar="ADDRESS", help="The site, as raters reach it.")]
Scripted = Annotated[bool, typer.Option("--scripted", help="The raters are programs, not people.")]
Reuse = Annotated[bool, typer.Option("--reuse", help="Copy other studies' ratings of the pairs.")]
Own = Annotated[bool, typer.Option("--own", help="Leave out ratings copied from other studies.")]
Without = Annotated[
    list[str] | None, typer.Option(metavar="RATER", help="Leave out this rater. Repeat for each.")
]

_LEFT_OUT = {
    "unrated": "not yet fully rated",
    "unjudgeable": "with a list that nobody could judge",
    "hidden": "hidden or removed before they were fully rated",
}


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
    reuse: Reuse = False,
) -> None:
    """Pool the methods' results for a sample of papers. Prints each rater's secret link."""
    with open_library(context) as library:
        secrets = library.studies.create(
            name,
            methods=method or (),
            raters=rater or (),
            targets=targets,
            top=top,
            lang=lang,
            seed=seed,
            scripted=scripted,
            reuse=reuse,
        )
        made = library.studies.get(name)
    say(f"{len(made.targets):,} targets give {len(made.pool):,} pairs for each rater.")
    _print_links(secrets, url)


@study.command()
def pool(
    context: typer.Context,
    name: Name,
    methods: Annotated[list[str], typer.Argument(metavar="METHOD...")],
    reuse: Reuse = False,
) -> None:
    """Add methods to a study. Raters keep their links, and see only the pairs that are new."""
    with open_library(context) as library:
        before = library.studies.get(name)
        after = library.studies.pool(name, methods, reuse=reuse)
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
    with open_library(context) as library:
        secrets = library.studies.invite(name, raters, scripted=scripted)
    _print_links(secrets, url)


@study.command("list")
def list_studies(context: typer.Context) -> None:
    """The studies, and how far each rater has got."""
    with open_library(context) as library:
        for each in library.studies:
            typer.echo(f"{each.name}: {len(each.targets):,} targets; {', '.join(each.runs)}")
            for sheet in library.studies.worksheets(each.name):
                typer.echo(f"  {sheet.rater}: {len(sheet.grades):,} of {len(sheet.pairs):,} pairs")


@study.command()
def results(
    context: typer.Context,
    name: Name,
    form: Annotated[
        Literal["table", "csv", "jsonl"], typer.Option("--format", help="How to print the results.")
    ] = "table",
    own: Own = False,
    without: Without = None,
) -> None:
    """Precision, nDCG and raters' agreement. A row is a method and a language direction."""
    with open_library(context) as library:
        studies, without = library.studies, without or []
        _say_who_rated(studies, name, own, without)
        reasons = Counter(studies.left_out(name, own=own, without=without).values())
        for reason, count in reasons.items():
            say(f"Targets left out for every method, {_LEFT_OUT[reason]}: {count:,}.")
        print_rows(studies.results(name, own=own, without=without), form)


@study.command()
def export(
    context: typer.Context,
    name: Name,
    form: Annotated[
        Literal["csv", "qrels", "run"],
        typer.Option("--format", help="Every rating, TREC qrels, or the methods' TREC runs."),
    ] = "csv",
    output: Output = None,
    own: Own = False,
    without: Without = None,
) -> None:
    """Print the study's ratings."""
    with open_library(context) as library, writing_to(output):
        _say_who_rated(library.studies, name, own, without or [])
        print_all([library.studies.export(name, form, own=own, without=without or [])])


@study.command()
def remove(context: typer.Context, name: Name) -> None:
    """Remove a study and close its links. Its ratings count in no other."""
    with open_library(context) as library:
        library.studies.remove(name)
    say(f"Removed the study {name}. Its ratings are kept until `study forget --removed`.")


@study.command()
def forget(
    context: typer.Context,
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="The study's name.")] = None,
    rater: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Only this rater's. Repeat for each.")
    ] = None,
    removed: Annotated[bool, typer.Option("--removed", help="Those of removed studies.")] = False,
) -> None:
    """Delete ratings for good: a study's, or a rater's."""
    with open_library(context) as library:
        count = library.studies.forget(name, raters=rater or (), removed=removed)
    say(f"Deleted ratings: {count:,}.")


def _print_links(secrets: Mapping[str, str], site: str) -> None:
    for rater, secret in secrets.items():
        typer.echo(f"{rater}\t{site.rstrip('/')}/rate/{secret}")
    say("Send each rater their own link: it is shown only now. It works while `serve` runs.")


def _say_who_rated(studies: "Studies", name: str, own: bool, without: list[str]) -> None:
    """So that no script passes for a person."""
    ratings = studies.ratings(name, own=own, without=without)
    raters = {rating.rater: rating.scripted for rating in ratings}
    scripts = sum(raters.values())
    say(f"Ratings: {len(ratings):,}. People: {len(raters) - scripts}. Scripts: {scripts}.")
    if reused := len(ratings) - len(studies.ratings(name, own=True, without=without)):
        say(f"From other studies: {reused:,}. --own leaves them out.")
