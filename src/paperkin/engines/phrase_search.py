"""Which of a library's papers have a phrase: the postings say which may, and their texts decide."""

from typing import TYPE_CHECKING

import numpy as np

from paperkin.arrays import Integers, blocks
from paperkin.query.library_words import words_of_library
from paperkin.selection import HasPhrase
from paperkin.store.catalogue import Catalogue
from paperkin.text.phrases import PhraseTest, stretches

if TYPE_CHECKING:
    from paperkin.ranking.bridge.method import EmbeddedRanker

_PAPERS_AT_ONCE = 500


def papers_with_terms(ranker: "EmbeddedRanker", terms: Integers) -> Integers:
    """The numbers of the indexed papers that have any of the terms."""
    segments = ranker.segments
    if not len(terms):
        return segments.numbers[:0]
    numbers: Integers = segments.numbers[segments.scores(terms, np.ones(len(terms)), []) > 0]
    return numbers


def partly_indexed(catalogue: Catalogue, indexed_revision: int) -> Integers:
    """The papers that are newer than the index."""
    return np.array(catalogue.numbers_after(indexed_revision), np.intp)


def papers_with_phrase(
    phrase: HasPhrase, ranker: "EmbeddedRanker", partial: Integers, catalogue: Catalogue
) -> Integers:
    """`partial` holds the papers whose postings do not tell all."""
    words = words_of_library(ranker.bridge)
    possible = ranker.segments.numbers
    certain = possible[:0]
    for forms in phrase.slots:
        if not any(map(words.is_unindexed, forms)):
            terms = words.terms_of(forms)
            possible = np.intersect1d(possible, papers_with_terms(ranker, terms))
            if len(phrase.slots) == 1 and phrase.field == "words":
                covered = [words.forms_of(term) <= forms for term in terms.tolist()]
                certain = np.setdiff1d(papers_with_terms(ranker, terms[covered]), partial)
    doubtful = np.setdiff1d(np.union1d(possible, partial), certain).tolist()
    has_phrase, title_only = PhraseTest(phrase.slots), phrase.field == "title_words"
    confirmed = [
        number
        for block in blocks(len(doubtful), _PAPERS_AT_ONCE)
        for number, paper in catalogue.fetch(doubtful[block]).items()
        for text in paper.texts
        if any(map(has_phrase, filter(None, stretches(text, title_only=title_only))))
    ]
    return np.union1d(certain, confirmed).astype(np.int32)
