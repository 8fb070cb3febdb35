"""The commands whose answers are people: `reviewers` and `person`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from paperkin.cli.cluster import EngineOption, open_finder
from paperkin.cli.console import printable, say
from paperkin.cli.hit_table import heading
from paperkin.cli.output import Output, print_all, writing_to
from paperkin.cli.query_files import papers_in, queries_in
from paperkin.cli.query_options import QueryOptions, with_query_options
from paperkin.cli.results import counting
from paperkin.cli.rows import Format
from paperkin.errors import NotFoundError, UsageError
from paperkin.formats import write_reviewers
from paperkin.papers import Paper, Text

if TYPE_CHECKING:
    from paperkin import Profile, Reviewer

_NAMES_SHOWN = 15


@with_query_options
def reviewers(
    context: typer.Context,
    options: QueryOptions,
    paper_id: Annotated[
        str | None, typer.Argument(metavar="ID", help="A paper of the library, by id.")
    ] = None,
    file: Annotated[
        Path | None, typer.Option(metavar="DRAFT", help="The submission, in any language.")
    ] = None,
    queries: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help='Many submissions, one {"id": ..., "text": ...} a line.'),
    ] = None,
    by: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="An author whom it does not name. May repeat."),
    ] = None,
    at: Annotated[
        list[str] | None,
        typer.Option(metavar="AFFILIATION", help="Where its authors work. May repeat."),
    ] = None,
) -> None:
    """Rank the library's authors as reviewers of a submission.

    Its own authors are left out, and their co-authors and colleagues are flagged. The filters
    choose the papers that count. The format is table, jsonl or csv.
    """
    if sum(given is not None for given in (paper_id, file, queries)) != 1:
        raise UsageError("Give one of a paper's id, --file DRAFT and --queries FILE.")
    if options.format not in ("table", "jsonl", "csv"):
        raise UsageError(f"People cannot be printed as {options.format}: use table, jsonl or csv.")
    asked = options.for_finder()
    submissions = _submissions(paper_id, file, queries)
    with open_finder(context, options.engine) as library:
        answers = (
            (name, library.reviewers(each, authors=by or (), affiliations=at or (), **asked))
            for name, each in submissions.items()
        )
        counted = counting(answers, len(submissions), library) if queries else answers
        try:
            if options.format == "table":
                for name, people in counted:
                    typer.echo("".join(_table(name, people, many=bool(queries))), nl=False)
            else:
                print_all(write_reviewers(counted, options.format))
        except NotFoundError as error:
            if paper_id and Path(paper_id).is_file():
                raise NotFoundError(f"{error} For a draft, write --file {paper_id}.") from error
            raise


def person(
    context: typer.Context,
    name: Annotated[list[str], typer.Argument(help="In either script, with any initials.")],
    form: Format = "table",
    engine: EngineOption = None,
    output: Output = None,
) -> None:
    """Show what an author works on, and with whom."""
    with open_finder(context, engine) as library, writing_to(output):
        profile = library.profile(" ".join(name))
        line = json.dumps(profile.as_dict(), ensure_ascii=False) + "\n"
        print_all([line] if form == "jsonl" else _profile_table(profile))


def _submissions(
    paper_id: str | None, file: Path | None, queries: Path | None
) -> dict[str, str | Paper]:
    if queries:
        texts, _ = queries_in(queries)
        return {name: Paper("", (Text(abstract=text),)) for name, text in texts.items()}
    if file is None:
        return {paper_id or "": paper_id or ""}
    first, *others = papers_in(file)
    if others:
        raise UsageError(f"{file} has {1 + len(others):,} papers, and a submission is one.")
    return {file.name: first}


def _table(name: str, people: list["Reviewer"], *, many: bool) -> Iterator[str]:
    if many:
        yield heading(name)
    if not people:
        say("No reviewers found: no close paper names an author who is not the submission's.")
    for rank, reviewer in enumerate(people, 1):
        margin = f"{rank:>{len(str(len(people)))}}  {reviewer.score:.2f}  "
        lines = [typer.style(printable(reviewer.name), bold=True)]
        lines += (typer.style(printable(f"! {each}"), fg="red") for each in reviewer.conflicts)
        for hit in reviewer.papers:
            source = printable(", ".join(filter(None, (str(hit.year or ""), hit.id))))
            lines.append(f"{printable(hit.title)}  {typer.style(source, dim=True)}")
        yield margin + f"\n{' ' * len(margin)}".join(lines) + "\n\n"


def _profile_table(profile: "Profile") -> Iterator[str]:
    person = profile.person
    rows = {
        "name": [person.name],
        "also written": person.spellings[1:],
        "papers": [f"{person.paper_count:,}"],
        "affiliations": profile.affiliations,
        "subjects": profile.subjects,
        "co-authors": [f"{other.name} ({count})" for other, count in profile.coauthors.items()],
        "same subjects": [peer.name for peer in profile.peers],
    }
    for label, values in rows.items():
        shown = [*values[:_NAMES_SHOWN], *["..."] * (len(values) > _NAMES_SHOWN)]
        if shown:
            yield f"{label:<15}{printable('; '.join(shown))}\n"
