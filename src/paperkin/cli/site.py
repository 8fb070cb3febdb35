"""`paperkin serve`."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from paperkin.cli.cluster import EngineOption, open_finder
from paperkin.cli.console import library_folder, open_library, say
from paperkin.errors import UnavailableError

if TYPE_CHECKING:
    from paperkin import Cluster, Library, SearchLog

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 8000

Port = Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 picks a free port.")]


def serve(
    context: typer.Context,
    port: Port = DEFAULT_PORT,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="0.0.0.0 opens the site to other machines.")
    ] = LOOPBACK,
    title: Annotated[str, typer.Option(metavar="TEXT", help="The site's name.")] = "Paperkin",
    logo: Annotated[
        Path | None, typer.Option(metavar="FILE", help="An image for the header and the tab.")
    ] = None,
    css: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A style sheet that follows the site's own.")
    ] = None,
    home: Annotated[str, typer.Option(metavar="URL", help="A link to your main site.")] = "",
    log_searches: Annotated[
        bool, typer.Option("--log-searches", help="Count queries, for `paperkin searches`.")
    ] = False,
    full_text: Annotated[
        bool, typer.Option("--full-text", help="Show visitors passages of papers' full texts.")
    ] = False,
    engine: EngineOption = None,
) -> None:
    """Run the library's site and API until interrupted."""
    with open_finder(context, engine) as library:
        log = _search_log(context, log_searches)
        look: dict[str, Any] = {"logo": logo, "css": css, "home": home}
        serve_library(library, host, port, title, full_text=full_text, search_log=log, **look)


def _search_log(context: typer.Context, is_wanted: bool) -> "SearchLog | None":
    """It lies in the library's folder whichever engine answers, and expires even when unused."""
    from paperkin import SearchLog

    if not is_wanted:
        with suppress(UnavailableError):
            SearchLog(library_folder(context)).expire()
        return None
    with open_library(context) as library:
        library.searches.expire()
        say(f"Queries are counted, and kept for {SearchLog.KEPT_DAYS} days.")
        return library.searches


def serve_library(
    library: "Library | Cluster",
    host: str,
    port: int,
    title: str,
    *,
    launch: bool = False,
    **options: Any,
) -> None:
    """`launch` opens the site in the user's browser. The `options` are those of `create_app`."""
    import threading
    import webbrowser

    from paperkin.web import server
    from paperkin.web.app import create_app

    def ready(address: str) -> None:
        typer.echo(address)
        say(f"Serving {len(library):,} papers. Press Ctrl+C to stop.")
        if launch:  # A console browser would hold this thread until it is closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    app = create_app(library, title, **options)
    # An index that must be built shows its progress here, not as a first visitor's long wait.
    library.search("paperkin", correct=False)
    server.serve(app, host, port, ready)
