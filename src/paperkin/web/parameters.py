"""The bounded parameters that pages and the API share."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field

from paperkin.papers import Filter
from paperkin.web import limits

Name = Annotated[str, Field(max_length=limits.FIELD_CHARACTERS)]
Names = Annotated[list[Name], Field(max_length=limits.EXAMPLES)]
Words = Annotated[str, Field(max_length=limits.QUERY_CHARACTERS)]
Limit = Annotated[int, Field(ge=1, le=limits.RESULTS)]
Order = Literal["relevance", "newest", "oldest"]
# A form sends its empty fields too.
Lang = Annotated[Name, AfterValidator(lambda lang: lang.lower() or "any")]
Year = Annotated[
    Annotated[int, Field(ge=0, le=9999)] | None, BeforeValidator(lambda year: year or None)
]


class Narrowing(BaseModel):
    lang: Lang = Field("any", description="`any`, `same`, `other`, or a code such as `ru`.")
    year_from: Year = None
    year_to: Year = None
    venue: Name = Field("", description="A part of the venue's name, or all of it in quotes.")
    author: Name = Field("", description="A name in either script, with any initials.")
    affiliation: Name = Field("", description="A part of an affiliation.")
    title: Name = Field("", description="A part of the title, or a pattern with `*` and `?`.")
    topic: Name = Field("", description="The exact name of a topic.")
    tag: Name = Field("", description="The whole of a Zotero tag.")
    collection: Name = Field("", description="A Zotero collection's name, or its path: `A/B`.")

    @property
    def narrowed(self) -> bool:
        return self.lang != "any" or self.where != Filter()

    @property
    def where(self) -> Filter:
        return Filter(
            year_from=self.year_from,
            year_to=self.year_to,
            venue=self.venue.strip(),
            author=self.author.strip(),
            affiliation=self.affiliation.strip(),
            title=self.title.strip(),
            topic=self.topic,
            tag=self.tag.strip(),
            collection=self.collection.strip(),
        )


class Within(BaseModel):
    id: Name = Field(description="The paper's id, `DOI:…` or `URL:…`.")
    q: Words = Field("", description="A few words or a question, in any language.")
    limit: int = Field(10, ge=1, le=limits.PASSAGES)
