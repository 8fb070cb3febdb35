"""The shapes of the JSON API's answers."""

from typing import Literal, Self

from pydantic import BaseModel, Field

from paperkin import papers
from paperkin.store.browsing import PhraseKind
from paperkin.web.display import web_link


class Text(BaseModel):
    title: str
    abstract: str
    keywords: tuple[str, ...]


class Paper(BaseModel):
    id: str
    lang: str = Field(description="The main language.")
    title: str
    texts: dict[str, Text] = Field(description="By language. Full texts are not served.")
    authors: tuple[str, ...]
    affiliations: tuple[str, ...]
    venue: str | None
    year: int | None
    doi: str | None
    url: str | None

    @classmethod
    def of(cls, paper: papers.Paper) -> Self:
        return cls(
            id=paper.id,
            lang=paper.lang,
            title=paper.title,
            texts={t.lang: Text.model_validate(t, from_attributes=True) for t in paper.texts},
            authors=paper.authors,
            affiliations=paper.affiliations,
            venue=paper.venue or None,
            year=paper.year,
            doi=paper.doi or None,
            url=web_link(paper.url) or None,
        )


class Papers(BaseModel):
    total: int
    papers: list[Paper]


class Hits(BaseModel):
    hits: list[papers.Hit]


class Suggestion(BaseModel):
    text: str
    kind: PhraseKind


class Suggestions(BaseModel):
    suggestions: list[Suggestion]


class Overview(BaseModel):
    """Counts of papers."""

    papers: int
    languages: dict[str, int]
    years: dict[int, int]
    venues: dict[str, int]
    topics: dict[str, int]


class Health(BaseModel):
    status: Literal["ok"] = "ok"
    papers: int


class Error(BaseModel):
    error: str
