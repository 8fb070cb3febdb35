"""The translation table: every link, weighed and ruled by how far it is trusted."""

from typing import NamedTuple

import numpy as np

from paperkin.arrays import Floats, Integers, Mask, look_up, spans
from paperkin.ranking.bridge.index.links import Links
from paperkin.ranking.bridge.index.vocabulary import IGNORED, Vocabulary
from paperkin.ranking.bridge.indexing.listing import Listing
from paperkin.ranking.bridge.tuning import Tuning
from paperkin.terms.evidence import FIRST_GUESS, Evidence
from paperkin.terms.keys import Keys, pair_keys

BLOCKED = -1
"""The group of a user's entry that forbids a pair. The others' group is their `Evidence`."""


class TranslationTable(NamedTuple):
    links: Links
    """Directed, in order, with weights for strengths. Outside terms are numbered after words."""
    outside_keys: Keys
    blocked_pairs: Keys


def translation_table(
    found: Links,
    relatives: Links,
    lexicon: Listing,
    own: Listing,
    vocabulary: Vocabulary,
    frequencies: Integers,
    tuning: Tuning,
) -> TranslationTable:
    """`found` are guessed or learnt, `lexicon` is built in and `own` is the user's."""
    languages = vocabulary.word_languages
    senses = np.sqrt(lexicon.senses(frequencies))
    is_blocked = own.termbase.groups == BLOCKED
    listed = [
        _ListedPairs.of(lexicon, lexicon.frequencies(frequencies) > 0, senses, Evidence.BUILT_IN),
        _ListedPairs.of(own, (own.frequencies(frequencies) > 0) & ~is_blocked, 1, None),
    ]
    outside = np.unique(np.concatenate([p.keys[p.links.first == IGNORED] for p in listed]))
    trusted = Links.join(*(p.numbered(outside, len(vocabulary)) for p in listed), directed=True)
    trusted = trusted.where(trusted.strengths >= tuning.least_strength)
    # An outside term has no language here, and no word of its own to count for more.
    own_languages = np.append(languages, np.full(len(outside), -1))
    keys = np.concatenate([vocabulary.keys, outside])
    blocked = np.unique(pair_keys(*(own.keys[s] for s in own.pairs(np.flatnonzero(is_blocked)))))

    def allowed(links: Links) -> Links:
        return links.where(~look_up(blocked, pair_keys(keys[links.first], keys[links.second]))[1])

    is_within = own_languages[trusted.first] == languages[trusted.second]
    weights = trusted.strengths * np.where(is_within, tuning.synonym_weight, tuning.trust)
    trusted = trusted._replace(strengths=weights)
    across = trusted.where(~is_within)
    others = _weighed(Links.join(found, relatives), languages, tuning)
    others = others.where(~_silenced(others, across, languages, tuning))
    inflected = _onward(allowed(across), _weighed(relatives, languages, tuning), len(languages))
    links = allowed(Links.join(trusted, others, inflected, directed=True))
    return TranslationTable(_with_themselves(links, frequencies), outside, blocked)


class _ListedPairs(NamedTuple):
    links: Links
    keys: Keys
    """Those of the links' first terms."""

    @classmethod
    def of(
        cls, listing: Listing, is_target: Mask, senses: Floats | float, why: Evidence | None
    ) -> "_ListedPairs":
        sources, targets = listing.pairs(np.flatnonzero(is_target))
        weights = np.broadcast_to(senses, len(listing.keys))
        evidence = np.full(len(sources), why) if why else listing.termbase.groups[sources]
        ends = listing.words[sources], listing.words[targets]
        return cls(
            Links(*ends, weights[sources] * weights[targets], evidence), listing.keys[sources]
        )

    def numbered(self, outside: Keys, word_count: int) -> Links:
        rows = word_count + outside.searchsorted(self.keys)
        first = self.links.first
        return self.links._replace(first=np.where(first == IGNORED, rows, first))


def _silenced(links: Links, listed: Links, languages: Integers, tuning: Tuning) -> Mask:
    """A term that has a listed translation loses its guesses, in that language and in its own.

    The lexicon holds no general senses, so it leaves a sure guess: model is модель, though only
    modelling is listed. What the user has said is all that there is to say.
    """
    is_within = languages[links.first] == languages[links.second]

    def settled_by(pairs: Links) -> Mask:
        across = np.isin(links.groups(languages), pairs.groups(languages))
        return np.where(is_within, np.isin(links.first, pairs.first), across)

    sure = tuning.sure_strength * np.where(is_within, tuning.synonym_weight, 1)
    silenced: Mask = settled_by(listed) & (links.strengths < sure)
    silenced |= settled_by(listed.where(listed.evidence < Evidence.BUILT_IN))
    return silenced & (links.evidence >= FIRST_GUESS)


def _weighed(found: Links, languages: Integers, tuning: Tuning) -> Links:
    """A link weighs less if its words have stronger links."""
    links = found.both_ways()
    squares = links.strengths * links.strengths
    across = squares * squares / np.tile(links.peaks(languages).reshape(2, -1).prod(axis=0), 2)
    across = np.where(links.evidence == Evidence.SAME_WORD, 1, np.minimum(across, tuning.trust))
    within = languages[links.first] == languages[links.second]
    return links._replace(strengths=np.where(within, tuning.synonym_weight * squares, across))


def _onward(links: Links, kin: Links, word_count: int) -> Links:
    """From each link's first term to the kin of its second."""
    kin = kin.where(kin.first.argsort(kind="stable"))
    places, sizes = spans(kin.first.searchsorted(np.arange(word_count + 1)), links.second)
    first, _, strengths, evidence = links.where(np.repeat(np.arange(len(sizes)), sizes))
    return Links(first, kin.second[places], strengths * kin.strengths[places], evidence)


def _with_themselves(links: Links, frequencies: Integers) -> Links:
    """A word that some text has stands for itself."""
    words = np.flatnonzero(frequencies)
    joined = Links.chain(Links.of(words, words, 1, Evidence.SAME_WORD), links)
    return joined.where(joined.first.argsort(kind="stable"))
