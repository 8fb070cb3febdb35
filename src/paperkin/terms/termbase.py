"""Concepts and their terms in any languages, lemmatised and held as arrays."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from itertools import count
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from paperkin.arrays import Integers
from paperkin.store.index_files import Index, pack_strings
from paperkin.terms.keys import MOST_WORDS, Keys, word_keys
from paperkin.text.capitals import is_abbreviation
from paperkin.text.lemmas import lemmas_of
from paperkin.text.words import content_words, split_words

Strings = NDArray[np.uint8]


class Concept(NamedTuple):
    terms: Sequence[tuple[str, str]]
    """Each is a language and a spelling. All mean the same."""
    group: int = 0
    """The lexicon's field, or the kind of a user's entry."""


@dataclass(frozen=True)
class Termbase:
    """A term with several senses stands once for each."""

    languages: Strings
    language_starts: Integers
    """Language l has the forms from `language_starts[l]` to `language_starts[l + 1]`."""
    forms: Strings
    """Folded, except for abbreviations in capitals."""
    lemmas: Strings
    lemma_keys: Keys
    term_starts: Integers
    """Term t has the forms `term_forms[term_starts[t]:term_starts[t + 1]]`."""
    term_forms: Integers
    spellings: Strings
    concepts: Integers
    """Each term's concept, ascending."""
    groups: Integers
    """Each term's concept's group."""

    @classmethod
    def of(cls, concepts: Iterable[Concept]) -> Self:
        numbers = count()
        forms: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(numbers.__next__))
        items: list[int] = []
        spellings, facts = [], []
        for number, concept in enumerate(concepts):
            for lang, spelling in concept.terms:
                in_capitals = spelling.isupper() and is_abbreviation(spelling)
                words = [spelling] if in_capitals else content_words(split_words(spelling), lang)
                if 0 < len(words) <= MOST_WORDS:
                    items += map(forms[lang].__getitem__, words)
                    spellings.append(" ".join(spelling.split()))
                    facts.append((len(items), number, concept.group))
        ends, owners, groups = np.array(facts, np.int32).reshape(-1, 3).T
        places = np.argsort([n for table in forms.values() for n in table.values()])
        lemmas = {lang: lemmas_of(list(table), lang, table) for lang, table in forms.items()}
        keys = [word_keys(words, lang) for lang, words in lemmas.items()]
        return cls(
            languages=pack_strings(forms),
            language_starts=np.cumsum([0, *map(len, forms.values())]),
            forms=pack_strings(form for table in forms.values() for form in table),
            lemmas=pack_strings(lemma for words in lemmas.values() for lemma in words),
            lemma_keys=np.concatenate([np.empty(0, np.uint64), *keys]),
            term_starts=np.append(0, ends),
            term_forms=places[items].astype(np.int32),
            spellings=pack_strings(spellings),
            concepts=owners,
            groups=groups,
        )

    def __len__(self) -> int:
        return len(self.concepts)

    def as_index(self) -> Index:
        arrays: dict[str, Any] = {field.name: getattr(self, field.name) for field in fields(self)}
        return Index({}, arrays)
