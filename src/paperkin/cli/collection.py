"""Commands that look at the collection and tidy it."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import typer

from paperkin.cli.console import library_folder, open_library, printable, say, showing_progress
from paperkin.cli.exports import print_papers
from paperkin.cli.output import print_all
from paperkin.cli.rows import Format
from paperkin.errors import UsageError
from paperkin.papers import Filter, Paper

Ids = Annotated[list[str], typer.Argument(metavar="ID...", show_default=False)]

_OPENING = 80
_WIDEST_ID = 60


def list_papers(
    context: typer.Context,
    form: Format = "table",
    hidden: Annotated[bool, typer.Option("--hidden", help="Only the hidden papers.")] = False,
    tag: Annotated[str, typer.Option(metavar="NAME", help="Only with this Zotero tag.")] = "",
    collection: Annotated[
        str, typer.Option(metavar="NAME", help="Only in this Zotero collection.")
    ] = "",
) -> None:
    """List the papers in the order added."""
    is_filtered = bool(tag or collection)
    if hidden and is_filtered:
        raise UsageError("--tag and --collection list only shown papers: leave out --hidden.")
    with open_library(context) as library:
        unshown = library.hidden()
        papers: Iterable[Paper] = library
        if hidden:
            papers = (paper for paper in library if paper.id in unshown)
        elif is_filtered:
            where = Filter(tag=tag, collection=collection)
            ids = {paper.id for paper in library.collection.browse(where, count=len(library))[1]}
            papers = (paper for paper in library if paper.id in ids)
        if form != "table":
            print_papers(library, form, (p.id for p in papers) if hidden or is_filtered else None)
            return
        rows = [(paper.id, _summary(paper, paper.id in unshown)) for paper in papers]
    if not rows and is_filtered:
        say("No shown paper has that tag or collection.")
    elif not rows:
        say("No papers are hidden." if hidden else "The library is empty: `paperkin add` fills it.")
    print_all(_table(rows))


def show(
    context: typer.Context,
    paper_id: Annotated[str, typer.Argument(metavar="ID")],
    form: Format = "table",
) -> None:
    """Show all that the library has of one paper."""
    with open_library(context) as library:
        paper = library.get(paper_id)
        if form == "table":
            tags, collections = library.labels(paper.id)
            history = [("tags", "; ".join(tags)), ("collections", "; ".join(collections))]
            history += [("note", " ".join(note.split())) for note in library.notes(paper.id)]
            history += [("source", source.location) for source in library.sources.of(paper.id)]
            history.append(("edited", ", ".join(library.edits(paper.id))))
            _print_facts([*_facts(paper, paper.id in library.hidden()), *history])
        else:
            print_papers(library, form, [paper.id])


def remove(context: typer.Context, ids: Ids) -> None:
    """Remove papers. Adding their source again brings them back; `hide` lasts."""
    with open_library(context) as library:
        before = len(library)
        library.remove(*ids)
        say(f"Removed: {before - len(library)}.")


def hide(
    context: typer.Context,
    ids: Ids,
    undo: Annotated[bool, typer.Option("--undo", help="Let them be found again.")] = False,
) -> None:
    """Keep papers out of all results. It lasts through later imports and harvests."""
    with open_library(context) as library:
        library.hide(*ids, undo=undo)
    say(f"{'No longer hidden' if undo else 'Hidden'}: {len(set(ids))}.")


def duplicates(context: typer.Context, form: Format = "table") -> None:
    """List likely copies and translations, for `merge`."""
    with open_library(context) as library:
        pairs = library.duplicates()
        if form == "jsonl":
            print_all(f"{json.dumps(pair._asdict(), ensure_ascii=False)}\n" for pair in pairs)
            return
        for pair in pairs:
            papers = (library.get(pair.first), library.get(pair.second))
            print(f"{pair.kind}: {pair.reason}")
            print_all(f"  {line}" for line in _table([(p.id, _summary(p)) for p in papers]))
    say(f"Pairs found: {len(pairs):,}." + " `paperkin merge ID ID` joins one." * bool(pairs))


def merge(context: typer.Context, ids: Ids) -> None:
    """Make one paper of several. The first keeps its id, and wins where they differ."""
    with open_library(context) as library:
        paper = library.merge(*ids)
    say(f"Merged into {paper.id}, with text in {', '.join(text.lang for text in paper.texts)}.")


def backup(context: typer.Context, file: Annotated[Path, typer.Argument(metavar="FILE")]) -> None:
    """Copy the library to one file, with the desk's dropped files. Work may go on meanwhile."""
    with open_library(context) as library:
        library.backup(file)
    say(f"Wrote {file}. `paperkin --library NEW_FOLDER restore FILE` makes a library of it.")


def restore(context: typer.Context, file: Annotated[Path, typer.Argument(metavar="FILE")]) -> None:
    """Make a library from a backup, in a new or empty folder."""
    from paperkin import Library

    with (
        showing_progress() as progress,
        Library.restore(file, library_folder(context), progress=progress) as library,
    ):
        say(f"Restored {len(library):,} papers to {library.folder}.")
        library.reindex()


def status(context: typer.Context, form: Format = "table") -> None:
    """Say what the library holds. `index` tells whether all of it is searchable."""
    with open_library(context) as library:
        found = library.status()
    harvests = [mark._asdict() for mark in found.harvests]
    facts = {
        "library": str(found.folder),
        "format": found.format,
        "papers": found.papers,
        "hidden": found.hidden,
        "languages": found.languages,
        "model": found.model or "default",
        "deep": "yes" if found.deep else "no",
        "glossary": found.glossary,
        "lexicon": "yes" if found.lexicon else "no",
        "index": "current" if found.is_indexed else "behind",
    }
    languages = ", ".join(f"{lang} {size:,}" for lang, size in found.languages.items())
    if form == "jsonl":
        print(json.dumps(facts | {"harvests": harvests}, ensure_ascii=False))
        return
    lines = [(name, str(value)) for name, value in (facts | {"languages": languages}).items()]
    _print_facts(lines + [("harvested", " ".join(filter(None, h.values()))) for h in harvests])


def _summary(paper: Paper, is_hidden: bool = False) -> str:
    languages = "+".join(text.lang for text in paper.texts)
    title = paper.title or f"{paper.texts[0].content[:_OPENING]}..."
    return f"{languages:<5}  {paper.year or '':<4}  {'(hidden) ' * is_hidden}{title}"


def _facts(paper: Paper, is_hidden: bool) -> Iterator[tuple[str, str]]:
    yield from (("id", paper.id), ("hidden", "yes" * is_hidden))
    yield "authors", "; ".join(paper.authors)
    yield "affiliations", "; ".join(paper.affiliations)
    yield from (("venue", paper.venue), ("year", str(paper.year or "")))
    yield from (("doi", paper.doi), ("url", paper.url), *paper.citation.items())
    for text in paper.texts:
        yield f"title ({text.lang})", text.title
        yield f"keywords ({text.lang})", "; ".join(text.keywords)
        yield f"abstract ({text.lang})", text.abstract
        if text.body:
            size = len(text.body.split())
            yield f"body ({text.lang})", f"{size:,} words: {text.body[:_OPENING]}..."


def _print_facts(facts: list[tuple[str, str]]) -> None:
    print_all(_table([(name, value) for name, value in facts if value]))


def _table(rows: list[tuple[str, str]]) -> Iterator[str]:
    width = min(max((len(name) for name, _ in rows), default=0), _WIDEST_ID)
    return (printable(f"{name:<{width}}  {value}") + "\n" for name, value in rows)
