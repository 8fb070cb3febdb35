"""Queries as users put them, the same over any engine."""

from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import replace
from typing import TYPE_CHECKING, Self, TypedDict, Unpack, get_args

from paperkin.engines.engine import Engine, Scope
from paperkin.engines.listing import HitListing, Order
from paperkin.errors import UsageError
from paperkin.methods.registry import DEFAULT_METHOD
from paperkin.papers import Filter, Hit, Paper, Text
from paperkin.passages.asking import Shown
from paperkin.query.interpreter import Interpretation, Interpreter
from paperkin.ranking.query import Example, ExampleQuery, Query, TextQuery
from paperkin.results import Facets, ParagraphHits, SearchNote, SearchResults
from paperkin.selection import selection_of
from paperkin.text.cleaning import clean, clean_body
from paperkin.text.language import detect_language, settle_languages
from paperkin.text.language_codes import known_language_code
from paperkin.text.query import MAX_QUERY_CHARACTERS, clean_query

if TYPE_CHECKING:
    from paperkin.engines.note_search import NoteSearch
    from paperkin.people.expertise.profiles import Profile
    from paperkin.people.expertise.reviewers import Reviewer
    from paperkin.people.identity.register import Person
    from paperkin.readers.drafts.draft import Draft

_RELATIVE = ("any", "same", "other")
_ORDERS = get_args(Order)
_TITLES_COMPARED = 5
_AS_IT_IS = Interpretation(None)
_NO_FILTER = Filter()

Papers = str | Paper | Iterable[str | Paper]
"""One or several papers, each a stored paper's id or a paper from outside."""


class Options(TypedDict, total=False):
    """What `search`, `similar` and `neighbours` all take."""

    top: int
    """How many hits at most; 10 by default."""
    offset: int
    """How many hits to pass over first. Pages are slices of one order."""
    lang: str
    """`any` (the default), `same` or `other` than the query's, or a code such as `ru`."""
    where: Filter
    min_score: float | None
    method: str
    query_lang: str
    """The query's language, when it should not be detected."""
    passages: bool
    """False leaves out each hit's passage, which saves time on a long list."""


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
        hits = listing.page(*_slice(options), sort)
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
        offset, top = _slice(options)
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

        return Recommending(self._listing(query, options), query, had).page(*_slice(options))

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
        offset, top = _slice(options)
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
        from paperkin.drafts.citing import Citations
        from paperkin.drafts.paragraphs import LEAST_DEPTH, draft_hits
        from paperkin.engines.own_papers import OwnPapers

        if _method(options) != DEFAULT_METHOD:
            raise UsageError("A draft's paragraphs are compared by the default method only.")
        (offset, top), least = _slice(options), options.get("min_score") or 0
        citations, languages = Citations(draft.references, self.get), self._engine.languages()
        had, lang = OwnPapers(self._engine, self._had(not_in)), ""
        for number, paragraph in enumerate(draft.paragraphs, 1):
            text = paragraph.text[:MAX_QUERY_CHARACTERS]
            lang = _query_lang(options) or detect_language(text, lang, languages)
            query = TextQuery(text, lang)
            depth = max(offset + top, LEAST_DEPTH)
            scope = had.excluded_from(self._listing(query, options), depth).scope
            scope = scope._replace(shown=self._shown._replace(any_language=True))
            hits = draft_hits(
                query, self._engine.findings(query, scope, depth, DEFAULT_METHOD), citations
            )
            name = f"{draft.name}:{number}"
            row = ParagraphHits(
                name, number, paragraph.text, lang, paragraph.section, paragraph.page
            )
            row += [hit for hit in hits if hit.score >= least or hit.reused][offset : offset + top]
            yield row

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
        return self._note_search() if is_owner and _method(options) == DEFAULT_METHOD else None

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
        if not text.strip() and _is_narrowed(options):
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
            _query_lang(options),
            is_noted,
            engine.register,
            # The other methods are there to be compared, and so get the words as they are.
            check=_method(options) == DEFAULT_METHOD,
        )
        return interpreter.read(clean_query(text), correct=correct)

    def _hits(self, query: Query, options: Options) -> list[Hit]:
        return self._listing(query, options).page(*_slice(options))

    def _listing(
        self, query: Query | None, options: Options, read: Interpretation = _AS_IT_IS
    ) -> HitListing:
        if unknown := options.keys() - Options.__optional_keys__:
            raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
        lang = options.get("lang", "any").lower()
        if lang not in _RELATIVE:
            lang = known_language_code(lang)
        query_lang = _query_lang(options) or (query.lang if query else "")
        if lang in ("same", "other") and not query_lang:
            raise UsageError(f"Without words, lang is any or a code such as ru, not {lang!r}.")
        selection = selection_of(options.get("where") or _NO_FILTER, lang, query_lang)
        notes = self._searched_notes(options) if isinstance(query, TextQuery | None) else None
        selection += tuple(map(notes.widened, read.conditions)) if notes else read.conditions
        shown = (
            self._shown if options.get("passages", True) else self._shown._replace(passages=False)
        )
        scope = Scope(selection, query_lang if lang in _RELATIVE else lang, shown)
        least, method = options.get("min_score"), _method(options)
        return HitListing(self._engine, query, scope, method, least, read.requires_words, notes)


def _slice(options: Options) -> tuple[int, int]:
    offset, top = options.get("offset", 0), options.get("top", 10)
    if top < 1:
        raise UsageError("The number of results must be at least 1.")
    if offset < 0:
        raise UsageError("The offset cannot be negative.")
    return offset, top


def _several(names: Iterable[str]) -> Iterable[str]:
    return filter(None, map(clean, [names] if isinstance(names, str) else names))


def _is_narrowed(options: Options) -> bool:
    return options.get("lang", "any") != "any" or (options.get("where") or _NO_FILTER) != _NO_FILTER


def _method(options: Options) -> str:
    return options.get("method") or DEFAULT_METHOD


def _cleaned(text: Text) -> Text:
    abstract, body = clean_body(text.abstract), clean_body(text.body)
    return Text(text.lang, clean(text.title), abstract, body, tuple(map(clean, text.keywords)))


def _query_lang(options: Options) -> str:
    given = options.get("query_lang")
    return known_language_code(given) if given else ""
