"""Whether a record is of a paper that the library already has. In doubt it is not."""

from collections.abc import Container
from enum import IntEnum
from typing import NamedTuple

from paperkin.intake import likeness
from paperkin.intake.match_keys import path_ends, shared_path_length
from paperkin.papers import Paper
from paperkin.store.records import LinkedPaper, RecordKind, StoredRecord

_IN_A_BOOK = frozenset(("inbook", "incollection", "inproceedings"))
_BOOKS = frozenset(("book", "collection", "proceedings"))
_TELLING_TITLE_WORDS = 4
# Shares of common words.
_SAME_DOCUMENT = 0.5
_COPY = 0.8


class MatchedBy(IntEnum):
    NONE = 0
    TITLE = 1
    DOI = 2
    FILE = 3
    NAME = 4


class MatchStrength(NamedTuple):
    """Of two matches the greater is the surer."""

    evidence: MatchedBy
    support: int = 0
    """How much else agrees."""


_NO_MATCH = MatchStrength(MatchedBy.NONE)


def best_matches(
    record: StoredRecord, candidates: list[LinkedPaper], same_import: Container[int]
) -> list[LinkedPaper]:
    """Those of the papers that the record is of, the likeliest first."""
    doi = record.paper.doi.lower()
    is_doi_shared = sum(linked.paper.doi.lower() == doi for linked in candidates) > 1
    doubtful = (_NO_MATCH, MatchStrength(MatchedBy.DOI)) if is_doi_shared else (_NO_MATCH,)
    found = ((match(record, linked, same_import), linked) for linked in candidates)
    ranked = sorted(found, key=lambda pair: pair[0], reverse=True)
    return [linked for strength, linked in ranked if strength not in doubtful]


def match(
    record: StoredRecord, linked: LinkedPaper, same_import: Container[int] = ()
) -> MatchStrength:
    """Among the records of one import, given by their digests, a shared key is a slip."""
    if record.kind is RecordKind.USER_ID and linked.has(RecordKind.USER_ID):
        return _NO_MATCH
    # Two entries are not one paper because both name the same file.
    entries = () if record.kind is RecordKind.DOCUMENT else linked.entries + linked.as_edited
    others = entries or linked.records + linked.as_edited
    earlier = (o for o in others if o.kind is not RecordKind.ENTRY or o.digest not in same_import)
    if any(is_version(record, other) for other in earlier):
        return MatchStrength(MatchedBy.NAME)
    if entries and _contradicts(record.paper, [entry.paper for entry in entries]):
        return _NO_MATCH
    return max(_match_records(record, other, linked) for other in others)


def _contradicts(paper: Paper, entries: list[Paper]) -> bool:
    dois = {entry.doi.lower() for entry in entries} - {""}
    titles = {likeness.titles_agree(paper, entry) for entry in entries} - {None}
    return titles == {False} or bool(paper.doi and dois and paper.doi.lower() not in dois)


def is_version(record: StoredRecord, other: StoredRecord) -> bool:
    """Whether they are one record at two times. A key or a path may have gone to another paper."""
    if not record.name or (record.kind, record.name) != (other.kind, other.name):
        return False
    if record.kind is RecordKind.USER_ID or (
        record.kind is RecordKind.HARVESTED and _names_repository(record.name)
    ):
        return True
    new, old = record.paper, other.paper
    if record.kind is RecordKind.DOCUMENT:
        return likeness.shared_wording(new, old) > _SAME_DOCUMENT
    is_elsewhere = new.year != old.year or _placed_apart(new, old)
    if record.source != other.source or (is_elsewhere and not likeness.title_keys(new)):
        return False
    return resembles(new, old) and (
        likeness.authors_agree(new, old) is not False or likeness.abstracts_agree(new, old)
    )


def _names_repository(origin: str) -> bool:
    """A saved record may not say where it is from, and journals can share identifiers."""
    return " " in origin


def resembles(first: Paper, second: Paper) -> bool:
    """Whether one could be the other corrected, given that they go by one name."""
    if first.texts == second.texts or likeness.titles_agree(first, second):
        return True
    # Chapters may share their book's DOI or abstract, but seldom all their authors as well.
    same_doi = likeness.same_doi(first, second) and bool(first.authors)
    return first.authors == second.authors and (same_doi or likeness.abstracts_agree(first, second))


def _match_records(record: StoredRecord, other: StoredRecord, linked: LinkedPaper) -> MatchStrength:
    first, second = record.paper, other.paper
    if record.kind is other.kind is RecordKind.DOCUMENT:
        return MatchStrength(MatchedBy.TITLE) if _one_document(first, second) else _NO_MATCH
    if record.kind is RecordKind.DOCUMENT:
        return _match_document(record, other, linked)
    if other.kind is RecordKind.DOCUMENT:
        return _match_document(other, record, linked)
    if not likeness.same_doi(first, second):
        return MatchStrength(MatchedBy.TITLE) if _one_under_title(first, second) else _NO_MATCH
    return (
        MatchStrength(MatchedBy.DOI, _support(first, second))
        if _one_under_doi(first, second)
        else _NO_MATCH
    )


def _match_document(
    document: StoredRecord, entry: StoredRecord, linked: LinkedPaper
) -> MatchStrength:
    if set(path_ends(document)) & set(path_ends(entry)):
        return MatchStrength(MatchedBy.FILE, shared_path_length(document, entry))
    guessed, stated = document.paper, entry.paper
    if likeness.same_doi(guessed, stated) and _document_fits(guessed, stated, linked):
        return MatchStrength(MatchedBy.DOI, _support(guessed, stated))
    shared = likeness.title_keys(guessed) & likeness.title_keys(stated)
    if shared & _telling_titles(stated) or (shared and likeness.authors_agree(guessed, stated)):
        return MatchStrength(
            MatchedBy.TITLE, _support(guessed, stated) + (guessed.year == stated.year)
        )
    return _NO_MATCH


def _support(first: Paper, second: Paper) -> int:
    titles, authors = likeness.titles_agree(first, second), likeness.authors_agree(first, second)
    return 2 * bool(titles) + bool(authors)


def _one_document(first: Paper, second: Paper) -> bool:
    titles, wording = likeness.titles_agree(first, second), likeness.shared_wording(first, second)
    if likeness.same_doi(first, second):
        return titles is None or wording > _SAME_DOCUMENT
    return bool(titles) and wording > _COPY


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
    has_abstracts = likeness.abstract_keys(first) and likeness.abstract_keys(second)
    if not is_telling and has_abstracts and likeness.shared_wording(first, second) < _SAME_DOCUMENT:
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


def _document_fits(document: Paper, entry: Paper, linked: LinkedPaper) -> bool:
    """A document's title is a guess, so it overrules a DOI only where that may be a book's."""
    if likeness.titles_agree(document, entry):
        return True
    opening = "".join(likeness.words_of(" ".join(text.content[:2000] for text in document.texts)))
    if any(key in opening for key in likeness.title_keys(entry)):
        return True
    is_taken = len(linked.records) > 1 and any(
        t.body for t in linked.paper.texts if t.lang == document.lang
    )
    return not is_taken and entry.citation.get("type") not in _BOOKS | {"inbook", "incollection"}


def _placed_apart(first: Paper, second: Paper) -> bool:
    """Whether they stand in different volumes or issues, or start on different pages."""
    ours, theirs = (
        [
            likeness.words_of(paper.citation.get(name, ""))[:1]
            for name in ("volume", "number", "pages")
        ]
        for paper in (first, second)
    )
    return any(one and other and one != other for one, other in zip(ours, theirs, strict=True))


def _telling_titles(paper: Paper) -> set[str]:
    return {
        likeness.title_key(text.title)
        for text in paper.texts
        if len(text.title.split()) >= _TELLING_TITLE_WORDS or len(text.title.encode()) > 30
    } - {""}
