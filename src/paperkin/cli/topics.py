"""`paperkin topics`."""

from pathlib import Path
from typing import Annotated

import typer

from paperkin.cli.console import open_library, say
from paperkin.errors import UsageError


def topics(
    context: typer.Context,
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="A CSV or TSV list of topics.")
    ] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Remove all the topics.")] = False,
) -> None:
    """Tag papers by topic, and count them. FILE replaces the earlier topics."""
    if file and clear:
        raise UsageError("Give a file of topics or --clear, not both.")
    with open_library(context) as library:
        if file or clear:
            library.topics.replace(file or [])
        sizes = library.topics.counts()
    for name, size in sizes.items():
        typer.echo(f"{size:>7,}  {name}")
    if not sizes:
        say("The library has no topics: `paperkin topics FILE` sets them.")
