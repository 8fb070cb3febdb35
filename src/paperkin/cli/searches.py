"""`paperkin searches`."""

from typing import Annotated

import typer

from paperkin.cli.console import open_library, say
from paperkin.cli.rows import Format, print_rows


def searches(
    context: typer.Context,
    top: Annotated[int, typer.Option(min=1, metavar="N", help="Queries of each kind.")] = 20,
    days: Annotated[int, typer.Option(min=1, metavar="N", help="How far back to count.")] = 90,
    form: Format = "table",
    clear: Annotated[bool, typer.Option("--clear", help="Erase the log.")] = False,
) -> None:
    """What the site's visitors searched for, and did not find."""
    with open_library(context) as library:
        if clear:
            library.searches.clear()
            say("Erased the search log.")
            return
        report = library.searches.report(top=top, days=days)
    if not report.searches:
        say("No searches are logged: `paperkin serve --log-searches` counts them.")
        return
    queries = dict.fromkeys([*report.commonest, *report.found_nothing, *report.only_guesses])
    rows = [
        {
            "query": query.text,
            "searches": query.searches,
            "outcome": query.outcome,
            "unknown": ", ".join(query.unknown),
            "last_day": query.last_day.isoformat(),
        }
        for query in sorted(queries, key=lambda query: -query.searches)
    ]
    print_rows(rows, form)
