"""The values that every layer speaks in."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

ORGANISATIONS = "organisations"
"""The field of a citation that lists those authors whom only the source tells from people."""


@dataclass(frozen=True, slots=True)
class Text:
    """What a paper says in one language. An empty string means absent."""

    lang: str = ""
    """An ISO 639-1 code. Leave it empty to have it detected."""
    title: str = ""
    abstract: str = ""
    body: str = ""
    keywords: tuple[str, ...] = ()
    page_starts: tuple[int, ...] = ()
    """For a body read from a PDF, the place in it at which each of the file's pages starts."""

    @property
    def content(self) -> str:
        """All the words that ranking reads."""
        return "\n".join(filter(None, (self.title, self.abstract, *self.keywords, self.body)))


@dataclass(frozen=True, slots=True)
class Paper:
    """One work, with one text per language. The first text is in its main language."""

    id: str
    texts: tuple[Text, ...]
    authors: tuple[str, ...] = ()
    affiliations: tuple[str, ...] = ()
    venue: str = ""
    year: int | None = None
    doi: str = ""
    url: str = ""
    citation: Mapping[str, str] = field(default_factory=dict, hash=False)
    """What only a bibliography needs, under BibTeX's names: key, type, volume, pages..."""

    @property
    def lang(self) -> str:
        return self.texts[0].lang

    @property
    def title(self) -> str:
        return self.title_in(self.lang)

    def text_in(self, lang: str) -> Text | None:
        return next((text for text in self.texts if text.lang == lang), None)

    def title_in(self, lang: str) -> str:
        """The title for a reader of `lang`, or else the first title there is."""
        titles = {text.lang: text.title for text in self.texts if text.title}
        return titles.get(lang) or next(iter(titles.values()), "")


@dataclass(frozen=True, slots=True)
class Passage:
    """At most 1,000 characters of one paragraph, with the words that match a query marked."""

    text: str
    lang: str
    field: str
    """`body`, `abstract`, `title`, `keywords`, or for the owner a `note`."""
    marks: tuple[tuple[int, int], ...] = ()
    """The start and the end of each match in `text`, in order, counted in code points."""
    page: int | None = None
    """Of the PDF, counted from 1, whatever number is printed on it."""
    file: str | None = None
    """The document that the body was read from."""
    glosses: tuple[str, ...] = ()
    """For each mark, the query's word that it translates, or an empty string."""

    def pieces(self) -> Iterator[tuple[str, bool, str]]:
        """The whole text in order: each piece, whether it is marked, and its gloss."""
        at = 0
        for (start, end), gloss in zip(self.marks, self._glosses, strict=True):
            if at < start:
                yield self.text[at:start], False, ""
            yield self.text[start:end], True, gloss
            at = end
        if at < len(self.text):
            yield self.text[at:], False, ""

    def shortened(self, length: int) -> "Passage":
        """About that many characters, where the most different words are marked."""
        text = self.text
        if len(text) <= length:
            return self

        def variety(start: int) -> int:
            return len(
                {text[a:b].lower() for a, b in self.marks if start <= a <= b <= start + length}
            )

        def opening(mark: int) -> int:
            """That of its sentence if it is near, or else of a word a little before."""
            earliest = max(min(mark - length // 3, len(text) - length), 0)
            if (stop := text.rfind(". ", earliest, mark)) >= 0:
                return stop + 2
            return (earliest and text.find(" ", earliest, mark) + 1) or earliest

        start = max([0, *(opening(mark) for mark, _ in self.marks)], key=variety)
        end = min(start + length, len(text))
        if end < len(text):
            end = max(text.rfind(" ", start + length // 2, end + 1), 0) or end
        before, after = "…" * (start > 0), "…" * (end < len(text))
        kept = {
            (a - start + len(before), b - start + len(before)): gloss
            for (a, b), gloss in zip(self.marks, self._glosses, strict=True)
            if start <= a and b <= end
        }
        text = before + text[start:end] + after
        return replace(self, text=text, marks=tuple(kept), glosses=tuple(kept.values()))

    @property
    def _glosses(self) -> tuple[str, ...]:
        return self.glosses or ("",) * len(self.marks)


@dataclass(frozen=True, slots=True)
class Precedent:
    """One of the reader's own papers. One from a file has the id or citation key given there."""

    id: str
    title: str


@dataclass(frozen=True, slots=True)
class Hit:
    """One result. `lang` is the paper's main language; `title` is in the reader's, if it can be."""

    id: str
    score: float
    lang: str
    title: str
    because: tuple[tuple[str, str], ...] = ()
    """Pairs of a query's term and the paper's term that it matched, weightiest first."""
    authors: tuple[str, ...] = ()
    year: int | None = None
    passage: Passage | None = None
    """The part of the paper that answers the query best."""
    guessed: tuple[tuple[str, str], ...] = ()
    """The pairs of `because` that rest only on the encoder or on spelling."""
    led_by: tuple[Precedent, ...] = ()
    """Of several papers that `similar` was given, those that this one is most like."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Filter:
    """Which papers may be results. Text fields match a part of the value, in any letter case."""

    year_from: int | None = None
    year_to: int | None = None
    author: str = ""
    """A name in either script, with any initials. In double quotes, one person's spelling."""
    venue: str = ""
    """In double quotes, the whole name."""
    affiliation: str = ""
    title: str = ""
    """With `*` or `?` in it, also a pattern for the whole title."""
    topic: str = ""
    """The exact name of one of the library's topics."""
    tag: str = ""
    """The whole of a tag."""
    collection: str = ""
    """A collection's whole name or its path, `Thesis/Methods`. Those within it count."""


class Labels(NamedTuple):
    """How the owner filed a paper in Zotero."""

    tags: tuple[str, ...] = ()
    collections: tuple[str, ...] = ()
    """Each as its path: `Thesis/Methods`."""


@dataclass(frozen=True, slots=True)
class Skipped:
    """A record that was read and not kept."""

    place: str
    """Where it stands, for example `papers.bib, line 12`."""
    reason: str
