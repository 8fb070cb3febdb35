"""Queries as users put them, the same over any engine."""

from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import replace
from typing import TYPE_CHECKING, Self, Unpack, get_args

from paperkin.engines.engine import Engine, Scope
from paperkin.engines.listing import HitListing, Order
from paperkin.engines.options import (
    Options,
    chosen_papers,
    is_narrowed,
    method_of,
    slice_of,
    stated_lang,
)
from paperkin.errors import UsageError
from paperkin.methods.registry import DEFAULT_METHOD
from paperkin.papers import Hit, Paper, Text
from paperkin.passages.asking import Shown
from paperkin.query.interpreter import Interpretation, Interpreter
from paperkin.ranking.query import Example, ExampleQuery, Query, TextQuery
from paperkin.results import Facets, ParagraphHits, SearchNote, SearchResults
from paperkin.text.cleaning import clean, clean_body
from paperkin.text.language import settle_languages
from paperkin.text.query import clean_query

if TYPE_CHECKING:
    from paperkin.engines.note_search import NoteSearch
    from paperkin.people.expertise.profiles import Profile
    from paperkin.people.expertise.reviewers import Reviewer
    from paperkin.people.identity.register import Person
    from paperkin.readers.drafts.draft import Draft

_ORDERS = get_args(Order)
_TITLES_COMPARED = 5
_AS_IT_IS = Interpretation(None)

Papers = str | Paper | Iterable[str | Paper]
"""One or several papers, each a stored paper's id or a paper from outside."""


class Finder:
    """The reading half of a library."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._shown = Shown()

    def public_view(self, *, full_text: bool = False) -> Self:
        """The same library, whose hits name no file and quote no body unless `full_text`.

        Its searches know nothing of the owner's notes.
        """
        view = copy(self)
        vars(view)["_shown"] = Shown(bodies=full_text, files=False, notes=False)
        return view

    def get(self, paper_id: str) -> Paper:
        return self._engine.example(paper_id).paper

    def search(
        self,
        text: str,
        *,
        sort: Order = "relevance",
        correct: bool = True,
        **options: Unpack[Options],
    ) -> SearchResults:
        """The papers that best match a few words, an author's surname or a whole abstract.

        The text may have operators, and may be empty if `where` is not. `sort` may be `newest` or
        `oldest`. Slips are corrected, and noted, unless `correct` is false.
        """
        if sort not in _ORDERS:
            raise UsageError(f"{sort!r} is not an order: use {', '.join(_ORDERS)}.")
        read = self._interpret(text, correct, options)
        listing = self._listing(read.query, options, read)
        hits = listing.page(*slice_of(options), sort)
        guessed = [SearchNote("guessed")] if listing.has_only_guesses(hits) else []
        return SearchResults(hits, [*read.notes, *guessed])

    def search_in(
        self, paper_id: str, text: str, *, correct: bool = True, **options: Unpack[Options]
    ) -> SearchResults:
        """One paper's passages that best match the text. Each is a hit on that paper."""
        number = self._engine.example(paper_id).number
        read = self._interpret(clean_query(text), correct, options)
        if read.query is None or number is None:
            raise UsageError("Give words to look for in the paper.")
        scope = self._listing(read.query, options | {"passages": True}).scope
        offset, top = slice_of(options)
        hits = self._engine.passages(read.query, number, scope, offset + top)[offset:]
        least = options.get("min_score") or 0
        return SearchResults((hit for hit in hits if hit.score >= least), read.notes)

    def facets(self, text: str, *, correct: bool = True, **options: Unpack[Options]) -> Facets:
        """How many papers `search` finds in all, and by year, venue and language."""
        read = self._interpret(text, correct, options)
        return self._listing(read.query, options, read).facets()

    def similar(
        self, like: Papers, *, unlike: Papers = (), not_in: Papers = (), **options: Unpack[Options]
    ) -> list[Hit]:
        """The papers most like those of `like`, and least like those of `unlike`.

        Several papers are grouped by subject, and each group has its share of the hits. They are
        left out themselves, as are those of `not_in`, which may be another library.
        """
        query = ExampleQuery(self._examples(like), self._examples(unlike))
        if not query.like:
            raise UsageError("Name at least one paper to find others like.")
        if both := [example.paper.id for example in query.unlike if example in query.like]:
            raise UsageError(f"The paper {both[0]!r} cannot be both liked and unliked.")
        had = self._had(not_in)
        if len(query.like) == 1 and not had:
            return self._hits(query, options)
        from paperkin.engines.recommending import Recommending

        return Recommending(self._listing(query, options), query, had).page(*slice_of(options))

    def reviewers(
        self,
        submission: str | Paper,
        *,
        authors: Iterable[str] = (),
        affiliations: Iterable[str] = (),
        **options: Unpack[Options],
    ) -> list["Reviewer"]:
        """The people whose papers are closest to a stored paper or a draft, less its authors.

        `authors` and `affiliations` add to those that it states. Filters choose the papers that
        count, and `top`, `offset` and `min_score` are of people.
        """
        from paperkin.engines.experts import Experts

        (example,) = self._examples([submission])
        paper = replace(
            example.paper,
            authors=(*example.paper.authors, *_several(authors)),
            affiliations=(*example.paper.affiliations, *_several(affiliations)),
        )
        submitted = example._replace(paper=paper)
        listing = self._listing(ExampleQuery((submitted,)), options | {"passages": False})
        offset, top = slice_of(options)
        return Experts(self._engine).reviewers(submitted, listing, slice(offset, offset + top))

    def people(self, name: str) -> list["Person"]:
        """The authors whom a name means to `Filter(author=name)`, the most published first."""
        return self._engine.register().find(name.strip())

    def profile(self, name: str) -> "Profile":
        """Of the one author who signs so, or whom the name can mean; else `NotFoundError`."""
        from paperkin.engines.experts import Experts

        return Experts(self._engine).profile(name, lambda q: self._listing(q, {"passages": False}))

    def similar_by_paragraph(
        self, draft: "Draft", *, not_in: Papers = (), **options: Unpack[Options]
    ) -> Iterator[ParagraphHits]:
        """Each paragraph's papers. `formats.read_draft` and `parse_draft` make a draft."""
        from paperkin.engines.drafting import paragraph_hits

        if method_of(options) != DEFAULT_METHOD:
            raise UsageError("A draft's paragraphs are compared by the default method only.")
        had = self._had(not_in)
        yield from paragraph_hits(
            self._engine, draft, had, options, lambda query: self._listing(query, options)
        )

    def neighbours(self, **options: Unpack[Options]) -> Iterator[tuple[str, list[Hit]]]:
        """Each paper's id with what `similar` gives for it. Hidden papers are left out."""
        for example in self._engine.examples():
            yield example.paper.id, self._hits(ExampleQuery((example,)), options)

    def close(self) -> None:
        self._engine.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    def _note_search(self) -> "NoteSearch | None":
        """Only a library has notes."""
        return None

    def _searched_notes(self, options: Options) -> "NoteSearch | None":
        is_owner = self._shown.notes
        return self._note_search() if is_owner and method_of(options) == DEFAULT_METHOD else None

    def _examples(self, papers: Papers) -> tuple[Example, ...]:
        return tuple(
            self._engine.example(paper) if isinstance(paper, str) else self._outsider(paper)
            for paper in ([papers] if isinstance(papers, str | Paper) else dict.fromkeys(papers))
        )

    def _had(self, papers: Papers) -> list[Example]:
        """Those from outside stay as they are: a title or a DOI is enough to leave one out."""
        return [
            self._engine.example(paper) if isinstance(paper, str) else Example(paper)
            for paper in ([papers] if isinstance(papers, str | Paper) else papers)
        ]

    def _outsider(self, paper: Paper) -> Example:
        paper = replace(paper, texts=tuple(map(_cleaned, paper.texts)))
        if not any(text.title or text.abstract or text.body for text in paper.texts):
            raise UsageError("The paper to compare with has no title, abstract or body.")
        return Example(settle_languages(paper, self._engine.languages()))

    def _interpret(self, text: str, correct: bool, options: Options) -> Interpretation:
        if not text.strip() and is_narrowed(options):
            return Interpretation(None)

        def titles_like(query: TextQuery) -> list[str]:
            asked = Options(top=_TITLES_COMPARED, method=options.get("method", ""), passages=False)
            return [hit.title for hit in self._hits(query, asked)]

        def is_noted(word: str, lang: str) -> bool:
            notes = self._searched_notes(options)
            return notes is not None and notes.has_word(word, lang)

        engine = self._engine
        interpreter = Interpreter(
            engine.bridge,
            titles_like,
            engine.languages,
            stated_lang(options),
            is_noted,
            engine.register,
            # The other methods are there to be compared, and so get the words as they are.
            check=method_of(options) == DEFAULT_METHOD,
        )
        return interpreter.read(clean_query(text), correct=correct)

    def _hits(self, query: Query, options: Options) -> list[Hit]:
        return self._listing(query, options).page(*slice_of(options))

    def _listing(
        self, query: Query | None, options: Options, read: Interpretation = _AS_IT_IS
    ) -> HitListing:
        selection, reader_lang = chosen_papers(options, query.lang if query else "")
        notes = self._searched_notes(options) if isinstance(query, TextQuery | None) else None
        selection += tuple(map(notes.widened, read.conditions)) if notes else read.conditions
        shown = (
            self._shown if options.get("passages", True) else self._shown._replace(passages=False)
        )
        scope = Scope(selection, reader_lang, shown)
        least, method = options.get("min_score"), method_of(options)
        return HitListing(self._engine, query, scope, method, least, read.requires_words, notes)


def _several(names: Iterable[str]) -> Iterable[str]:
    return filter(None, map(clean, [names] if isinstance(names, str) else names))


def _cleaned(text: Text) -> Text:
    abstract, body = clean_body(text.abstract), clean_body(text.body)
    return Text(text.lang, clean(text.title), abstract, body, tuple(map(clean, text.keywords)))
