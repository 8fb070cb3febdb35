"""What every route works with."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from fastapi import Request

from paperkin import (
    Cluster,
    Collection,
    Hit,
    Library,
    NotFoundError,
    Paper,
    SearchLog,
    SearchResults,
    UnavailableError,
)
from paperkin.web.branding import Branding

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Site:
    library: Library | Cluster
    collection: Collection
    title: str
    full_text: bool = False
    branding: Branding = field(default_factory=Branding)
    search_log: SearchLog | None = None

    def paper(self, name: str) -> Paper:
        """The shown paper of that id, former id, `DOI:…` or `URL:…`."""
        if found := self.collection.papers([name]):
            return found[name]
        paper_id = self.collection.locate(name)
        with suppress(NotFoundError):
            paper_id = paper_id or self.library.get(name).id
        if paper_id and (found := self.collection.papers([paper_id])):
            return found[paper_id]
        raise NotFoundError(f"No paper has the id {name!r}.")

    def ids(self, names: Sequence[str]) -> list[str]:
        return [self.paper(name).id for name in names]

    def saved(self, ids: Sequence[str]) -> tuple[list[str], dict[str, Paper]]:
        """The ids, each that a merge retired replaced by the present one, and the shown papers."""
        found = self.collection.papers(ids)
        for missing in set(ids) - found.keys():
            with suppress(NotFoundError):
                found[missing] = self.paper(missing)
        present = dict.fromkeys(found[name].id if name in found else name for name in ids)
        return list(present), {found[name].id: found[name] for name in ids if name in found}

    def count_search(self, text: str, results: SearchResults) -> None:
        """A visitor gets an answer even if the log cannot be written."""
        if self.search_log:
            try:
                self.search_log.record(text, results)
            except UnavailableError as error:
                log.error("%s", error)

    def with_papers(self, hits: Sequence[Hit]) -> list[tuple[Paper, Hit]]:
        papers = self.collection.papers([hit.id for hit in hits])
        return [(papers[hit.id], hit) for hit in hits if hit.id in papers]


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site
