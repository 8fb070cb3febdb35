"""The shapes of the JSON API's answers."""

from typing import Literal, Self

from pydantic import BaseModel, Field

from paperkin import Facets, Hit, Paper, SearchNote
from paperkin.web.display import web_link


class ServedText(BaseModel):
    title: str
    abstract: str
    keywords: tuple[str, ...]


class ServedPaper(BaseModel):
    id: str
    lang: str = Field(description="The main language.")
    title: str
    texts: dict[str, ServedText] = Field(description="By language. Full texts are not served.")
    authors: tuple[str, ...]
    affiliations: tuple[str, ...]
    venue: str | None
    year: int | None
    doi: str | None
    url: str | None

    @classmethod
    def of(cls, paper: Paper) -> Self:
        return cls(
            id=paper.id,
            lang=paper.lang,
            title=paper.title,
            texts={t.lang: ServedText.model_validate(t, from_attributes=True) for t in paper.texts},
            authors=paper.authors,
            affiliations=paper.affiliations,
            venue=paper.venue or None,
            year=paper.year,
            doi=paper.doi or None,
            url=web_link(paper.url) or None,
        )


class Papers(BaseModel):
    total: int
    papers: list[ServedPaper]


class Hits(BaseModel):
    hits: list[Hit]


class Found(Hits):
    notes: tuple[SearchNote, ...]
    facets: Facets | None = Field(description="Null unless they were asked for.")


class ServedSuggestion(BaseModel):
    text: str
    kind: Literal["keyword", "author", "title"]


class Suggestions(BaseModel):
    suggestions: list[ServedSuggestion]


class Overview(BaseModel):
    """Counts of papers."""

    papers: int
    languages: dict[str, int] = Field(description="By main language.")
    text_languages: dict[str, int] = Field(description="By any text's, as `lang` filters.")
    years: dict[int, int]
    venues: dict[str, int]
    topics: dict[str, int]
    tags: dict[str, int]
    collections: dict[str, int]


class Health(BaseModel):
    status: Literal["ok"] = "ok"
    papers: int


class Error(BaseModel):
    error: str
