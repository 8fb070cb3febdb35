"""`paperkin publish`, and the `--engine` option of the commands that can ask a cluster."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from paperkin.cli.console import open_library, showing_progress
from paperkin.errors import UsageError

if TYPE_CHECKING:
    from paperkin import Cluster, Library

_COMMANDS = ("search", "similar", "neighbours", "reviewers", "person", "serve", "terms")
_CHOSEN = "paperkin.engine"

EngineOption = Annotated[
    str | None,
    typer.Option(
        "--engine",
        metavar="URL",
        help="Ask the OpenSearch cluster that `publish` filled. Commas part its nodes.",
    ),
]


def publish(
    context: typer.Context,
    url: Annotated[
        str, typer.Argument(metavar="URL", help="Nodes, with commas between, and perhaps a /NAME.")
    ],
    shards: Annotated[
        int | None,
        typer.Option(min=1, max=1024, metavar="N", help="At first, one per million papers."),
    ] = None,
    replicas: Annotated[
        int | None,
        typer.Option(min=0, max=64, metavar="N", help="Spare copies of each shard. At first, 1."),
    ] = None,
) -> None:
    """Copy the library to an OpenSearch cluster, or update the copy."""
    with open_library(context) as library:
        done = library.publish(url, shards=shards, replicas=replicas)
    typer.echo(
        f"Published {done.papers:,} papers as {done.index_name}: "
        f"{done.sent:,} sent, {done.removed:,} removed."
    )


def choose_engine(context: typer.Context, engine: str | None) -> None:
    """Keep an `--engine` that stands before the command's name."""
    if engine is not None and context.invoked_subcommand not in _COMMANDS:
        raise UsageError(f"--engine goes only with these commands: {', '.join(_COMMANDS)}.")
    context.meta[_CHOSEN] = engine


def refuse_engine(context: typer.Context, advice: str) -> None:
    """For a subcommand that cannot ask a cluster, though others of its group can."""
    if context.meta.get(_CHOSEN) is not None:
        raise UsageError(f"--engine does not go with this command. {advice}")


@contextmanager
def open_finder(context: typer.Context, engine: str | None) -> Iterator["Library | Cluster"]:
    """The cluster if one is named on either side of the command, and otherwise the library."""
    address = context.meta.get(_CHOSEN) if engine is None else engine
    if address is None:
        with open_library(context) as library:
            yield library
    else:
        from paperkin import Cluster

        with showing_progress() as progress, Cluster(address, progress) as cluster:
            yield cluster
