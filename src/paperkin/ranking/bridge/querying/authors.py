"""Which of a typed query's words are authors' names."""

from typing import NamedTuple

from paperkin.ranking.bridge.index.dictionary import TermDictionary
from paperkin.ranking.bridge.index.vocabulary import AUTHORS
from paperkin.text.spelling import name_keys


class Named(NamedTuple):
    source: int
    name: int
    """A word of the authors' language."""
    share: float
    """How far the source is that name rather than a word."""


def authors_named(
    dictionary: TermDictionary, forms: list[str], lemmas: list[str], words: list[int]
) -> list[Named]:
    """The query's distinct words: as typed, lemmatised, and as numbers that may be no word's."""
    authors = dictionary.vocabulary.forms[AUTHORS]
    frequencies = dictionary.document_frequencies[dictionary.offset :]
    found = []
    for source, (form, lemma, word) in enumerate(zip(forms, lemmas, words, strict=True)):
        # The lemma undoes a name's case ending, but also turns Хохлова into Хохлов.
        keys = name_keys(form) + name_keys(lemma) if authors else []
        for name in [authors[key] for key in keys if key in authors][:1]:
            as_word = frequencies[word] if word < len(frequencies) else 0
            found.append(Named(source, name, frequencies[name] / (frequencies[name] + as_word)))
    return found
