"""All the papers that answer one query: pages of them in either order, and their counts."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

from paperkin.engines.engine import Engine, Scope
from paperkin.methods.registry import DEFAULT_METHOD
from paperkin.papers import Hit, Paper
from paperkin.passages.asking import Shown
from paperkin.passages.opening import opening_of
from paperkin.ranking.query import Query, TextQuery
from paperkin.results import Facets
from paperkin.selection import Among, Condition, Not, Years

if TYPE_CHECKING:
    from paperkin.engines.note_search import NoteSearch

Order = Literal["relevance", "newest", "oldest"]

_FIRST_COUNT = 200
_BEST_FEW = 10


@dataclass(slots=True)
class HitListing:
    engine: Engine
    query: Query | None
    """Without one, the selected papers score 0 and the newest come first."""
    scope: Scope
    method: str
    min_score: float | None = None
    is_selected_enough: bool = False
    """The selection itself asks for words, so a paper that the ranking misses still matches."""
    notes: "NoteSearch | None" = None
    """The owner's, if they are searched too."""

    def page(self, offset: int, top: int, order: Order = "relevance") -> list[Hit]:
        if order != "relevance":
            return self._by_year(offset, top, order)
        hits = self.ranked(offset, top)
        if len(hits) < top and self._lists_all_selected:
            ranked = frozenset(
                hit.id for hit in (self._without_passages(offset + top) if offset else hits)
            )
            rest = self.within(Not(Among(ranked))) if ranked else self
            offset = max(offset - len(ranked), 0)
            papers = self.engine.newest(rest.scope.selection, offset, top - len(hits))
            hits += map(self._unranked, papers)
        return hits

    def has_only_guesses(self, page: list[Hit]) -> bool:
        """Whether that page and the best hits alike rest on guesses alone."""

        def are_guesses(hits: list[Hit]) -> bool:
            return bool(hits) and all(0 < len(hit.because) == len(hit.guessed) for hit in hits)

        if self.is_selected_enough:
            return False
        return are_guesses(page) and are_guesses(self._without_passages(_BEST_FEW))

    def facets(self) -> Facets:
        selection = self.scope.selection
        if self._lists_all_selected:
            return self.engine.facets(None, selection)
        is_plain = self.method == DEFAULT_METHOD and self.min_score is None and not self.notes
        if self.query and is_plain:
            return self.engine.facets(self.query, selection)
        count = _FIRST_COUNT
        while len(hits := self._without_passages(count)) == count:
            count *= 5
        return self.engine.facets(None, (Among(frozenset(hit.id for hit in hits)),))

    @property
    def _lists_all_selected(self) -> bool:
        return (self.query is None or self.is_selected_enough) and (self.min_score or 0) <= 0

    def ranked(self, offset: int, top: int) -> list[Hit]:
        if self.query is None:
            return []
        if self.notes and isinstance(self.query, TextQuery):
            hits = self.notes.hits(self.query, self.scope, offset + top)[offset:]
        else:
            hits = self.engine.findings(
                self.query, self.scope, offset + top, self.method, offset
            ).hits
        least = self.min_score
        return hits if least is None else [hit for hit in hits if hit.score >= least]

    def _without_passages(self, count: int) -> list[Hit]:
        return replace(self, scope=self.scope._replace(shown=Shown(passages=False))).ranked(
            0, count
        )

    def _unranked(self, paper: Paper) -> Hit:
        lang = self.scope.reader_lang
        passage = opening_of(paper, lang, self.scope.shown)
        title = paper.title_in(lang)
        return Hit(paper.id, 0.0, paper.lang, title, (), paper.authors, paper.year, passage)

    def _by_year(self, offset: int, top: int, order: Order) -> list[Hit]:
        """A year's papers stay in the order of their scores. Papers with no year come last."""
        facets = self.facets()
        years = sorted(facets.years, reverse=order == "newest")
        parts: list[tuple[Condition, int]] = [(Years(y, y), facets.years[y]) for y in years]
        dated = Years(min(years, default=0), max(years, default=0))
        parts.append((Not(dated), facets.total - sum(facets.years.values())))
        hits: list[Hit] = []
        for condition, size in parts:
            if offset < size and len(hits) < top:
                hits += self.within(condition).page(offset, min(top - len(hits), size - offset))
            offset = max(offset - size, 0)
        return hits

    def within(self, condition: Condition) -> "HitListing":
        selection = (*self.scope.selection, condition)
        return replace(self, scope=self.scope._replace(selection=selection))
