"""The commands that find papers: `similar`, `search` and `neighbours`."""

import os
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from paperkin.cli.cluster import open_finder
from paperkin.cli.console import say_skipped
from paperkin.cli.drafts import print_paragraphs
from paperkin.cli.query_files import papers_had, papers_in, queries_in
from paperkin.cli.query_options import QueryOptions, with_query_options
from paperkin.cli.results import Answer, counting, print_answers, print_facets
from paperkin.errors import NotFoundError, OperatorError, UsageError
from paperkin.formats import read_draft
from paperkin.papers import Filter, Hit, Skipped

NotIn = Annotated[
    list[Path] | None,
    typer.Option(metavar="FILE_OR_LIBRARY", help="Leave out the papers there. May repeat."),
]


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
    by_paragraph: Annotated[
        bool, typer.Option("--by-paragraph", help="Answer each paragraph of a draft on its own.")
    ] = False,
    report: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="With --by-paragraph, write its reuse as an HTML page."),
    ] = None,
    report_lang: Annotated[Literal["en", "ru"], typer.Option(help="That page's language.")] = "en",
    not_in: NotIn = None,
) -> None:
    """Find the papers most like one or several others.

    Several are grouped by subject, each subject has its share of the results, and the papers
    themselves are left out.
    """
    ids, files = ids or [], file or []
    if not ids and not files:
        raise UsageError("Name a paper by its id, or a draft with --file.")
    if report and not by_paragraph:
        raise UsageError("--report goes with --by-paragraph.")
    if report and report.resolve() in [path.resolve() for path in files]:
        raise UsageError(f"{report} is the draft itself: give the report another name.")
    if by_paragraph and (ids or unlike):
        raise UsageError("--by-paragraph takes a draft with --file, and no ids.")
    asked = options.for_finder()
    with open_finder(context, options.engine) as library:
        had = papers_had(not_in or ())
        if by_paragraph:
            manuscripts = [read_draft(path) for path in files]
            print_paragraphs(library, manuscripts, asked, options.format, report, report_lang, had)
            return
        drafts = [paper for path in files for paper in papers_in(path)]
        try:
            hits = library.similar([*ids, *drafts], unlike=unlike or (), not_in=had, **asked)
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
    within: Annotated[
        str, typer.Option("--in", metavar="ID", help="List this one paper's best passages.")
    ] = "",
    sort: Annotated[
        Literal["relevance", "newest", "oldest"],
        typer.Option(case_sensitive=False, help="The order of the results."),
    ] = "relevance",
    correct: Annotated[bool, typer.Option(help="Mend slips and a wrong keyboard layout.")] = True,
    facets: Annotated[
        bool, typer.Option("--facets", help="Count the matches by year, venue and language.")
    ] = False,
) -> None:
    """Find papers on a topic, whatever language they are in.

    The text may have "a phrase", -word, -"a phrase", NOT, OR, AND, and author:, title:, venue:,
    year: or lang: before a value. With a filter, such as --author, it may be left out.
    """
    asked = options.for_finder()
    is_filtered = asked["where"] != Filter() or asked["lang"].lower() != "any"
    if (words and queries) or not (words or queries or is_filtered):
        raise UsageError("Give either the words to search for or --queries FILE.")
    with open_finder(context, options.engine) as library:
        text = " ".join(words or ())
        texts, papers = queries_in(queries) if queries else ({text: text}, {})
        if within:
            papers = dict.fromkeys(texts, library.get(within).id) | papers
        for name, paper_id in papers.items():
            try:
                library.get(paper_id)
            except NotFoundError as error:
                say_skipped(Skipped(f"the query {name}", str(error)))
                del texts[name]
        if papers and (facets or sort != "relevance"):
            raise UsageError("--facets and --sort are for papers, not for one paper's passages.")
        if facets:
            count = partial(library.facets, correct=correct, **asked)
            print_facets({name: count(text) for name, text in texts.items()}, options.format)
            return

        def find(name: str) -> list[Hit]:
            if name in papers:
                return library.search_in(papers[name], texts[name], correct=correct, **asked)
            return library.search(texts[name], sort=sort, correct=correct, **asked)

        if queries:
            counted = counting(_answering(texts, find), len(texts), library)
            print_answers(counted, options.format, library.get, many=True)
        else:
            nothing = "No passage has these words." if within else "No papers found."
            print_answers([(text, find(text))], options.format, library.get, nothing=nothing)


@with_query_options
def neighbours(context: typer.Context, options: QueryOptions) -> None:
    """Run `similar` for every paper."""
    asked = options.for_finder()
    with open_finder(context, options.engine) as library:
        counted = counting(library.neighbours(**asked), len(library), library)
        print_answers(counted, options.format, library.get, many=True)


def _answering(names: Iterable[str], find: Callable[[str], list[Hit]]) -> Iterator[Answer]:
    for name in names:
        try:
            yield name, find(name)
        except OperatorError as error:
            say_skipped(Skipped(f"the query {name}", str(error)))
