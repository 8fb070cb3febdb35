"""`paperkin demo`: a first look, in a scratch library that is gone afterwards."""

import tempfile
from typing import Annotated

import typer

from paperkin.cli.console import showing_progress
from paperkin.cli.results import print_answers
from paperkin.cli.site import DEFAULT_PORT, LOOPBACK, Port, serve_library
from paperkin.demo import SAMPLE, TOPICS

_TOP = 2
_SEARCHES = {
    "A Russian term finds English papers, however they say it": "распознавание речи",
    "A slip is forgiven": "centarl bank and rising prices",
    "A hit's passage has your own words beside their translations": "пчёлы и опыление цветков",
}
_PAPER = "permafrost-1"


def demo(
    serve: Annotated[bool, typer.Option("--serve", help="Open the sample's site.")] = False,
    port: Port = DEFAULT_PORT,
) -> None:
    """Search a small bundled sample. Your library is not touched."""
    from paperkin import Library

    with (
        tempfile.TemporaryDirectory(prefix="paperkin-", ignore_cleanup_errors=True) as folder,
        showing_progress() as progress,
        Library.open(folder, progress=progress) as library,
    ):
        library.add(SAMPLE)
        typer.echo(
            f"Indexed {len(library)} sample abstracts in Russian and English. "
            "A language model wrote them,\nand their findings are made up.\n"
        )
        if serve:
            library.topics.replace(TOPICS)
            serve_library(library, LOOPBACK, port, "Paperkin", launch=True)
            return
        for caption, text in _SEARCHES.items():
            _introduce(caption, f'search "{text}"')
            hits = library.search(text, lang="other", top=_TOP)
            print_answers([(text, hits)], "table", library.get)
        _introduce(f'Russian papers like "{library.get(_PAPER).title}"', f"similar {_PAPER}")
        similar = library.similar(_PAPER, lang="other", top=_TOP)
        print_answers([(_PAPER, similar)], "table", library.get)
    typer.echo("To explore the sample in your browser:\n  paperkin demo --serve")
    typer.echo(f'To keep the sample:\n  paperkin --library sample add "{SAMPLE}"')
    typer.echo("To start on your own papers:\n  paperkin add FILE_OR_FOLDER")


def _introduce(caption: str, command: str) -> None:
    typer.secho(caption, bold=True, underline=True)
    typer.echo(f"$ paperkin {command} --lang other --top {_TOP}\n")
