"""Queries as users put them, the same over any engine."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Self, TypedDict, Unpack

from paperkin.engines.engine import Engine, Scope
from paperkin.errors import UsageError
from paperkin.methods.registry import DEFAULT_METHOD
from paperkin.papers import Filter, Hit, Paper, Text
from paperkin.ranking.query import Example, ExampleQuery, Query, TextQuery
from paperkin.selection import selection_of
from paperkin.text.cleaning import clean, clean_body
from paperkin.text.language import detect_language, settle_languages
from paperkin.text.language_codes import language_code
from paperkin.text.query import clean_query

_RELATIVE = ("any", "same", "other")

Papers = str | Paper | Iterable[str | Paper]
"""One or several papers, each a stored paper's id or a paper from outside."""


class Options(TypedDict, total=False):
    """What `search`, `similar` and `neighbours` all take."""

    top: int
    """How many hits at most; 10 by default."""
    lang: str
    """`any` (the default), `same` or `other` than the query's, or a code such as `ru`."""
    where: Filter
    min_score: float | None
    method: str
    query_lang: str
    """The query's language, when it should not be detected."""


class Finder:
    """The reading half of a library."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def get(self, paper_id: str) -> Paper:
        return self._engine.example(paper_id).paper

    def search(self, text: str, **options: Unpack[Options]) -> list[Hit]:
        """The papers that best match a few words, an author's surname or a whole abstract."""
        text = clean_query(text)
        lang = _query_lang(options) or detect_language(text, known=self._engine.languages())
        return self._hits(TextQuery(text, lang), options)

    def similar(
        self, like: Papers, *, unlike: Papers = (), **options: Unpack[Options]
    ) -> list[Hit]:
        """The papers most like those of `like`, and least like those of `unlike`."""
        query = ExampleQuery(self._examples(like), self._examples(unlike))
        if not query.like:
            raise UsageError("Name at least one paper to find others like.")
        if both := [example.paper.id for example in query.unlike if example in query.like]:
            raise UsageError(f"The paper {both[0]!r} cannot be both liked and unliked.")
        return self._hits(query, options)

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

    def _examples(self, papers: Papers) -> tuple[Example, ...]:
        return tuple(
            self._engine.example(paper) if isinstance(paper, str) else self._outsider(paper)
            for paper in ([papers] if isinstance(papers, str | Paper) else dict.fromkeys(papers))
        )

    def _outsider(self, paper: Paper) -> Example:
        paper = replace(paper, texts=tuple(map(_cleaned, paper.texts)))
        if not any(text.title or text.abstract or text.body for text in paper.texts):
            raise UsageError("The paper to compare with has no title, abstract or body.")
        return Example(settle_languages(paper, self._engine.languages()))

    def _hits(self, query: Query, options: Options) -> list[Hit]:
        if unknown := options.keys() - Options.__optional_keys__:
            raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
        top, lang = options.get("top", 10), options.get("lang", "any").lower()
        if top < 1:
            raise UsageError("The number of results must be at least 1.")
        if lang not in _RELATIVE:
            lang = _code(lang)
        query_lang = _query_lang(options) or query.lang
        selection = selection_of(options.get("where") or Filter(), lang, query_lang)
        scope = Scope(selection, query_lang if lang in _RELATIVE else lang)
        hits = self._engine.hits(query, scope, top, options.get("method") or DEFAULT_METHOD)
        least = options.get("min_score")
        return hits if least is None else [hit for hit in hits if hit.score >= least]


def _cleaned(text: Text) -> Text:
    abstract, body = clean_body(text.abstract), clean_body(text.body)
    return Text(text.lang, clean(text.title), abstract, body, tuple(map(clean, text.keywords)))


def _query_lang(options: Options) -> str:
    given = options.get("query_lang")
    return _code(given) if given else ""


def _code(name: str) -> str:
    if code := language_code(name):
        return code
    raise UsageError(f"{name!r} is not a language: use a code such as en or ru.")
