"""Which of a typed query's words are authors' names."""

from paperkin.ranking.bridge.index.dictionary import TermDictionary
from paperkin.ranking.bridge.index.vocabulary import AUTHORS
from paperkin.text.name_variants import keys_meant
from paperkin.text.spelling import name_keys

# Of two spellings of a name, the one with the most papers leads, and the other follows closely.
_PRIOR_POWER = 0.25


def authors_named(
    dictionary: TermDictionary, form: str, lemma: str, word: int, is_lone_capital: bool
) -> dict[int, float]:
    """Words of the authors' language, each with how far the form is that name rather than a word.

    `word` is the form's number, which may be no word's.
    """
    if not (authors := dictionary.vocabulary.forms[AUTHORS]):
        return {}
    frequencies = dictionary.document_frequencies[dictionary.offset :]

    def papers(keys: list[str]) -> dict[int, int]:
        return {authors[key]: int(frequencies[authors[key]]) for key in keys if key in authors}

    as_word = int(frequencies[word]) if word < len(frequencies) else 0
    is_listed = len(frequencies) <= word < len(dictionary.word_weights)
    counts = papers(keys_meant(form, authors))
    # What is mostly a word is a name only as it stands, or as its lemma does.
    if is_listed or sum(counts.values()) <= as_word:
        exact = papers(name_keys(form))
        counts = exact or papers(name_keys(lemma))
        # Nobody asks for a subject by one inflected word with a capital: Малых is a person.
        if exact and form != lemma and is_lone_capital:
            as_word = 0
    if not (total := sum(counts.values())):
        return {}
    share, most = total / (total + as_word), max(counts.values())
    return {name: share * (count / most) ** _PRIOR_POWER for name, count in counts.items()}
