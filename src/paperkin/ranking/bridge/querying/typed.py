"""A few typed words. Each is matched on its own, so a wrong link has nothing to outvote it."""

import math
import re
from collections import Counter
from functools import lru_cache, partial
from itertools import chain, compress, pairwise
from typing import NamedTuple

import numpy as np

from paperkin.arrays import Floats, Integers, look_up, unit
from paperkin.memos import memoised
from paperkin.ranking.bridge.index.dictionary import TermDictionary
from paperkin.ranking.bridge.index.links import Links
from paperkin.ranking.bridge.index.vocabulary import ABBREVIATION, PLAIN
from paperkin.ranking.bridge.querying.analysis import Analysis
from paperkin.ranking.bridge.querying.authors import authors_named
from paperkin.ranking.bridge.querying.numbering import Numbered
from paperkin.ranking.bridge.querying.oov import Guesser
from paperkin.ranking.bridge.tuning import Tuning
from paperkin.terms.evidence import FIRST_GUESS, Evidence
from paperkin.terms.keys import pair_keys, word_keys
from paperkin.text.capitals import is_abbreviation
from paperkin.text.lemmas import citation_form
from paperkin.text.spelling import fold

_WORD = re.compile(r"\w+")
# Of a few words, the rarest says what is sought, more so than in a text.
_IDF_POWER = 1.4
# At 1, any guess would match as well as the word itself.
_BEST_LINK_POWER = 0.75


class _Meaning(NamedTuple):
    """What one of the query's terms stands for."""

    idf: float
    vector: Floats
    links: list[tuple[int, float, int, int]]
    """Each has a word, its weight, the evidence and the word's language."""
    is_settled: bool
    """Whether a guess could add nothing."""


class TypedAnalyser:
    def __init__(self, dictionary: TermDictionary, guesser: Guesser, tuning: Tuning) -> None:
        self._dictionary, self._guesser, self._tuning = dictionary, guesser, tuning
        self._vocabulary = dictionary.vocabulary
        self._listed = memoised(self._look_up, 1 << 14)
        self._names = lru_cache(maxsize=1 << 14)(partial(authors_named, dictionary))
        nowhere = np.zeros(dictionary.vectors.shape[1], np.float32)
        self._unknown = _Meaning(guesser.highest_idf, nowhere, [], False)

    def analyse(self, numbered: Numbered, text: str) -> Analysis:
        words = numbered.words.tolist()
        content = [word for word in words if word >= 0]
        compounds = list(zip(*(each.tolist() for each in numbered.compounds), strict=True))
        counts = Counter(content + [term for term, _, _ in compounds])
        place = self._vocabulary.place_of(numbered.lang)
        meanings = {term: self._listed(term, place) for term in counts}
        self._add_listed(meanings, numbered)
        self._add_names(meanings, numbered, text)
        if unsettled := [word for word in dict.fromkeys(content) if not meanings[word].is_settled]:
            self._add_guesses(meanings, unsettled, numbered, text)
        if len(self._dictionary.blocked_pairs):
            self._drop_blocked(meanings, set(content), numbered)

        weights = [(1 + math.log(counts[term])) * m.idf**_IDF_POWER for term, m in meanings.items()]
        bigrams, bigram_weights = self._bigrams([meanings[word] for word in content])
        wanted = {term: meaning.links for term, meaning in meanings.items()}
        for term, first, last in {each[0]: each for each in compounds}.values():
            # A paper that has the whole term's translation has all of its words.
            whole = [link for link in wanted[term] if link[0] != term]
            for word in {word for word in words[first : last + 1] if word >= 0}:
                wanted[word] = wanted[word] + whole
        cells = chain.from_iterable(chain.from_iterable(wanted.values()))
        columns = np.fromiter(cells, float).reshape(-1, 4).T
        sources = np.arange(len(wanted)).repeat([len(links) for links in wanted.values()])
        links = Links(sources, columns[0].astype(np.intp), columns[1], columns[2].astype(np.int8))
        labels = self._labels(list(meanings), numbered, text)
        shares = np.array(weights) / (math.hypot(*weights) or 1)
        vectors = np.array([m.vector for m in meanings.values()] or [self._unknown.vector])
        vector = shares.astype(np.float32) @ vectors[: len(shares)]
        length = math.hypot(*(meaning.idf for meaning in meanings.values())) or 1
        return Analysis(labels, shares, links, bigrams, bigram_weights / length, vector)

    def _labels(self, terms: list[int], numbered: Numbered, text: str) -> list[str]:
        spelled, size = self._vocabulary.spellings, len(self._vocabulary)
        if max(terms, default=-1) < size:
            return [spelled[term] for term in terms]
        typed, shown = numbered.as_typed(), numbered.as_shown()
        capitals = _abbreviations(text, numbered)
        return [spelled[t] if t < size else capitals.get(typed[t], shown[t]) for t in terms]

    def _look_up(self, term: int, place: int) -> _Meaning:
        dictionary, vocabulary = self._dictionary, self._vocabulary
        if term >= len(dictionary.word_weights):
            return self._unknown
        idf, links = float(dictionary.word_weights[term]), dictionary.links(np.array([term]))
        rows = dictionary.vector_rows[links.second]
        if term >= len(vocabulary):
            vector = unit(links.strengths[rows >= 0] @ dictionary.vectors[rows[rows >= 0]])
            return _Meaning(idf, vector, self._ranked(links), bool(len(rows)))
        row, kind = dictionary.vector_rows[term], vocabulary.kinds[term]
        is_listed = any(Evidence.SAME_WORD < why < FIRST_GUESS for why in links.evidence.tolist())
        is_settled = row >= 0 or kind != PLAIN or is_listed
        languages, frequencies = vocabulary.word_languages, dictionary.document_frequencies
        if languages[term] != place and kind < ABBREVIATION and not is_listed:
            # A word of the query's language has strayed into texts of another, in which its
            # commoner synonyms are its translations.
            is_commoner = (
                frequencies[links.second + dictionary.offset]
                > frequencies[term + dictionary.offset]
            )
            is_translation = is_commoner & (languages[links.second] == languages[term])
            raised = np.minimum(links.strengths / self._tuning.synonym_weight, self._tuning.trust)
            links = links._replace(strengths=np.where(is_translation, raised, links.strengths))
            is_settled = row >= 0
        ranked = self._ranked(links)
        if kind == ABBREVIATION:  # Whoever types one wants it, and it may stand for other things.
            ranked = [
                (w, p * (self._tuning.synonym_weight if why else 1), why, lang)
                for w, p, why, lang in ranked
            ]
        vector = dictionary.vectors[row] if row >= 0 else self._unknown.vector
        return _Meaning(idf, vector, ranked, bool(is_settled))

    def _ranked(self, links: Links) -> list[tuple[int, float, int, int]]:
        """A weak link is raised if it is the best that its language has."""
        languages = self._vocabulary.word_languages[links.second]
        peaks = np.zeros(len(self._dictionary.text_counts))
        np.maximum.at(peaks, languages, links.strengths)
        weights = links.strengths / peaks[languages] ** _BEST_LINK_POWER
        columns = links.second, weights, links.evidence, languages
        return list(zip(*(column.tolist() for column in columns), strict=True))

    def _add_listed(self, meanings: dict[int, _Meaning], numbered: Numbered) -> None:
        """What is listed for a word holds, though only another language's texts have it."""
        for word, lemma in numbered.strays.items():
            rows = self._dictionary.listed.find(word_keys([lemma], numbered.lang))[1]
            if listed := self._ranked(self._dictionary.links(rows)):
                linked, meaning = {link[0] for link in listed}, meanings[word]
                sure = [k for k in meaning.links if k[2] < FIRST_GUESS and k[0] not in linked]
                meanings[word] = meaning._replace(links=sure + listed, is_settled=True)

    def _drop_blocked(
        self, meanings: dict[int, _Meaning], words: set[int], numbered: Numbered
    ) -> None:
        """By the lemma in the query's language: a guess knows only the form, a stray its own."""
        for word in words:
            lemma, links = numbered.strays.get(word), meanings[word].links
            key = word_keys([lemma or self._lemma(word, numbered)], numbered.lang)
            pairs = pair_keys(key, self._vocabulary.keys[[link[0] for link in links]])
            is_blocked = look_up(self._dictionary.blocked_pairs, pairs)[1]
            meanings[word] = meanings[word]._replace(links=list(compress(links, ~is_blocked)))

    def _add_names(self, meanings: dict[int, _Meaning], numbered: Numbered, text: str) -> None:
        typed = {
            w: form
            for w, form in zip(numbered.words.tolist(), numbered.forms, strict=True)
            if w >= 0
        }
        is_lone_capital = len(typed) == 1 and text.istitle()
        for word, form in typed.items():
            if names := self._names(form, self._lemma(word, numbered), word, is_lone_capital):
                meaning = meanings[word]
                links = [(name, share, Evidence.SAME_WORD, 0) for name, share in names.items()]
                is_settled = meaning.is_settled or max(names.values()) > 0.5
                meanings[word] = meaning._replace(
                    links=[*meaning.links, *links], is_settled=is_settled
                )

    def _add_guesses(
        self, meanings: dict[int, _Meaning], terms: list[int], numbered: Numbered, text: str
    ) -> None:
        """An abbreviation gets none."""
        capitals = _abbreviations(text, numbered)
        typed = numbered.as_typed()
        terms = [term for term in terms if typed[term] not in capitals]
        read = [citation_form(typed[t], self._lemma(t, numbered), numbered.lang) for t in terms]
        guesses = self._guesser.guesses(read, numbered.lang)
        for term, guess in zip(terms, guesses, strict=True):
            meaning = meanings[term]
            linked = {link[0] for link in meaning.links}
            fresh = [link for link in self._ranked(guess.links) if link[0] not in linked]
            idf = meaning.idf if meaning.links else guess.idf
            meanings[term] = _Meaning(idf, guess.vector, meaning.links + fresh, True)

    def _lemma(self, word: int, numbered: Numbered) -> str:
        return numbered.lemmas.get(word) or self._vocabulary.lemmas[word]

    def _bigrams(self, meanings: list[_Meaning]) -> tuple[Integers, Floats]:
        """Those of neighbouring words, and of their translations."""
        dictionary, least = self._dictionary, self._tuning.least_strength
        likely = [[link for link in m.links if link[1] > least] for m in meanings]
        pairs = {
            (a << 32 | b if a < b else b << 32 | a): ours * theirs
            for first, second in pairwise(likely)
            for a, ours, _, lang in first
            for b, theirs, _, other in second
            if lang == other
        }
        places, present = look_up(dictionary.bigrams, np.fromiter(pairs, np.int64, len(pairs)))
        weights = np.fromiter(pairs.values(), float, len(pairs))[present]
        places = places[present]
        return places, weights * dictionary.bigram_weights[places] * self._tuning.bigram_weight


def _abbreviations(text: str, numbered: Numbered) -> dict[str, str]:
    """Each one's spelling, by its folded form. In a whole query in capitals, they tell nothing."""
    is_shouted = text.isupper() and len(numbered.forms) > 1
    return {fold(w): w for w in _WORD.findall(text) if is_abbreviation(w) and not is_shouted}
