"""Search, a paper with its similar papers, and the basket."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from paperkin.engines.finder import Options
from paperkin.papers import Filter, Hit, Paper
from paperkin.web import limits
from paperkin.web.parameters import Name, Names, Narrowing, Words
from paperkin.web.site import Site, site_of
from paperkin.web.views import Visit, render
from paperkin.writers.bibtex import write_bibtex

PAGE_SIZE = 10

router = APIRouter(include_in_schema=False)


class Paged(Narrowing):
    page: int = Field(1, ge=1, le=10**6)

    @property
    def start(self) -> int:
        return (self.page - 1) * PAGE_SIZE

    @property
    def options(self) -> Options:
        # One more than is shown tells whether there is a next page.
        top = min(self.start + PAGE_SIZE + 1, limits.RESULTS)
        return Options(top=top, lang=self.lang, where=self.where)

    @property
    def narrowed(self) -> bool:
        return self.lang != "any" or self.where != Filter()


class SearchForm(Paged):
    q: Words = ""


class PaperForm(Paged):
    id: Name


@dataclass(frozen=True, slots=True)
class Results:
    """One page of papers. A list by date has a total and no hits; a ranking has the reverse."""

    rows: list[tuple[Paper, Hit]] | list[tuple[Paper, None]]
    more: bool
    total: int | None = None


@router.api_route("/", methods=["GET", "HEAD"])
def search(request: Request, form: Annotated[SearchForm, Query()]) -> Response:
    site = site_of(request)
    if not form.q.strip():
        total, papers = site.collection.browse(form.where, form.listed_lang, form.start, PAGE_SIZE)
        results = Results([(p, None) for p in papers], total > form.start + PAGE_SIZE, total)
    else:
        wordy = any(map(str.isalnum, form.q))
        results = _page(site, site.finder.search(form.q, **form.options) if wordy else [], form)
    counts = site.collection.counts()
    return render(request, "search.html", form=form, results=results, counts=counts)


@router.api_route("/paper", methods=["GET", "HEAD"])
def paper(request: Request, form: Annotated[PaperForm, Query()]) -> Response:
    site = site_of(request)
    shown = site.paper(form.id)
    results = _page(site, site.finder.similar(shown.id, **form.options), form)
    by_name = {topic.name: topic for topic in site.collection.counts().topics}
    topics = [by_name[name] for name in site.collection.topics_of(shown.id) if name in by_name]
    return render(request, "paper.html", form=form, results=results, paper=shown, topics=topics)


@router.get("/basket")
def basket(request: Request, form: Annotated[Paged, Query()]) -> Response:
    site, visit = site_of(request), Visit(request)
    # A saved address outlives some of its papers: the rest still make a basket.
    liked, unliked = site.collection.papers(visit.like), site.collection.papers(visit.unlike)
    hits = site.finder.similar(list(liked), unlike=list(unliked), **form.options) if liked else []
    results = _page(site, hits, form)
    return render(request, "basket.html", form=form, results=results, liked=liked, unliked=unliked)


@router.get("/papers.bib")
def bibtex(request: Request, id: Annotated[Names, Query()]) -> Response:
    papers = site_of(request).collection.papers(id).values()
    return Response(
        "".join(write_bibtex(papers)),
        media_type="application/x-bibtex; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="papers.bib"'},
    )


def _page(site: Site, hits: list[Hit], form: Paged) -> Results:
    end = form.start + PAGE_SIZE
    return Results(site.with_papers(hits[form.start : end]), len(hits) > end)
