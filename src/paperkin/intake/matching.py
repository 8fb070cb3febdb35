"""Whether a record is of a paper that the library already has. In doubt it is not."""

import re
from collections.abc import Container, Iterator
from enum import IntEnum
from hashlib import blake2b
from itertools import takewhile
from unicodedata import normalize

from paperkin.intake import likeness
from paperkin.papers import Paper
from paperkin.store.parts import Kind, Part, Work

_IN_A_BOOK = frozenset(("inbook", "incollection", "inproceedings"))
_BOOKS = frozenset(("book", "collection", "proceedings"))
_TELLING_TITLE_WORDS = 4
_TELLING_PATH_LENGTH = 18
_YEAR = re.compile(r"\d{4}")


class Evidence(IntEnum):
    NONE = 0
    TITLE = 1
    DOI = 2
    FILE = 3
    NAME = 4


def clue(text: str) -> int:
    digest = blake2b(text.encode(errors="surrogatepass"), digest_size=8).digest()
    return int.from_bytes(digest, "big", signed=True)


def name_clue(kind: Kind, name: str, source: str = "") -> int:
    return clue(f"{kind}\n{name}\n{source if kind is Kind.ENTRY else ''}")


def clues_of(part: Part) -> tuple[set[int], set[int]]:
    """The clues that lead to this record, and those that it follows to find its paper."""
    paper = part.paper
    shared = {part.digest, *(clue(f"title\n{key}") for key in likeness.title_keys(paper))}
    if paper.doi:
        shared.add(clue(f"doi\n{paper.doi.lower()}"))
    if part.name and part.kind is not Kind.BOUND:
        shared.add(name_clue(part.kind, part.name, part.source))
    if not part.files:
        return shared, shared
    # Files look for entries and entries for files, or all `fulltext.pdf` would meet each other.
    files, entries = ({clue(f"{side}\n{end}") for end in _path_ends(part)} for side in "fe")
    left, followed = (files, entries) if part.kind is Kind.DOCUMENT else (entries, files)
    return shared | left, shared | followed


def match(part: Part, work: Work, beside: Container[int] = ()) -> tuple[Evidence, int]:
    """How surely the record is of that paper. Of two matches the greater is the better.

    Records whose digests are `beside` came in the same import: a shared key is then a slip.
    """
    if part.kind is Kind.BOUND and work.has(Kind.BOUND):
        return Evidence.NONE, 0
    others = work.parts
    if part.kind is not Kind.DOCUMENT:
        # Two entries are not one paper because both name the same file.
        others = tuple(other for other in others if other.kind is not Kind.DOCUMENT) or others
    earlier = (o for o in others if o.kind is not Kind.ENTRY or o.digest not in beside)
    if any(is_version(part, other) for other in earlier):
        return Evidence.NAME, 0
    if part.kind is not Kind.DOCUMENT and work.has(Kind.BOUND, Kind.HARVESTED, Kind.ENTRY):
        dois = {other.paper.doi.lower() for other in others} - {""}
        if part.paper.doi and dois and part.paper.doi.lower() not in dois:
            return Evidence.NONE, 0
        if likeness.titles_agree(part.paper, work.paper) is False and not any(
            likeness.titles_agree(part.paper, other.paper) for other in others
        ):
            return Evidence.NONE, 0
    return max(_match_parts(part, other, work) for other in others)


def is_version(part: Part, other: Part) -> bool:
    """Whether they are one record at two times. A key or a path may have gone to another paper."""
    if not part.name or (part.kind, part.name) != (other.kind, other.name):
        return False
    if part.kind is Kind.BOUND or (part.kind is Kind.HARVESTED and names_repository(part.name)):
        return True
    new, old = part.paper, other.paper
    if part.kind is Kind.DOCUMENT:
        return likeness.shared_wording(new, old) > 0.5
    is_elsewhere = new.year != old.year or _placed_apart(new, old)
    if part.source != other.source or (is_elsewhere and not likeness.title_keys(new)):
        return False
    return resembles(new, old) and (
        likeness.authors_agree(new, old) is not False or likeness.abstracts_agree(new, old)
    )


def names_repository(origin: str) -> bool:
    """A saved record may not say where it is from, and journals can share identifiers."""
    return " " in origin


def resembles(first: Paper, second: Paper) -> bool:
    """Whether one could be the other corrected, given that they go by one name."""
    if first.texts == second.texts or likeness.titles_agree(first, second):
        return True
    # Chapters may share their book's DOI or abstract, but seldom all their authors as well.
    same_doi = bool(first.doi) and first.doi == second.doi and bool(first.authors)
    return first.authors == second.authors and (same_doi or likeness.abstracts_agree(first, second))


def _match_parts(part: Part, other: Part, work: Work) -> tuple[Evidence, int]:
    first, second = part.paper, other.paper
    same_doi = bool(first.doi) and first.doi.lower() == second.doi.lower()
    documents = (part.kind is Kind.DOCUMENT) + (other.kind is Kind.DOCUMENT)
    if documents == 0:
        if same_doi:
            return Evidence.DOI if _one_under_doi(first, second) else Evidence.NONE, 0
        return Evidence.TITLE if _one_under_title(first, second) else Evidence.NONE, 0
    if documents == 2:
        titles, wording = (
            likeness.titles_agree(first, second),
            likeness.shared_wording(first, second),
        )
        is_one = (titles and wording > 0.8) or (same_doi and (titles is None or wording > 0.5))
        return Evidence.DOI if is_one else Evidence.NONE, 0
    document, entry = (part, other) if part.kind is Kind.DOCUMENT else (other, part)
    if set(_path_ends(document)) & set(_path_ends(entry)):
        return Evidence.FILE, _shared_path_length(document, entry)
    if same_doi and _document_fits(document.paper, entry.paper, work):
        return Evidence.DOI, bool(likeness.titles_agree(first, second))
    same_title = _telling_titles(first) & _telling_titles(second)
    by_same = likeness.authors_agree(first, second)
    if same_title or (by_same and likeness.title_keys(first) & likeness.title_keys(second)):
        return Evidence.TITLE, bool(by_same) + (first.year == second.year)
    return Evidence.NONE, 0


def _one_under_doi(first: Paper, second: Paper) -> bool:
    """Chapters may all carry their book's DOI, and articles their issue's."""
    titles, authors = likeness.titles_agree(first, second), likeness.authors_agree(first, second)
    if titles is None:
        kinds = {paper.citation.get("type") for paper in (first, second)}
        chapter_and_book = kinds & _IN_A_BOOK and kinds & _BOOKS
        chapters = kinds & _IN_A_BOOK and _placed_apart(first, second)
        return authors is not False and not chapters and not chapter_and_book
    if titles and not likeness.title_keys(first):
        return authors is not False and not _placed_apart(first, second)
    return titles


def _one_under_title(first: Paper, second: Paper) -> bool:
    shared = likeness.title_keys(first) & likeness.title_keys(second)
    if not shared or (first.year and second.year and first.year != second.year):
        return False
    is_telling = shared & _telling_titles(first)
    if (not is_telling or first.venue == second.venue) and _placed_apart(first, second):
        return False
    if first.authors and second.authors:
        if not likeness.same_person(first.authors[0], second.authors[0]):
            return False
        if first.year and second.year:
            return True
    # Without a year or an author, something else must vouch for the title.
    key = first.citation.get("key")
    return bool(
        likeness.abstracts_agree(first, second)
        or (first.url and first.url == second.url)
        or (key and key == second.citation.get("key"))
    )


def _document_fits(document: Paper, entry: Paper, work: Work) -> bool:
    """A document's title is a guess, so it overrules a DOI only where that may be a book's."""
    if likeness.titles_agree(document, entry):
        return True
    opening = "".join(likeness.words_of(" ".join(text.content[:2000] for text in document.texts)))
    if any(key in opening for key in likeness.title_keys(entry)):
        return True
    is_taken = len(work.parts) > 1 and any(
        t.body for t in work.paper.texts if t.lang == document.lang
    )
    return not is_taken and entry.citation.get("type") not in _BOOKS | {"inbook", "incollection"}


def _placed_apart(first: Paper, second: Paper) -> bool:
    """Whether they stand in different volumes or issues, or start on different pages."""
    return any(
        _differ(
            *("".join(likeness.words_of(p.citation.get(name, ""))[:1]) for p in (first, second))
        )
        for name in ("volume", "number", "pages")
    )


def _differ(first: str, second: str) -> bool:
    return bool(first and second) and first.lower() != second.lower()


def _telling_titles(paper: Paper) -> set[str]:
    return {
        likeness.title_key(text.title)
        for text in paper.texts
        if len(text.title.split()) >= _TELLING_TITLE_WORDS or len(text.title.encode()) > 30
    } - {""}


def _steps(path: str) -> list[str]:
    """Spelled alike on every system: macOS stores й as two characters."""
    steps = normalize("NFC", path).casefold().replace("\\", "/").split("/")
    return [step for step in steps if step.strip(".")]


def _path_ends(part: Part) -> Iterator[str]:
    """Files move between machines, so an entry names one by the shortest telling end of its path.

    A document answers to that end, and to any shorter one that an entry may have as a whole path.
    """
    for steps in map(_steps, part.files):
        for start in reversed(range(len(steps))):
            end = "/".join(steps[start:])
            is_enough = start == 0 or len(end) >= _TELLING_PATH_LENGTH or _YEAR.search(end)
            if is_enough or part.kind is Kind.DOCUMENT:
                yield end
            if is_enough:
                break


def _shared_path_length(document: Part, entry: Part) -> int:
    return max(
        len(list(takewhile(bool, map(str.__eq__, _steps(one)[::-1], _steps(other)[::-1]))))
        for one in document.files
        for other in entry.files
    )
