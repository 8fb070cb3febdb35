"""Finding a typed term in a term list, in any inflection and word order."""

from collections.abc import Iterable, Iterator

import numpy as np

from paperkin.store.index_files import unpack_strings
from paperkin.terms.entries import TermEntry
from paperkin.terms.keys import Keys
from paperkin.terms.termbase import Concept, Termbase
from paperkin.text.spelling import fold
from paperkin.text.words import content_words, split_words


def term_key(term: str, lang: str) -> int:
    """0 for what cannot be searched for."""
    return int(_keys(Termbase.of([Concept([(lang, term.lower())])])).sum())


def listed_with(termbase: Termbase, term: str, lang: str) -> list[tuple[str, str]]:
    """The language and spelling of the other terms of its concepts."""
    names, spellings = unpack_strings(termbase.languages), unpack_strings(termbase.spellings)
    if lang not in names:
        return []
    first_forms = termbase.term_forms[termbase.term_starts[:-1]]
    places = termbase.language_starts.searchsorted(first_forms, "right") - 1
    is_it = np.isin(_keys(termbase), _keys(Termbase.of([Concept([(lang, term)])])))
    is_it |= np.array([fold(spelling) == fold(term) for spelling in spellings])
    is_it &= places == names.index(lang)
    others = np.flatnonzero(np.isin(termbase.concepts, termbase.concepts[is_it]) & ~is_it)
    return list(dict.fromkeys((names[places[n]], spellings[n]) for n in others.tolist()))


def entries_about(entries: Iterable[TermEntry], term: str, lang: str) -> Iterator[TermEntry]:
    """Each is turned so that the term comes first."""
    key = term_key(term, lang)
    # Lemmatising a whole thesaurus would take seconds.
    starts = [word[:2] for word in content_words(split_words(term.lower()), lang)]
    for entry in entries:
        turned = TermEntry(entry.translation, entry.translation_lang, *entry[:2], entry.kind)
        for side in (entry, turned):
            if side.term_lang == lang:
                folded = fold(side.term)
                is_near = key and all(start in folded for start in starts)
                if folded == fold(term) or (is_near and term_key(side.term, lang) == key):
                    yield side
                    break


def _keys(termbase: Termbase) -> Keys:
    keys: Keys = np.add.reduceat(
        termbase.lemma_keys[termbase.term_forms], termbase.term_starts[:-1]
    )
    return keys
