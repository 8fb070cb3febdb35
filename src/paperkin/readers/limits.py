"""How much a source may hold. Each limit is well above real use; docs/formats.md lists them."""

from paperkin.papers import Paper

MAX_FILE_BYTES = 1 << 30
"""Of one file, as it is stored and once it is decompressed."""
STREAMED_FROM_BYTES, MAX_STREAMED_BYTES = 1 << 28, 1 << 36
"""Uncompressed JSON Lines of a size between these are read a line at a time."""
MAX_RECORD_CHARS = 10_000_000
"""Of all the text of one record: about five thick books."""
MAX_NESTING = 100
"""Of braces in BibTeX, and of a chain of `crossref`s. libxml2 holds XML to 256."""
MAX_EXPANDED_CHARS = 100_000
"""Of a BibTeX value that is put together from `@string`s."""
MAX_PDF_PAGES = 5_000
MAX_SHEET_ROWS = 1 << 20

FILE_TOO_LARGE = f"larger than the limit of {MAX_FILE_BYTES >> 30} GiB a file; split it"
STREAM_TOO_LARGE = (
    f"larger than the limit of {MAX_STREAMED_BYTES >> 30} GiB for JSON Lines; split it"
)
RECORD_TOO_LARGE = f"longer than the limit of {MAX_RECORD_CHARS:,} characters a record"


def is_oversized(paper: Paper) -> bool:
    size = sum(
        len(text.title) + len(text.abstract) + len(text.body) + sum(map(len, text.keywords))
        for text in paper.texts
    )
    others = (paper.id, paper.venue, paper.url, *paper.authors, *paper.affiliations)
    return size + sum(map(len, (*others, *paper.citation.values()))) > MAX_RECORD_CHARS
