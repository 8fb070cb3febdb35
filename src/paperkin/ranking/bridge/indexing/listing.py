"""Listed terms as the library's words, and the links that their concepts make between them."""

from itertools import repeat
from typing import NamedTuple

import numpy as np

from paperkin.arrays import Floats, Integers, spans, sums
from paperkin.ranking.bridge.index.streams import Stream
from paperkin.ranking.bridge.index.vocabulary import ABBREVIATION, IGNORED, Vocabulary
from paperkin.store.index_files import unpack_strings
from paperkin.terms.keys import Keys
from paperkin.terms.termbase import Termbase

# A library's side subjects fit about a quarter as well as its main one, and others far less.
_FITTING_FIELD = 0.25


class Listing(NamedTuple):
    """For each term of a termbase."""

    termbase: Termbase
    keys: Keys
    words: Integers
    """Its number in the vocabulary, or `IGNORED`."""

    @classmethod
    def of(cls, termbase: Termbase, vocabulary: Vocabulary, *, any_case: bool) -> "Listing":
        """Adds the compounds whose words are all there. Without `any_case`, CAT is not cat."""
        if not len(termbase):
            return cls(termbase, termbase.lemma_keys[:0], termbase.concepts)
        by_form = _words_of_forms(termbase, vocabulary, any_case)
        known = np.flatnonzero(by_form >= 0)
        form_keys = termbase.lemma_keys.copy()
        form_keys[known] = vocabulary.keys[by_form[known]]
        terms = Stream(by_form[termbase.term_forms], termbase.term_starts)
        keys = np.add.reduceat(form_keys[termbase.term_forms], terms.starts[:-1])
        words = np.minimum.reduceat(terms.items, terms.starts[:-1])
        compounds = np.flatnonzero((terms.sizes > 1) & (words >= 0))
        spellings = unpack_strings(termbase.spellings)
        names = [spellings[term] for term in compounds.tolist()]
        words[compounds] = vocabulary.add_compounds(terms.take(compounds), names)
        return cls(termbase, keys, words)

    def frequencies(self, document_frequencies: Integers) -> Integers:
        return np.append(document_frequencies, 0)[self.words]

    def pairs(self, targets: Integers) -> tuple[Integers, Integers]:
        """Each of those terms, second, with each other term of its concept."""
        concepts = self.termbase.concepts
        starts = concepts.searchsorted(np.arange(concepts.max(initial=0) + 2))
        sources, sizes = spans(starts, concepts[targets])
        targets = np.repeat(targets, sizes)
        differ = self.keys[sources] != self.keys[targets]
        return sources[differ], targets[differ]

    def senses(self, document_frequencies: Integers) -> Floats:
        """For each term, how well its field fits the library, as a share of its best sense's.

        A field fits as far as the library uses its terms of several words, which have one sense.
        """
        fields, is_long = self.termbase.groups, np.diff(self.termbase.term_starts) > 1
        count = int(fields.max(initial=0)) + 1
        used = sums(fields, np.log1p(self.frequencies(document_frequencies) * is_long), count)
        fits = ((used + 1) / (sums(fields, is_long.astype(float), count) + 1))[fields]
        spelled_alike = np.unique(self.keys, return_inverse=True)[1]
        best = np.zeros(len(fits))
        np.maximum.at(best, spelled_alike, fits)
        # An abbreviation also has senses that are not listed, so its field must fit outright.
        forms = unpack_strings(self.termbase.forms)
        in_capitals = np.fromiter(map(str.isupper, forms), bool, len(forms))
        is_short = in_capitals[self.termbase.term_forms[self.termbase.term_starts[:-1]]] & ~is_long
        needed = np.where(is_short, _FITTING_FIELD * fits.max(initial=0), 0)
        shares: Floats = fits / np.maximum(needed, best[spelled_alike])
        return shares


def _words_of_forms(termbase: Termbase, vocabulary: Vocabulary, any_case: bool) -> Integers:
    forms, lemmas = unpack_strings(termbase.forms), unpack_strings(termbase.lemmas)
    words = np.full(len(forms), IGNORED, np.int64)
    bounds = termbase.language_starts.tolist()
    for lang, start, end in zip(
        unpack_strings(termbase.languages), bounds, bounds[1:], strict=False
    ):
        if not (known := vocabulary.forms.get(lang)):
            continue
        by_lemma = map(known.get, lemmas[start:end], repeat(IGNORED))
        words[start:end] = list(map(known.get, forms[start:end], by_lemma))
        for place in range(start, end):
            if forms[place].isupper() and words[place] == IGNORED:
                word = known.get(forms[place].casefold(), IGNORED)
                if word != IGNORED and (any_case or vocabulary.kinds[word] == ABBREVIATION):
                    words[place] = word
    return words
