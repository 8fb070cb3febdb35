"""How alike a paragraph's sentences are to a source's, in the same language or another.

Two sentences are alike by how much of each the other accounts for. Every word counts by its IDF,
and is accounted for as far as the query's translation weights link it to a word on the other side.
"""

from itertools import chain
from typing import NamedTuple

import numpy as np

from paperkin.arrays import Floats, Integers, look_up
from paperkin.memos import memoised
from paperkin.ranking.bridge.querying.plan import Plan
from paperkin.text.lemmas import lemmas_of
from paperkin.text.sentences import split_sentences
from paperkin.text.spelling import fold
from paperkin.text.words import content_words, folded_words

_UNSEEN_WORDS = 6
"""Every pair is taken to have this many words more, unmatched: short ones agree by chance."""


class _LinksIntoLanguage(NamedTuple):
    """The query's word `sources[i]` stands for `terms[i]`, where its best link has strength 1."""

    sources: Integers
    terms: Integers
    strengths: Floats
    source_weights: Floats
    """A word is as rare as what it is best linked to."""


class ParagraphWords:
    def __init__(self, text: str, lang: str, plan: Plan) -> None:
        self.sentences = list(split_sentences(text))
        self._plan, self._dictionary = plan, plan.dictionary
        self._links = memoised(self._links_into, 256)
        vocabulary = plan.dictionary.vocabulary
        known = vocabulary.forms.get(lang, {})
        words = list(map(folded_words, self.sentences))
        self.sizes = list(map(len, words))
        # A label is any one spelling of its word, so words and labels meet by their lemmas.
        labels = [label if label in known else fold(label) for label in plan.labels]
        distinct = set().union(*words, (label for label in labels if " " not in label))
        unknown = content_words(sorted(word for word in distinct if word not in known), lang)
        lemmas = dict(zip(unknown, lemmas_of(unknown, lang, known), strict=True))
        lemmas |= {word: vocabulary.lemmas[known[word]] for word in distinct if word in known}
        places = {lemmas.get(label, label): place for place, label in enumerate(labels)}
        self._has = np.zeros((len(words), len(labels) + 1), bool)
        for row, each in enumerate(words):
            self._has[row, [places.get(lemmas[w], -1) for w in each if w in lemmas]] = True
        self._has = self._has[:, :-1]

    def beside(self, source: str, lang: str) -> tuple[list[str], Floats]:
        """The source's sentences, and a row for each of ours with its likeness to them, 0 to 1."""
        dictionary, sentences = self._dictionary, list(split_sentences(source))
        if not sentences or lang not in dictionary.vocabulary.languages:
            return [], np.empty((0, 0))
        terms, rows = self._terms(sentences, lang)
        distinct, columns = np.unique(terms, return_inverse=True)
        has = np.zeros((len(sentences), len(distinct)), bool)
        has[rows, columns] = True
        links = self._links(lang)
        places, is_present = look_up(distinct, links.terms)
        sources, places = links.sources[is_present], places[is_present]
        strengths = links.strengths[is_present, None]

        ours_found = np.zeros((self._has.shape[1], len(sentences)))
        np.maximum.at(ours_found, sources, has.T[places] * strengths)
        theirs_found = np.zeros((len(distinct), len(self.sentences)))
        np.maximum.at(theirs_found, places, self._has.T[sources] * strengths)
        ours = self._has * links.source_weights
        theirs = has * dictionary.word_weights[distinct - dictionary.offset]
        unseen = _UNSEEN_WORDS * ours.sum() / max(sum(self.sizes), 1) + 1e-9
        found = ours @ ours_found + (theirs @ theirs_found).T
        return sentences, found / (ours.sum(axis=1)[:, None] + theirs.sum(axis=1) + unseen)

    def _links_into(self, lang: str) -> _LinksIntoLanguage:
        plan, dictionary = self._plan, self._dictionary
        sources, slots, values = plan.entries
        terms = plan.terms[slots]
        is_theirs = dictionary.term_languages[terms] == dictionary.vocabulary.languages.index(lang)
        kept = is_theirs & (sources >= 0) & (values > 0) & (terms >= dictionary.offset)
        sources, terms, values = sources[kept], terms[kept], values[kept]
        peaks = np.zeros(len(plan.labels))
        np.maximum.at(peaks, sources, values)
        is_best = values == peaks[sources]
        rarities = dictionary.word_weights[terms[is_best] - dictionary.offset]
        weights = np.full(len(plan.labels), rarities.mean() if len(rarities) else 1.0)
        weights[sources[is_best]] = rarities
        return _LinksIntoLanguage(sources, terms, np.sqrt(values / peaks[sources]), weights)

    def _terms(self, sentences: list[str], lang: str) -> tuple[Integers, Integers]:
        """Each word's term, and its sentence."""
        known = self._dictionary.vocabulary.forms[lang]
        words = [[known[w] for w in folded_words(each) if w in known] for each in sentences]
        terms = np.fromiter(chain.from_iterable(words), np.intp) + self._dictionary.offset
        return terms, np.repeat(np.arange(len(words)), list(map(len, words)))
