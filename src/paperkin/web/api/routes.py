"""The JSON API."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from pydantic import Field

from paperkin import Options
from paperkin.web import limits
from paperkin.web.api import answers
from paperkin.web.context import site_of
from paperkin.web.parameters import Limit, Name, Names, Narrowing, Order, Within, Words
from paperkin.web.quick_route import QuickRoute

router = APIRouter(prefix="/api/v1", tags=["Paperkin"], route_class=QuickRoute)


class Ranking(Narrowing):
    limit: Limit = 10
    offset: int = Field(0, ge=0, le=limits.DEPTH, description="How many hits to pass over.")
    min_score: float | None = None
    query_lang: Name = Field("", description="The query's language, if it should not be detected.")

    @property
    def options(self) -> Options:
        return Options(
            top=self.limit,
            offset=self.offset,
            lang=self.lang,
            where=self.where,
            min_score=self.min_score,
            query_lang=self.query_lang,
        )


class Search(Ranking):
    q: Words = Field(description="A few words, an author's surname or a whole abstract.")
    sort: Order = "relevance"
    correct: bool = Field(True, description="Mend slips and a wrong keyboard layout.")
    facets: bool = Field(False, description="Also count the matches.")


class Similar(Ranking):
    like: Names = Field(description="Papers' ids, each ours, `DOI:…` or `URL:…`.")
    unlike: Names = Field([])


class PagedNarrowing(Narrowing):
    limit: Limit = 10
    offset: int = Field(0, ge=0)


@router.get("/search")
def search(request: Request, asked: Annotated[Search, Query()]) -> answers.Found:
    """The papers that best match a text, in every language. The text may have operators."""
    library, options = site_of(request).library, asked.options
    hits = library.search(asked.q, sort=asked.sort, correct=asked.correct, **options)
    if (
        not asked.offset
        and asked.sort == "relevance"
        and asked.min_score is None
        and not asked.narrowed
    ):
        site_of(request).count_search(asked.q, hits)
    facets = library.facets(asked.q, correct=asked.correct, **options) if asked.facets else None
    return answers.Found(hits=hits, notes=hits.notes, facets=facets)


@router.get("/similar")
def similar(request: Request, asked: Annotated[Similar, Query()]) -> answers.Hits:
    """The papers most like those of `like`, and least like those of `unlike`."""
    site = site_of(request)
    hits = site.library.similar(
        site.ids(asked.like), unlike=site.ids(asked.unlike), **asked.options
    )
    return answers.Hits(hits=hits)


@router.post("/search")
def search_by_post(request: Request, asked: Search) -> answers.Found:
    """The same search, for a text too long for an address."""
    return search(request, asked)


@router.get("/passages")
def passages(request: Request, asked: Annotated[Within, Query()]) -> answers.Hits:
    """One paper's best passages. They are of its abstracts, unless the site serves full texts."""
    site = site_of(request)
    hits = site.library.search_in(site.paper(asked.id).id, asked.q, top=asked.limit)
    return answers.Hits(hits=hits)


@router.get("/papers")
def papers(request: Request, asked: Annotated[PagedNarrowing, Query()]) -> answers.Papers:
    """The papers that pass the filters, newest first."""
    total, found = site_of(request).collection.browse(
        asked.where, asked.lang, asked.offset, asked.limit
    )
    return answers.Papers(total=total, papers=[answers.ServedPaper.of(paper) for paper in found])


@router.get("/papers/{id:path}")
def paper(request: Request, id: Name) -> answers.ServedPaper:
    """One paper by its id, `DOI:…` or `URL:…`."""
    return answers.ServedPaper.of(site_of(request).paper(id))


@router.get("/suggest")
def suggest(request: Request, q: Name, limit: Limit = 8) -> answers.Suggestions:
    """Keywords, authors and titles that complete what was typed."""
    found = site_of(request).collection.suggest(q, limit)
    return answers.Suggestions(suggestions=[answers.ServedSuggestion(**s._asdict()) for s in found])


@router.get("/overview")
def overview(request: Request) -> answers.Overview:
    """How many papers there are, by language, year, venue, topic, tag and collection."""
    counts = site_of(request).collection.counts()
    return answers.Overview(
        papers=counts.papers,
        languages=dict(counts.main_languages),
        text_languages=dict(counts.languages),
        years={year: sum(each.values()) for year, each in counts.years.items()},
        venues={venue: sum(each.values()) for venue, each in counts.venues.items()},
        topics={topic.name: size for topic, size in counts.topics.items()},
        tags=dict(counts.tags),
        collections=dict(counts.collections),
    )
