"""Files and text of papers, queries, hits and figures, with no library behind them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any

from paperkin.errors import UsageError
from paperkin.papers import Hit, Paper, Skipped
from paperkin.paths import UserPath, user_path
from paperkin.text.years import read_years

if TYPE_CHECKING:
    from paperkin.people.expertise.reviewers import Reviewer
    from paperkin.readers.drafts.draft import Draft
    from paperkin.readers.queries import Queries
    from paperkin.results import ParagraphHits

__all__ = [
    "check_sources",
    "parse_draft",
    "read_draft",
    "read_papers",
    "read_queries",
    "read_years",
    "write_hits",
    "write_papers",
    "write_reuse_report",
    "write_reviewers",
    "write_rows",
]


def check_sources(sources: Iterable[UserPath]) -> None:
    """Raise `NotFoundError` for a name that is neither a file, a folder nor an address."""
    from paperkin.intake.adding import require_existing

    require_existing(sources)


def read_papers(path: UserPath) -> tuple[list[Paper], list[Skipped]]:
    """The papers of a draft, or of any file or folder that `add` reads, and what was skipped."""
    from paperkin.readers.files import read_path
    from paperkin.readers.records import ReadOptions, Record

    items = list(read_path(user_path(path), ReadOptions()))
    papers = [item.paper for item in items if isinstance(item, Record)]
    return papers, [item for item in items if isinstance(item, Skipped)]


def read_draft(path: UserPath, *, alone: bool = False) -> "Draft":
    """A manuscript in LaTeX, Markdown, plain text, Word or PDF, as its paragraphs.

    The parts and bibliographies that it names are read from its folder, unless it is `alone`.
    """
    from paperkin.readers.drafts import files

    return files.read_draft(user_path(path), alone=alone)


def parse_draft(text: str, name: str = "draft") -> "Draft":
    """The same of pasted LaTeX, Markdown or plain text. No file is read."""
    from paperkin.readers.drafts import files

    return files.parse_draft(text, name)


def read_queries(path: UserPath) -> tuple["Queries", list[Skipped]]:
    """The texts of `{"id", "text"}` lines by id, and the lines that are no query.

    The dictionary's `within` has the `"in"` of each line that names a paper to look in.
    """
    from paperkin.readers import queries

    return queries.read_queries(user_path(path))


def write_papers(papers: Iterable[Paper], format: str) -> Iterator[str]:
    """The papers as pieces of `bibtex`, `ris`, `csv` or `jsonl`."""
    _check(format, "bibtex", "ris", "csv", "jsonl")
    writer: Callable[[Iterable[Paper]], Iterator[str]] = getattr(
        import_module(f"paperkin.writers.{format}"), f"write_{format}"
    )
    return writer(papers)


def write_hits(
    answers: Iterable[tuple[str, Sequence[Hit]]], format: str, get: Callable[[str], Paper]
) -> Iterator[str]:
    """Each query's name with its hits, as pieces of `jsonl`, `csv`, `bibtex`, `ris` or `trec`."""
    from paperkin.writers.hits import WRITERS

    _check(format, *WRITERS)
    return WRITERS[format](answers, get)


def write_reuse_report(
    paragraphs: Iterable["ParagraphHits"], get: Callable[[str], Paper], title: str, lang: str = "en"
) -> str:
    """One self-contained HTML page, in `en` or `ru`, of reused sentences beside their sources."""
    from paperkin.writers.reuse_report import LANGUAGES, reuse_report

    if lang not in LANGUAGES:
        raise UsageError(f"A report is in {' or '.join(LANGUAGES)}, not {lang!r}.")
    return reuse_report(list(paragraphs), get, title, lang)


def write_reviewers(
    answers: Iterable[tuple[str, Sequence["Reviewer"]]], format: str
) -> Iterator[str]:
    """Each submission's name with its reviewers, as pieces of `jsonl` or `csv`."""
    from paperkin.people.expertise.writing import WRITERS

    _check(format, *WRITERS)
    return WRITERS[format](answers)


def write_rows(rows: Sequence[Mapping[str, Any]], format: str = "table") -> str:
    """Rows of figures as a Markdown `table`, `jsonl` or `csv`."""
    from paperkin.lab.evaluation.tables import WRITERS

    _check(format, *WRITERS)
    return WRITERS[format]([dict(row) for row in rows])


def _check(format: str, *known: str) -> None:
    if format not in known:
        raise UsageError(f"{format!r} is not a format here: use {', '.join(known)}.")
