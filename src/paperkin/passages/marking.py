"""A place in a paper made into a passage: marked, glossed, and with its page."""

from bisect import bisect_right
from collections.abc import Container, Sequence

from paperkin.papers import Paper, Passage, Text
from paperkin.passages.cutting import Span, passage_spans
from paperkin.passages.locating import TermLocator, without_overlaps
from paperkin.passages.paper_index import Place
from paperkin.ranking.bridge.index.dictionary import TermDictionary
from paperkin.ranking.method import SharedTerm

MOST_TERMS = 8
"""With more, a passage is all marks."""
# Beside the weightiest term, and beside the best match of the same word, less is noise to a reader.
_LEAST_SHARE = 0.06
_LEAST_RIVAL = 0.3

Wanted = dict[int, tuple[str, float]]
"""The terms to mark, each with the query's word for it and its weight."""


class Marker:
    def __init__(self, dictionary: TermDictionary) -> None:
        self.dictionary = dictionary
        self._locate = TermLocator(dictionary).locate
        self._languages = dictionary.vocabulary.languages
        self._language_of = dictionary.term_languages.item

    def passage(
        self, place: Place, shared: Sequence[SharedTerm], spoken: Container[str], file: str | None
    ) -> Passage:
        """`spoken` are the query's languages, in which a passage needs no glosses."""
        text, words = place.text, place.words
        wanted = self._wanted(shared, text.lang)
        marks, terms = without_overlaps(self._locate(words, text.lang, wanted))
        page = None
        if place.field == "body" and text.page_starts:
            # A paragraph may run over two pages, and the reader looks for its marks.
            middle = marks[len(marks) // 2][0] if marks else 0
            page = bisect_right(text.page_starts, place.start + middle)
        glosses = self._glosses(terms, wanted, text.lang in spoken)
        file = file if place.field == "body" else None
        return Passage(words, text.lang, place.field, tuple(marks), page, file, glosses)

    def in_front_matter(
        self, paper: Paper, shared: Sequence[SharedTerm], spoken: Container[str], reader_lang: str
    ) -> Passage | None:
        """From an abstract, the reader's own if it matches; or else the keywords or a title."""
        texts: Sequence[Text] = paper.texts
        if len(texts) > 1:
            texts = sorted(texts, key=lambda text: text.lang != reader_lang)
        unmarked = None
        for field in ("abstract", "title", "keywords"):
            for text in texts:
                if whole := getattr(text, field):
                    words = ", ".join(whole) if field == "keywords" else whole
                    passage = self._best(words, text.lang, field, shared, text.lang in spoken)
                    if passage.marks:
                        return passage
                    unmarked = unmarked or passage
        return unmarked

    def _best(
        self, words: str, lang: str, field: str, shared: Sequence[SharedTerm], is_spoken: bool
    ) -> Passage:
        wanted = self._wanted(shared, lang)
        found = self._locate(words, lang, wanted) if wanted else []
        spans = passage_spans(words)
        if len(spans) > 1:

            def weight(span: Span) -> float:
                start, end = span
                return sum(dict([wanted[t] for at, _, t in found if start <= at < end]).values())

            start, end = max(spans, key=weight)
            words = words[start:end]
            found = [(a - start, b - start, t) for a, b, t in found if start <= a and b <= end]
        marks, terms = without_overlaps(found)
        glosses = self._glosses(terms, wanted, is_spoken)
        return Passage(words, lang, field, tuple(marks), None, None, glosses)

    def _wanted(self, shared: Sequence[SharedTerm], lang: str) -> Wanted:
        wanted: Wanted = {}
        peaks: dict[str, float] = {}
        least = 0.0
        for term, label, weight in shared:
            if weight <= least or len(wanted) == MOST_TERMS:
                break
            if self._languages[self._language_of(term)] == lang:
                least = least or _LEAST_SHARE * weight
                if weight >= _LEAST_RIVAL * peaks.setdefault(label, weight):
                    wanted[term] = label, weight
        return wanted

    def _glosses(self, terms: list[int], wanted: Wanted, is_spoken: bool) -> tuple[str, ...]:
        if is_spoken:
            return ("",) * len(terms)
        spelled, offset = self.dictionary.vocabulary.spellings, self.dictionary.offset
        return tuple(["" if (w := wanted[t][0]) == spelled[t - offset] else w for t in terms])
