"""`paperkin method`: a library's own ranking methods."""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from paperkin import Recipe
from paperkin.cli.console import open_library, say
from paperkin.cli.rows import Format, print_rows
from paperkin.errors import UsageError

app = typer.Typer(no_args_is_help=True, help="Add, list, export and remove ranking methods.")

Name = Annotated[str, typer.Argument(metavar="NAME", help="The method's name.")]
_Kind = Literal[
    "translation", "projection", "procrustes", "vecmap", "aligned", "imported", "encoder"
]
_Supervision = Literal["full", "weak", "none"]


def _option(metavar: str | None, help_text: str, **limits: Any) -> Any:
    return typer.Option(metavar=metavar, help=help_text, show_default=False, **limits)


@app.command()
def add(
    context: typer.Context,
    name: Name,
    kind: Annotated[_Kind, _option(None, "How the method works.", case_sensitive=False)],
    vectors: Annotated[
        list[str] | None,
        _option("LANG=FILE", "A language's word vectors; for `imported`, a FILE.npz alone."),
    ] = None,
    dictionary: Annotated[str, _option("FILE", "Word pairs to translate or align by.")] = "",
    test_dictionary: Annotated[
        Path | None, _option("FILE", "Word pairs to measure precision@1 and coverage on.")
    ] = None,
    udpipe: Annotated[
        list[str] | None, _option("LANG=FILE", "A UDPipe model to lemmatise and tag with.")
    ] = None,
    max_words: Annotated[
        int | None, _option("N", "Read only the first N words of each file.", min=1, max=10**9)
    ] = None,
    refine: Annotated[int, _option("N", "procrustes: rounds of refinement.", min=0)] = 0,
    supervision: Annotated[
        _Supervision, _option(None, "vecmap: learn from all pairs (default), from 25 or from none.")
    ] = "full",
    seed: Annotated[int, _option("N", "vecmap: the seed of self-learning.", min=0)] = 0,
    centre: Annotated[bool, typer.Option("--centre", help="Remove each language's mean.")] = False,
    unique_words: Annotated[
        bool, typer.Option("--unique-words", help="Count a word once in a paper.")
    ] = False,
    array: Annotated[str, _option("NAME", "imported: which matrix of the file.")] = "",
    model: Annotated[str, _option("NAME", "encoder: a hub model or a local folder.")] = "",
    form: Format = "table",
) -> None:
    """Make a method, after which `--method NAME` ranks by it."""
    recipe = Recipe(
        kind=kind,
        vectors=_files_by_language(vectors or [], "--vectors"),
        dictionary=dictionary,
        udpipe=_files_by_language(udpipe or [], "--udpipe"),
        max_words=max_words,
        refine=refine,
        supervision=supervision,
        seed=seed,
        centre=centre,
        unique_words=unique_words,
        array=array,
        model=model,
    ).checked()
    with open_library(context, create=True) as library:
        facts = library.methods.add(name, recipe, test_dictionary=test_dictionary)
    print_rows([facts], form)


@app.command("list")
def list_methods(context: typer.Context, form: Format = "table") -> None:
    """Show the built-in methods and this library's own."""
    with open_library(context) as library:
        rows = library.methods.describe()
    if form == "table":
        rows = [row | {"options": _as_typed(row["options"])} for row in rows]
    print_rows(rows, form)


@app.command()
def remove(context: typer.Context, name: Name) -> None:
    """Remove a method with its index and vectors. The files that it was made from stay."""
    with open_library(context) as library:
        library.methods.remove(name)
    say(f"Removed the method {name}.")


@app.command()
def export(
    context: typer.Context,
    name: Name,
    folder: Annotated[Path, typer.Argument(metavar="[DIR]", help="Where to write.")] = Path(),
) -> None:
    """Write a method's aligned word vectors. They go to NAME.LANG.vec, as word2vec's text."""
    with open_library(context) as library:
        for path in library.methods.export(name, folder):
            print(path)


def _files_by_language(values: list[str], option: str) -> dict[str, str]:
    files = {}
    for value in values:
        name, equals, file = value.partition("=")
        if not equals or Path(value).is_file():
            name, file = "", value
        if name in files:
            raise UsageError(
                f"{option} names {name} twice."
                if name
                else f"{option} needs each file's language, as in ru=FILE."
            )
        files[name] = file
    return files


def _as_typed(options: dict[str, Any]) -> str:
    words = []
    for name, value in options.items():
        flag = f"--{name.replace('_', '-')}"
        if isinstance(value, dict):
            words += [f"{flag} {lang}{'=' * bool(lang)}{file}" for lang, file in value.items()]
        else:
            words.append(flag if value is True else f"{flag} {value}")
    return " ".join(words)
