"""Papers read once into a stream of numbered word forms."""

from array import array
from collections import defaultdict
from itertools import count

import numpy as np

from paperkin.arrays import Integers, blocks
from paperkin.papers import Paper
from paperkin.ranking.bridge.index.streams import Stream, words_of
from paperkin.ranking.bridge.index.vocabulary import AUTHORS
from paperkin.text.spelling import name_words
from paperkin.text.words import split_words


class _Tape:
    def __init__(self) -> None:
        self._items, self._starts = array("i"), array("q", [0])

    def append(self, words: list[str], numbering: dict[str, int]) -> None:
        self._items.fromlist(list(map(numbering.__getitem__, words)))
        self._starts.append(len(self._items))

    def as_words(self, word_of_form: Integers) -> Stream:
        """Call it once: a tape may be too long to copy, so it is renumbered in place."""
        items = np.frombuffer(self._items, np.int32)
        for block in blocks(len(items), 1 << 20):
            items[block] = word_of_form[items[block]]
        return Stream(items, np.frombuffer(self._starts, np.int64))

    def __len__(self) -> int:
        return len(self._starts) - 1


class Corpus:
    """Each text of each paper is a row. A paper's rows are next to each other."""

    def __init__(self) -> None:
        numbers = count()
        self.forms: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(numbers.__next__))
        """By language, each form's number; no two languages share one."""
        self.numbers: list[int] = []
        self.languages: list[str] = []
        self.texts = _Tape()
        self.authors = _Tape()
        self.parallel = _Tape()
        """Passages that say the same in two languages: 0 and 1, 2 and 3, and so on."""
        self.glossary = _Tape()
        """Likewise, but on the user's word."""

    def add(self, number: int, paper: Paper) -> None:
        names = name_words(" ".join(paper.authors))
        for text in paper.texts:
            self.numbers.append(number)
            self.languages.append(text.lang)
            self.texts.append(words_of(text), self.forms[text.lang])
            self.authors.append(names, self.forms[AUTHORS])

    def add_translations(self, paper: Paper) -> None:
        main = paper.texts[0]
        for other in paper.texts[1:]:
            passages = [(main.title, other.title), (main.abstract, other.abstract)]
            if len(main.keywords) == len(other.keywords):
                passages += zip(main.keywords, other.keywords, strict=True)
            else:
                passages.append((" ".join(main.keywords), " ".join(other.keywords)))
            for ours, theirs in filter(all, passages):
                self.parallel.append(split_words(ours)[:300], self.forms[main.lang])
                self.parallel.append(split_words(theirs)[:300], self.forms[other.lang])

    def add_gloss(self, *sides: tuple[str, str]) -> None:
        """Each side is a language and a term in it."""
        for lang, term in sides:
            self.glossary.append(split_words(term), self.forms[lang])
