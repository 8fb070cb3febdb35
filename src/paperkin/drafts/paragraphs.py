"""Each paragraph of a draft as a query, and its hits marked as cited or reused."""

from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from paperkin.drafts.alignment import ParagraphWords
from paperkin.drafts.citing import Citations
from paperkin.drafts.reuse import reused_sentences
from paperkin.papers import Hit
from paperkin.passages.hits import Findings
from paperkin.ranking.query import TextQuery
from paperkin.results import DraftHit, SentencePair

if TYPE_CHECKING:
    from paperkin.ranking.bridge.querying.plan import Plan

LEAST_DEPTH = 10
"""However few hits are wanted, a source of reuse is looked for among this many."""
_ABSTRACTS_TRIED = 2


def draft_hits(query: TextQuery, found: Findings, citations: Citations) -> list[DraftHit]:
    """Those whose passage the paragraph reuses come first."""
    reused = dict(_reuse(query, found, found.plan)) if found.plan else {}
    hits = []
    for hit in sorted(found.hits, key=lambda hit: hit.id not in reused):
        key, is_cited = citations.of(found.papers[hit.id])
        shared = {name: getattr(hit, name) for name in hit.__dataclass_fields__}
        pairs = reused.get(hit.id, ())
        hits.append(
            DraftHit(**shared, key=key, cited=is_cited, reused=bool(pairs), sentences=pairs)
        )
    return hits


def _reuse(
    query: TextQuery, found: Findings, plan: "Plan"
) -> Iterator[tuple[str, tuple[SentencePair, ...]]]:
    """Passages are tried by how much of the paragraph they have, until one or two fail."""
    weights = dict(zip(plan.terms.tolist(), plan.weights.tolist(), strict=True))

    def coverage(hit: Hit) -> float:
        return sum({word: weights[t] for t, word, _ in reversed(found.shared[hit.id])}.values())

    words = cache(lambda: ParagraphWords(query.terms, query.lang, plan))
    tries = _ABSTRACTS_TRIED
    for hit in sorted(found.hits, key=coverage, reverse=True):
        if not hit.passage:
            return
        if pairs := reused_sentences(query, words, found.papers[hit.id], hit.passage):
            yield hit.id, pairs
        # A body's passage was itself chosen among many, and costs more to compare.
        elif hit.passage.field == "body" or (tries := tries - 1) == 0:
            return
