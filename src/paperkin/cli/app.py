"""The `paperkin` command: its global options, its subcommands and its exit statuses."""

import atexit
import gc
import io
import logging
import os
import sys
from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_data_path

from paperkin import __version__
from paperkin.cli import (
    adding,
    cluster,
    collection,
    demo,
    desk,
    evaluate,
    methods,
    people,
    queries,
    searches,
    site,
    sources,
    terms,
    topics,
)
from paperkin.cli.console import say
from paperkin.cli.exports import export
from paperkin.cli.grouped_help import GroupedHelp
from paperkin.cli.search_command import SearchCommand
from paperkin.cli.study import study
from paperkin.errors import PaperkinError, UsageError
from paperkin.paths import user_path

app = typer.Typer(
    cls=GroupedHelp,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

# Queries
app.command(cls=SearchCommand)(queries.search)
app.command()(queries.similar)
app.command()(queries.neighbours)
app.command()(people.reviewers)
app.command()(people.person)
app.command()(demo.demo)

# The collection
app.command()(desk.desk)
app.command()(adding.add)
app.command()(sources.sync)
app.command()(sources.edit)
app.command("list")(collection.list_papers)
app.command()(collection.show)
app.command()(collection.status)
app.command()(collection.remove)
app.command()(collection.hide)
app.command()(collection.duplicates)
app.command()(collection.merge)
app.command()(collection.backup)
app.command()(collection.restore)
app.add_typer(export, name="export")
app.add_typer(terms.app, name="terms")

# The laboratory
app.add_typer(methods.app, name="method")
app.add_typer(evaluate.app, name="evaluate")

# The site
app.command()(site.serve)
app.command()(topics.topics)
app.command()(searches.searches)
app.add_typer(study, name="study")

# The cluster
app.command()(cluster.publish)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"paperkin {__version__}")
        raise typer.Exit


@app.callback()
def _global_options(
    context: typer.Context,
    library: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            envvar="PAPERKIN_LIBRARY",
            help="The library's folder. Default: one in your data folder.",
        ),
    ] = None,
    engine: cluster.EngineOption = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Find related academic papers whatever language they are written in.

    Try `paperkin demo`. Then `add` your own papers, and `search` them or `serve` their site.
    """
    folder = library or user_data_path("paperkin", appauthor=False) / "library"
    context.obj = user_path(folder)
    cluster.choose_engine(context, engine)


def main() -> None:
    _collect_seldom()
    _leave_ascii_locale()
    _prepare_streams()
    logging.basicConfig(format="%(message)s")
    try:
        app(prog_name="paperkin")
    except PaperkinError as error:
        say(f"Error: {error}")
        sys.exit(2 if isinstance(error, UsageError) else 1)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        say(f"Error: {place}{error.strerror or error}.")
        sys.exit(1)


def _collect_seldom() -> None:
    """Most of what a command makes lives to its end, and is not worth searching for cycles."""
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)


def _leave_ascii_locale() -> None:
    """There no other script survives in an argument or a file's name. Windows is never in it."""
    if sys.getfilesystemencoding() == "ascii":
        os.execv(sys.executable, [sys.executable, "-X", "utf8", "-m", "paperkin", *sys.argv[1:]])


def _prepare_streams() -> None:
    """Files and pipes get UTF-8; a console keeps its encoding, and shows `?` for what it lacks."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
