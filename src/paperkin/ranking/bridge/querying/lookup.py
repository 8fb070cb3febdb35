"""What the translation table says of a term, for callers that do not rank."""

from typing import NamedTuple

import numpy as np

from paperkin.ranking.bridge.index.links import Links
from paperkin.ranking.bridge.index.vocabulary import COMPOUND, PLAIN
from paperkin.ranking.bridge.querying.numbering import number_words
from paperkin.ranking.bridge.querying.ranker import BridgeRanker
from paperkin.terms.evidence import FIRST_GUESS, Evidence
from paperkin.text.words import split_words


class Translation(NamedTuple):
    term: str
    translation: str
    lang: str
    """The translation's. In the term's own language it is a synonym."""
    weight: float
    """What a match of it counts for, where the term itself counts 1."""
    source: str
    """`user`, `imported`, `built-in`, `learnt`, `same word`, `spelling` or `encoder`."""


def translations(ranker: BridgeRanker, term: str, lang: str) -> list[Translation]:
    """Those that a search uses for the term as a whole, the most trusted first."""
    vocabulary = ranker.dictionary.vocabulary
    links = _links(ranker, term, lang)
    if len(_rows(ranker, term, lang)[1]) == 1:
        links = _with_weights_of(links, _analysed(ranker, term, lang))
    if links is None:
        return []
    languages = vocabulary.word_languages[links.second]
    is_itself = (links.evidence == Evidence.SAME_WORD) & (languages == vocabulary.place_of(lang))
    links = links.where((languages > 0) & ~is_itself)
    links = links.where(np.lexsort((-links.strengths, links.evidence)))
    return [
        Translation(
            term,
            vocabulary.spellings[word],
            vocabulary.languages[vocabulary.word_languages[word]],
            round(weight, 2),
            Evidence(evidence).label,
        )
        for _, word, weight, evidence in zip(*(column.tolist() for column in links), strict=True)
    ]


def equivalents(ranker: BridgeRanker, text: str, lang: str) -> list[tuple[str, str]]:
    """Each language and spelling of the whole text's trusted translations that some paper has."""
    vocabulary = ranker.dictionary.vocabulary
    if (links := _links(ranker, text, lang)) is None:
        return []
    is_trusted = (links.evidence > Evidence.SAME_WORD) & (links.evidence < FIRST_GUESS)
    places = vocabulary.word_languages[links.second]
    is_trusted &= (places != vocabulary.place_of(lang)) & (links.strengths > 0.5)
    return [
        (vocabulary.languages[vocabulary.word_languages[word]], vocabulary.spellings[word])
        for word in links.second[is_trusted].tolist()
    ]


def has_translation(ranker: BridgeRanker, word: str, lang: str) -> bool:
    """Whether it is a listed term, even one that leads to none of the library's papers."""
    from paperkin.terms.built_in import is_built_in

    return _links(ranker, word, lang) is not None or is_built_in(word, lang)


def is_understood(ranker: BridgeRanker, word: str, lang: str) -> bool:
    """Whether it matches anything, if only by a guess."""
    return bool(len(_analysed(ranker, word, lang).first))


def untranslated(ranker: BridgeRanker, count: int) -> list[tuple[str, str, int]]:
    """The commonest terms with no trusted translation, with their languages and frequencies."""
    dictionary, vocabulary = ranker.dictionary, ranker.dictionary.vocabulary
    languages, size = vocabulary.word_languages, len(vocabulary)
    links = dictionary.links(np.arange(size))
    is_trusted = (links.evidence < FIRST_GUESS) & (
        languages[links.first] != languages[links.second]
    )
    # A term left in Latin letters in both languages needs none, but a stray word may.
    frequencies = dictionary.document_frequencies[dictionary.offset :].copy()
    is_trusted &= (links.evidence > Evidence.SAME_WORD) | (frequencies[links.second] > 1)
    frequencies[links.first[is_trusted]] = 0
    frequencies[(languages == 0) | ~np.isin(vocabulary.kinds, (PLAIN, COMPOUND))] = 0
    words = np.argsort(-frequencies, kind="stable")[: np.count_nonzero(frequencies)].tolist()
    found = (word for word in words if not vocabulary.lemmas[word].isdigit())
    return [
        (vocabulary.spellings[word], vocabulary.languages[languages[word]], int(frequencies[word]))
        for word, _ in zip(found, range(count), strict=False)
    ]


def _links(ranker: BridgeRanker, text: str, lang: str) -> Links | None:
    """Those of the term that is the whole text, if the table has a row for it."""
    row = _rows(ranker, text, lang)[0]
    if row is None or row >= len(ranker.dictionary.word_weights):
        return None
    return ranker.dictionary.links(np.array([row]))


def _analysed(ranker: BridgeRanker, word: str, lang: str) -> Links:
    numbered = number_words(ranker.dictionary, split_words(word), lang)
    return ranker.planner.typed_analyser.analyse(numbered, word).links


def _with_weights_of(table: Links | None, used: Links) -> Links:
    """A search also makes links on the spot, and raises the best of the table's."""
    if table is None:
        return used
    weights = {(word, why): weight for _, word, weight, why in zip(*table, strict=True)}
    kept = [weights.get((word, why), weight) for _, word, weight, why in zip(*used, strict=True)]
    return used._replace(strengths=np.array(kept))


def _rows(ranker: BridgeRanker, text: str, lang: str) -> tuple[int | None, list[int]]:
    """The row of the whole text, and those of its words."""
    numbered = number_words(ranker.dictionary, split_words(text), lang)
    words, compounds = numbered.words, numbered.compounds
    places = np.flatnonzero(words >= 0)
    if len(places) < 2:
        return next(iter(words[places].tolist()), None), words[places].tolist()
    whole = compounds.terms[(compounds.first == places[0]) & (compounds.last == places[-1])]
    return next(iter(whole.tolist()), None), words[places].tolist()
