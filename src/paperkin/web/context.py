"""What every route works with."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from fastapi import Request

from paperkin.engines.finder import Finder
from paperkin.errors import NotFoundError
from paperkin.lab.rating.desk import Desk
from paperkin.overview.collection import Collection
from paperkin.overview.keys import doi_key, url_key
from paperkin.papers import Hit, Paper


@dataclass(frozen=True, slots=True)
class Site:
    finder: Finder
    collection: Collection
    title: str
    desk: Desk | None
    """None where there is no SQLite library to keep ratings in."""

    def paper(self, name: str) -> Paper:
        """The shown paper of that id, former id, `DOI:…` or `URL:…`."""
        if found := self.collection.papers([name]):
            return found[name]
        prefix, _, address = name.partition(":")
        spell = {"doi": doi_key, "url": url_key}.get(prefix.lower())
        paper_id = self.collection.identify([spell(address)]) if spell else None
        with suppress(NotFoundError):
            paper_id = paper_id or self.finder.get(name).id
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

    def with_papers(self, hits: Sequence[Hit]) -> list[tuple[Paper, Hit]]:
        papers = self.collection.papers([hit.id for hit in hits])
        return [(papers[hit.id], hit) for hit in hits if hit.id in papers]


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site
