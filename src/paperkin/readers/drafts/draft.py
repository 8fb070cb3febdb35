"""What a draft is read into."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str
    section: str = ""
    """The heading that it stands under."""
    page: int | None = None


@dataclass(frozen=True, slots=True)
class Reference:
    """A work that a draft cites. It has a key, or words, or both."""

    text: str = ""
    """As the list of references prints it, or the title and DOI of its BibTeX entry."""
    key: str = ""


@dataclass(frozen=True, slots=True)
class Draft:
    name: str
    title: str
    paragraphs: tuple[Paragraph, ...]
    references: tuple[Reference, ...] = ()
    warnings: tuple[str, ...] = ()
    """Of files that it names and that were not read."""
