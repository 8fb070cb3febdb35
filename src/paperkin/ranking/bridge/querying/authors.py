"""Which of a typed query's words are authors' names."""

from typing import NamedTuple

from paperkin.ranking.bridge.index.dictionary import TermDictionary
from paperkin.ranking.bridge.index.vocabulary import AUTHORS
from paperkin.text.name_variants import keys_meant
from paperkin.text.spelling import name_keys

# Of two spellings of a name, the one with the most papers leads, and the other follows closely.
_PRIOR_POWER = 0.25


class Named(NamedTuple):
    source: int
    name: int
    """A word of the authors' language."""
    share: float
    """How far the source is that name rather than a word."""


def authors_named(
    dictionary: TermDictionary, forms: list[str], lemmas: list[str], words: list[int], text: str
) -> list[Named]:
    """The text's distinct words: as typed, lemmatised, and as numbers that may be no word's."""
    authors = dictionary.vocabulary.forms[AUTHORS]
    frequencies = dictionary.document_frequencies[dictionary.offset :]

    def papers(keys: list[str]) -> dict[int, int]:
        return {authors[key]: int(frequencies[authors[key]]) for key in keys if key in authors}

    found: list[Named] = []
    for source, (form, lemma, word) in enumerate(zip(forms, lemmas, words, strict=True)):
        if not authors:
            break
        as_word = frequencies[word] if word < len(frequencies) else 0
        is_listed = len(frequencies) <= word < len(dictionary.word_weights)
        counts = papers(keys_meant(form, authors))
        # What is mostly a word is a name only as it stands, or as its lemma does.
        if is_listed or sum(counts.values()) <= as_word:
            exact = papers(name_keys(form))
            counts = exact or papers(name_keys(lemma))
            # Nobody asks for a subject by one inflected word with a capital: Малых is a person.
            if exact and form != lemma and text.istitle() and len(forms) == 1:
                as_word = 0
        if total := sum(counts.values()):
            share, most = total / (total + as_word), max(counts.values())
            found += [
                Named(source, name, share * (count / most) ** _PRIOR_POWER)
                for name, count in counts.items()
            ]
    return found
