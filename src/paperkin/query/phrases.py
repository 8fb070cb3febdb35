"""The ways in which a paper may have a typed phrase: inflected, or in a trusted translation."""

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

from paperkin.query.library_words import words_of_library
from paperkin.ranking.bridge.querying.lookup import equivalents
from paperkin.text.lookalikes import fold_letters
from paperkin.text.words import content_words, folded_words

if TYPE_CHECKING:
    from paperkin.ranking.bridge.querying.ranker import BridgeRanker

Slots = tuple[frozenset[str], ...]

_MOST_TRANSLATIONS = 12
_MOST_WORD_BY_WORD = 3


def wordings(ranker: "BridgeRanker", text: str, lang: str) -> list[Slots]:
    """For each wording, the forms that may stand in each of its places."""
    inflections = words_of_library(ranker).inflections
    terms = [term for _, term in _trusted(ranker, text, lang)][:_MOST_TRANSLATIONS]
    whole = (tuple(map(inflections, folded_words(each))) for each in (text, *terms))
    return [*filter(None, whole), *_word_by_word(ranker, text, lang)]


def _trusted(ranker: "BridgeRanker", text: str, lang: str) -> list[tuple[str, str]]:
    borrowed = words_of_library(ranker).in_other_letters(fold_letters(text))
    return list(dict.fromkeys([*borrowed, *equivalents(ranker, text, lang)]))


def _word_by_word(ranker: "BridgeRanker", text: str, lang: str) -> Iterator[Slots]:
    """In the order typed and in reverse, as `sentence compression` is `сжатие предложений`."""
    words = content_words(folded_words(text), lang)
    if not 1 < len(words) <= _MOST_WORD_BY_WORD:
        return
    inflections = words_of_library(ranker).inflections
    slots: dict[str, list[frozenset[str]]] = defaultdict(lambda: [frozenset()] * len(words))
    for place, word in enumerate(words):
        for other, term in _trusted(ranker, word, lang):
            if len(forms := folded_words(term)) == 1:
                slots[other][place] |= inflections(forms[0])
    for translated in filter(all, slots.values()):
        yield tuple(translated)
        yield tuple(reversed(translated))
