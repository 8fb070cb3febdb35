"""The JSON API's people."""

from fastapi import APIRouter, Request
from pydantic import BaseModel

from paperkin import Person
from paperkin.web.context import site_of
from paperkin.web.parameters import Limit, Name
from paperkin.web.quick_route import QuickRoute

router = APIRouter(prefix="/api/v1", tags=["Paperkin"], route_class=QuickRoute)


class People(BaseModel):
    total: int
    people: list[Person]


class Coauthor(BaseModel):
    name: str
    papers: int


class Peer(BaseModel):
    name: str
    score: float


class ServedProfile(BaseModel):
    name: str
    spellings: tuple[str, ...]
    paper_count: int
    affiliations: tuple[str, ...]
    subjects: tuple[str, ...]
    coauthors: list[Coauthor]
    peers: list[Peer]


@router.get("/people")
def people(request: Request, name: Name, limit: Limit = 10) -> People:
    """The authors whom a name can mean, in either script, the most published first."""
    found = site_of(request).library.people(name)
    return People(total=len(found), people=found[:limit])


@router.get("/person")
def person(request: Request, name: Name) -> ServedProfile:
    """One author's subjects and co-authors, and the people who work on the same things."""
    return ServedProfile.model_validate(site_of(request).library.profile(name).as_dict())
