"""A draft's paragraphs, each put to an engine as a query."""

from collections.abc import Callable, Iterator

from paperkin.drafts.citing import Citations
from paperkin.drafts.paragraphs import LEAST_DEPTH, draft_hits
from paperkin.engines.engine import Engine
from paperkin.engines.listing import HitListing
from paperkin.engines.options import Options, slice_of, stated_lang
from paperkin.engines.own_papers import OwnPapers
from paperkin.methods.registry import DEFAULT_METHOD
from paperkin.ranking.query import Example, TextQuery
from paperkin.readers.drafts.draft import Draft
from paperkin.results import ParagraphHits
from paperkin.text.language import detect_language
from paperkin.text.query import MAX_QUERY_CHARACTERS


def paragraph_hits(
    engine: Engine,
    draft: Draft,
    had: list[Example],
    options: Options,
    listing_of: Callable[[TextQuery], HitListing],
) -> Iterator[ParagraphHits]:
    """The papers of `had` are left out."""
    (offset, top), least = slice_of(options), options.get("min_score") or 0
    depth = max(offset + top, LEAST_DEPTH)
    citations = Citations(draft.references, lambda paper_id: engine.example(paper_id).paper)
    own, languages, lang = OwnPapers(engine, had), engine.languages(), ""
    for number, paragraph in enumerate(draft.paragraphs, 1):
        text = paragraph.text[:MAX_QUERY_CHARACTERS]
        lang = stated_lang(options) or detect_language(text, lang, languages)
        query = TextQuery(text, lang)
        scope = own.excluded_from(listing_of(query), depth).scope
        scope = scope._replace(shown=scope.shown._replace(passages=True, any_language=True))
        hits = draft_hits(query, engine.findings(query, scope, depth, DEFAULT_METHOD), citations)
        name = f"{draft.name}:{number}"
        row = ParagraphHits(name, number, paragraph.text, lang, paragraph.section, paragraph.page)
        row += [hit for hit in hits if hit.score >= least or hit.reused][offset : offset + top]
        yield row
