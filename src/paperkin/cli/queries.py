"""The commands that find papers: `similar`, `search` and `neighbours`."""

import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from paperkin.cli.cluster import open_finder
from paperkin.cli.console import say_skipped
from paperkin.cli.query_options import QueryOptions, with_query_options
from paperkin.cli.results import Answer, print_answers
from paperkin.errors import NotFoundError, UnreadableError, UsageError
from paperkin.formats import read_papers, read_queries
from paperkin.papers import Paper

if TYPE_CHECKING:
    from paperkin import Cluster, Library


@with_query_options
def similar(
    context: typer.Context,
    options: QueryOptions,
    ids: Annotated[
        list[str] | None, typer.Argument(metavar="ID", help="Papers of the library, by id.")
    ] = None,
    unlike: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Steer away from this paper. May repeat.")
    ] = None,
    file: Annotated[
        list[Path] | None,
        typer.Option(metavar="PATH", help="A draft or any file that `add` reads. May repeat."),
    ] = None,
) -> None:
    """Find the papers most like one or several others."""
    ids, files = ids or [], file or []
    if not ids and not files:
        raise UsageError("Name a paper by its id, or a draft with --file.")
    asked = options.for_finder()
    with open_finder(context, options.engine) as library:
        drafts = [paper for path in files for paper in _papers_in(path)]
        try:
            hits = library.similar([*ids, *drafts], unlike=unlike or (), **asked)
        except NotFoundError as error:
            if mistaken := next(filter(os.path.isfile, ids), None):
                raise NotFoundError(f"{error} For a draft, write --file {mistaken}.") from error
            raise
        name = "+".join([*ids, *(path.name for path in files)])
        print_answers([(name, hits)], options.format, library.get)


@with_query_options
def search(
    context: typer.Context,
    options: QueryOptions,
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="TEXT", help="A few words, a surname or a whole abstract."),
    ] = None,
    queries: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help='Many queries, one {"id": ..., "text": ...} a line.'),
    ] = None,
) -> None:
    """Find papers on a topic, whatever language they are in."""
    if bool(words) == bool(queries):
        raise UsageError("Give either the words to search for or --queries FILE.")
    asked = options.for_finder()
    with open_finder(context, options.engine) as library:
        if queries:
            texts = _queries_in(queries)
            answers = ((name, library.search(text, **asked)) for name, text in texts.items())
            counted = _counting(answers, len(texts), library)
            print_answers(counted, options.format, library.get, many=True)
        else:
            text = " ".join(words or ())
            print_answers([(text, library.search(text, **asked))], options.format, library.get)


@with_query_options
def neighbours(context: typer.Context, options: QueryOptions) -> None:
    """Run `similar` for every paper."""
    asked = options.for_finder()
    with open_finder(context, options.engine) as library:
        counted = _counting(library.neighbours(**asked), len(library), library)
        print_answers(counted, options.format, library.get, many=True)


def _papers_in(path: Path) -> list[Paper]:
    papers, skipped = read_papers(path)
    for item in skipped:
        say_skipped(item)
    if not papers:
        raise UnreadableError(f"{path}: no paper to compare with.")
    return papers


def _queries_in(path: Path) -> dict[str, str]:
    texts, skipped = read_queries(path)
    for line in skipped:
        say_skipped(line)
    if not texts:
        raise UnreadableError(f'{path}: no query to answer. A line is {{"id": ..., "text": ...}}.')
    return texts


def _counting(
    answers: Iterable[Answer], total: int, library: "Library | Cluster"
) -> Iterator[Answer]:
    """Results that scroll by are their own progress, and a bar would be drawn among them."""
    for done, answer in enumerate(answers, 1):
        yield answer
        if not sys.stdout.isatty():
            library.progress("Answering", done, total)
