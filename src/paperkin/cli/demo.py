"""`paperkin demo`: a first look, in a scratch library that is gone afterwards."""

import tempfile

import typer

from paperkin.cli.console import showing_progress
from paperkin.cli.results import print_answers
from paperkin.demo import SAMPLE

_TOP = 3
_SEARCHES = {
    "A Russian query finds English papers": "устойчивость бактерий к антибиотикам",
    "An English query finds Russian papers": "rhyme and rhythm in poetry",
}
_PAPER = "permafrost-1"


def demo() -> None:
    """Search a small bundled sample. Your library is not touched."""
    from paperkin.library import Library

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
        for caption, text in _SEARCHES.items():
            _introduce(caption, f'search "{text}" --lang other')
            hits = library.search(text, lang="other", top=_TOP)
            print_answers([(text, hits)], "table", library.get)
        _introduce(f'Papers like "{library.get(_PAPER).title}"', f"similar {_PAPER}")
        print_answers([(_PAPER, library.similar(_PAPER, top=_TOP))], "table", library.get)
    typer.echo(f'To explore the sample:\n  paperkin --library sample add "{SAMPLE}"')
    typer.echo("  paperkin --library sample serve")
    typer.echo("To start on your own papers:\n  paperkin add FILE_OR_FOLDER")


def _introduce(caption: str, command: str) -> None:
    typer.secho(caption, bold=True, underline=True)
    typer.echo(f"$ paperkin {command} --top {_TOP}\n")
