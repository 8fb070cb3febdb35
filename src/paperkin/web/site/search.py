"""The search page, and its results as a file."""

from dataclasses import replace
from typing import Annotated, Any, Literal, NamedTuple

from fastapi import APIRouter, Query, Request, Response

from paperkin import Facets, Filter, NotFoundError, OperatorError, Options, SearchResults
from paperkin.formats import write_hits
from paperkin.web import limits
from paperkin.web.context import Site, site_of
from paperkin.web.parameters import Order, Words
from paperkin.web.quick_route import QuickRoute
from paperkin.web.site.pages import PAGE_SIZE, Paged, Results, page_of
from paperkin.web.views import render

_DOWNLOADS = {
    "bibtex": ("bib", "application/x-bibtex"),
    "ris": ("ris", "application/x-research-info-systems"),
    "csv": ("csv", "text/csv"),
}
_NO_MATCHES = Facets(0, {}, {}, {})

router = APIRouter(include_in_schema=False, route_class=QuickRoute)


class SearchForm(Paged):
    q: Words = ""
    sort: Order = "relevance"
    correct: bool = True

    @property
    def depth(self) -> int | None:
        return limits.DEPTH if self.q.strip() else None

    @property
    def year(self) -> int | None:
        """The one year that the list is narrowed to."""
        return self.year_from if self.year_from == self.year_to else None

    @property
    def whole_venue(self) -> str:
        return self.venue[1:-1] if self.venue[:1] == self.venue[1:][-1:] == '"' else ""

    @property
    def shows_filters(self) -> bool:
        """What a heading or a count already names needs no form, which would fill a phone."""
        named = Filter(
            year_from=self.year,
            year_to=self.year,
            venue=self.venue if self.whole_venue else "",
            topic="" if self.q else self.topic,
        )
        return self.where != named

    @property
    def is_fresh(self) -> bool:
        """Whether it is a search of its own, and not a further look at one."""
        return (self.page, self.sort, self.correct) == (1, "relevance", True) and not self.narrowed

    def find(self, site: Site, options: Options) -> SearchResults:
        if self._has_only_signs:
            return SearchResults()
        return site.library.search(self.q, sort=self.sort, correct=self.correct, **options)

    def count(self, site: Site) -> Facets:
        if self._has_only_signs:
            return _NO_MATCHES
        return site.library.facets(self.q, correct=self.correct, lang=self.lang, where=self.where)

    @property
    def _has_only_signs(self) -> bool:
        return bool(self.q.strip()) and not any(map(str.isalnum, self.q))


class DownloadForm(SearchForm):
    format: Literal["bibtex", "ris", "csv"]


class SearchPage(NamedTuple):
    """What the site and the desk both show for a `SearchForm`."""

    results: Results
    facets: Facets | None = None
    hits: SearchResults | None = None
    """None unless a search was made."""
    refusal: str = ""

    @property
    def status(self) -> int:
        return 400 if self.refusal else 200

    @property
    def shown(self) -> dict[str, Any]:
        notes = () if self.hits is None else self.hits.notes
        return {
            "results": self.results,
            "facets": self.facets,
            "notes": notes,
            "refusal": self.refusal,
        }


def search_page(site: Site, asked: SearchForm) -> SearchPage:
    if not asked.q.strip() and not asked.narrowed:
        total, papers = site.collection.browse(start=asked.start, count=PAGE_SIZE)
        more = total > asked.start + PAGE_SIZE
        return SearchPage(Results([(paper, None) for paper in papers], more, total))
    try:
        hits, facets = asked.find(site, asked.options), asked.count(site)
    except OperatorError as error:
        return SearchPage(Results([], False, 0), _NO_MATCHES, refusal=str(error))
    return SearchPage(replace(page_of(site, hits, asked), total=facets.total), facets, hits)


@router.api_route("/", methods=["GET", "HEAD"])
def search(request: Request, asked: Annotated[SearchForm, Query()]) -> Response:
    site = site_of(request)
    page = search_page(site, asked)
    is_reload = request.headers.get("cache-control") in ("max-age=0", "no-cache")
    if request.method == "GET" and asked.is_fresh and not is_reload and page.hits is not None:
        site.count_search(asked.q, page.hits)
    counts = site.collection.counts()
    return render(request, "search.html", page.status, form=asked, counts=counts, **page.shown)


@router.get("/results")
def download(request: Request, asked: Annotated[DownloadForm, Query()]) -> Response:
    site = site_of(request)
    options = Options(top=limits.RESULTS, lang=asked.lang, where=asked.where, passages=False)
    hits = asked.find(site, options)
    papers = site.collection.papers([hit.id for hit in hits])
    shown = [hit for hit in hits if hit.id in papers]
    if not shown:
        raise NotFoundError("This search finds no papers.")
    ending, media_type = _DOWNLOADS[asked.format]
    return Response(
        "".join(write_hits([(asked.q, shown)], asked.format, papers.__getitem__)),
        media_type=f"{media_type}; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="results.{ending}"'},
    )
