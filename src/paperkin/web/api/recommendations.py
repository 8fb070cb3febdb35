"""Semantic Scholar's recommendation routes, so that its clients work unchanged."""

from collections.abc import Sequence
from typing import Any

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from paperkin.errors import UsageError
from paperkin.formats import write_papers
from paperkin.papers import Paper
from paperkin.web.context import Site, site_of
from paperkin.web.display import reading, source_link
from paperkin.web.parameters import Limit, Name, Names, Words

router = APIRouter(prefix="/recommendations/v1/papers", tags=["Semantic Scholar"])

_LACKING = """
    citationCount citations corpusId embedding fieldsOfStudy influentialCitationCount isOpenAccess
    openAccessPdf publicationDate publicationTypes publicationVenue referenceCount references
    s2FieldsOfStudy tldr""".split()
_FIELDS = {
    "paperId": lambda paper: paper.id,
    "title": lambda paper: paper.title or None,
    "abstract": lambda paper: reading(paper, paper.lang)[1].abstract or None,
    "authors": lambda paper: [{"authorId": None, "name": name} for name in paper.authors],
    "venue": lambda paper: paper.venue or None,
    "journal": lambda paper: _journal(paper) if paper.venue else None,
    "year": lambda paper: paper.year,
    "url": lambda paper: source_link(paper) or None,
    "externalIds": lambda paper: {"DOI": paper.doi} if paper.doi else {},
    "citationStyles": lambda paper: {"bibtex": "".join(write_papers([paper], "bibtex"))},
} | dict.fromkeys(_LACKING, lambda paper: None)


class Examples(BaseModel):
    positive: Names | None = Field(None, alias="positivePaperIds")
    negative: Names | None = Field(None, alias="negativePaperIds")


class Recommendations(BaseModel):
    papers: list[dict[str, Any]] = Field(serialization_alias="recommendedPapers")


@router.get("/forpaper/{id:path}")
def for_paper(
    request: Request, id: Name, fields: Words = "", limit: Limit = 100
) -> Recommendations:
    """Papers like one paper, named by its id or as `DOI:…`. `from` is accepted and ignored."""
    return _recommend(site_of(request), [id], [], fields, limit)


@router.post("/")
@router.post("", include_in_schema=False)
def for_papers(
    request: Request, examples: Examples, fields: Words = "", limit: Limit = 100
) -> Recommendations:
    """Papers like the positive examples and unlike the negative ones."""
    like, unlike = examples.positive or [], examples.negative or []
    return _recommend(site_of(request), like, unlike, fields, limit)


def _recommend(
    site: Site, like: Sequence[str], unlike: Sequence[str], fields: str, limit: int
) -> Recommendations:
    # A subfield such as `authors.name` brings its whole field.
    asked = [field.strip().partition(".")[0] for field in fields.split(",") if field.strip()]
    if unknown := [field for field in asked if field not in _FIELDS]:
        raise UsageError(f"Unrecognized or unsupported fields: [{', '.join(unknown)}]")
    names = dict.fromkeys(["paperId", *(asked or ["title"])])
    hits = site.library.similar(site.ids(like), unlike=site.ids(unlike), top=limit, passages=False)
    return Recommendations(
        papers=[
            {name: _FIELDS[name](paper) for name in names} for paper, _ in site.with_papers(hits)
        ]
    )


def _journal(paper: Paper) -> dict[str, str | None]:
    return {"name": paper.venue} | {key: paper.citation.get(key) for key in ("volume", "pages")}
