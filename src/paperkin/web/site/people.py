"""A person's page: their papers, subjects and co-authors, and who works on the same things."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from paperkin import Filter, NotFoundError
from paperkin.web.context import site_of
from paperkin.web.parameters import Name
from paperkin.web.quick_route import QuickRoute
from paperkin.web.site.pages import PAGE_SIZE, Paged, Results
from paperkin.web.views import render

_NAMESAKES_SHOWN = 50

router = APIRouter(include_in_schema=False, route_class=QuickRoute)


class PersonForm(Paged):
    name: Name = Field(min_length=1)


@router.api_route("/person", methods=["GET", "HEAD"])
def person(request: Request, asked: Annotated[PersonForm, Query()]) -> Response:
    """A name that can mean several people gives a list of them."""
    site = site_of(request)
    found = site.library.people(f'"{asked.name}"')
    if not found:
        raise NotFoundError(f"No author is called {asked.name!r}.")
    if len(found) > 1:
        listed = {"people": found[:_NAMESAKES_SHOWN], "total": len(found)}
        return render(request, "namesakes.html", 200, form=asked, **listed)
    profile = site.library.profile(found[0].name)
    exactly = f'"{profile.person.name}"'
    total, papers = site.collection.browse(Filter(author=exactly), "any", asked.start, PAGE_SIZE)
    results = Results([(paper, None) for paper in papers], total > asked.start + PAGE_SIZE, total)
    namesakes = site.library.people(profile.person.name)
    return render(
        request,
        "person.html",
        form=asked,
        profile=profile,
        results=results,
        exactly=exactly,
        namesakes=[each for each in namesakes if each != profile.person][:_NAMESAKES_SHOWN],
    )
