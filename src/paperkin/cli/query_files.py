"""The files that a query names, read with their skips reported."""

from collections.abc import Iterable
from pathlib import Path

from paperkin.cli.console import say_skipped
from paperkin.errors import UnreadableError
from paperkin.formats import read_papers, read_queries
from paperkin.papers import Paper
from paperkin.paths import user_path


def papers_had(paths: Iterable[Path]) -> list[Paper]:
    """Of files, of folders of files, and of libraries."""
    from paperkin import Library

    papers: list[Paper] = []
    for path in map(user_path, paths):
        if (path / "library.sqlite").is_file():
            with Library.open(path, create=False) as library:
                papers += library
        else:
            papers += papers_in(path)
    return papers


def papers_in(path: Path) -> list[Paper]:
    papers, skipped = read_papers(path)
    for item in skipped:
        say_skipped(item)
    if not papers:
        raise UnreadableError(f"{path}: no paper to compare with.")
    return papers


def queries_in(path: Path) -> tuple[dict[str, str], dict[str, str]]:
    """By a query's name, its text, and the paper to look in if it names one."""
    texts, skipped = read_queries(path)
    for line in skipped:
        say_skipped(line)
    if not texts:
        raise UnreadableError(f'{path}: no query to answer. A line is {{"id": ..., "text": ...}}.')
    return texts, texts.within
