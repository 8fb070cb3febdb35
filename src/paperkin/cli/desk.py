"""`paperkin desk`."""

import sys
from typing import Annotated

import typer

from paperkin.cli.console import library_folder, open_library, say
from paperkin.cli.site import LOOPBACK, Port


def desk(
    context: typer.Context,
    port: Port = 0,
    browser: Annotated[
        bool, typer.Option("--browser/--no-browser", help="From a terminal, open the link at once.")
    ] = True,
) -> None:
    """Keep the library from private pages in your browser."""
    import secrets
    import threading
    import webbrowser

    from paperkin.web import open_desk, server

    secret = secrets.token_hex(16)

    def ready(address: str) -> None:
        typer.echo(link := f"{address}{secret}/")
        say("This link is the key to the library: keep it to yourself. Press Ctrl+C to stop.")
        if browser and sys.stdout.isatty():
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()

    # An index that must be built shows its progress here, not as a first search's long wait.
    with open_library(context, create=True) as library:
        if len(library) and not library.is_indexed():
            library.reindex()
    with open_desk(library_folder(context), secret) as app:
        server.serve(app, LOOPBACK, port, ready)
