"""A paper with its similar papers, and the basket."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import Field

from paperkin import NotFoundError, Options
from paperkin.formats import write_papers
from paperkin.papers import Hit, Paper
from paperkin.web import limits
from paperkin.web.context import Site, site_of
from paperkin.web.parameters import Name, Names, Narrowing
from paperkin.web.quick_route import QuickRoute
from paperkin.web.views import Visit, render

PAGE_SIZE = 10

router = APIRouter(include_in_schema=False, route_class=QuickRoute)


class Paged(Narrowing):
    page: int = Field(1, ge=1, le=10**6)

    @property
    def start(self) -> int:
        return (self.page - 1) * PAGE_SIZE

    @property
    def options(self) -> Options:
        # One more than is shown tells whether there is a next page.
        offset = min(self.start, self.depth or self.start)
        return Options(top=PAGE_SIZE + 1, offset=offset, lang=self.lang, where=self.where)

    @property
    def depth(self) -> int | None:
        """How many results can be paged through."""
        return limits.DEPTH


class PaperForm(Paged):
    id: Name


@dataclass(frozen=True, slots=True)
class Results:
    """One page of papers. A list by date has no hits, and similar papers have no total."""

    rows: list[tuple[Paper, Hit]] | list[tuple[Paper, None]]
    more: bool
    total: int | None = None


@router.api_route("/paper", methods=["GET", "HEAD"])
def paper(request: Request, asked: Annotated[PaperForm, Query()]) -> Response:
    site = site_of(request)
    shown = site.paper(asked.id)
    results = page_of(site, site.library.similar(shown.id, **asked.options), asked)
    by_name = {topic.name: topic for topic in site.collection.counts().topics}
    topics = [by_name[name] for name in site.collection.topics_of(shown.id) if name in by_name]
    filed = {"topics": topics, "labels": site.collection.labels_of(shown.id)}
    return render(request, "paper.html", 200, form=asked, results=results, paper=shown, **filed)


@router.get("/basket")
def basket(request: Request, asked: Annotated[Paged, Query()]) -> Response:
    site, visit = site_of(request), Visit(request)
    # A saved address outlives some of its papers: the rest still make a basket.
    like, liked = site.saved(visit.like)
    unlike, unliked = site.saved(visit.unlike)
    if (like, unlike) != (visit.like, visit.unlike):
        unlike = [paper_id for paper_id in unlike if paper_id not in like]
        return RedirectResponse(visit.here(like=like, unlike=unlike), 302)
    hits = site.library.similar(list(liked), unlike=list(unliked), **asked.options) if liked else []
    results = page_of(site, hits, asked)
    return render(request, "basket.html", form=asked, results=results, liked=liked, unliked=unliked)


@router.get("/papers.bib")
def bibtex(request: Request, id: Annotated[Names, Query()]) -> Response:
    asked, papers = site_of(request).saved(id)
    if not papers:
        raise NotFoundError(f"No paper has the id {id[0]!r}.")
    gone = len(asked) - len(papers)
    remark = f"% Papers left out because the site no longer has them: {gone}\n\n" if gone else ""
    return Response(
        remark + "".join(write_papers(papers.values(), "bibtex")),
        media_type="application/x-bibtex; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="papers.bib"'},
    )


def page_of(site: Site, hits: list[Hit], asked: Paged) -> Results:
    if asked.depth:
        hits = hits[: max(asked.depth - asked.start, 0)]
    return Results(site.with_papers(hits[:PAGE_SIZE]), len(hits) > PAGE_SIZE)
