"""Papers read once into streams of numbered word forms."""

from array import array
from collections import Counter, defaultdict
from itertools import count

import numpy as np

from paperkin.arrays import Integers, blocks
from paperkin.papers import Paper, Text
from paperkin.ranking.bridge.index.streams import Stream
from paperkin.ranking.bridge.index.vocabulary import AUTHORS
from paperkin.text.capitals import capitalised_words, defined_abbreviations, is_abbreviation
from paperkin.text.spelling import fold, name_words
from paperkin.text.words import split_words

# Where more of the words have a capital, as all German nouns do, it tells no name.
_MOST_CAPITALS = 0.15


class Tape:
    def __init__(self, forms: dict[str, dict[str, int]]) -> None:
        self._items, self._starts, self._forms = array("i"), array("q", [0]), forms

    def append(self, words: list[str], lang: str) -> None:
        self._items.fromlist(list(map(self._forms[lang].__getitem__, words)))
        self._starts.append(len(self._items))

    def counts(self, size: int) -> Integers:
        items, counts = np.frombuffer(self._items, np.int32), np.zeros(size, np.int64)
        for block in blocks(len(items), 1 << 22):
            counts += np.bincount(items[block], minlength=size)
        return counts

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
        self.texts = Tape(self.forms)
        self.authors = Tape(self.forms)
        self.parallel = Tape(self.forms)
        """Passages that say the same in two languages: 0 and 1, 2 and 3, and so on."""
        self.keywords = Tape(self.forms)
        """Those of bilingual papers."""
        self.keyword_spellings: list[str] = []
        self.keyword_lists: list[tuple[range, range]] = []
        """Where one paper's keywords stand, in two languages."""
        self.definitions: Counter[tuple[str, str, str]] = Counter()
        """A language, a long form and its abbreviation."""
        self._capitalised: dict[str, Counter[str]] = defaultdict(Counter)

    def add(self, number: int, paper: Paper) -> None:
        names = name_words(" ".join(paper.authors))
        for text in paper.texts:
            self.numbers.append(number)
            self.languages.append(text.lang)
            self.texts.append(split_words(text.content), text.lang)
            self.authors.append(names, AUTHORS)
            self._note_capitals(text)
        for other in paper.texts[1:]:
            self._add_translation(paper.texts[0], other)

    def form_counts(self) -> Integers:
        return self.texts.counts(sum(map(len, self.forms.values())))

    def times_in_capitals(self, form: str, lang: str) -> int:
        return self._capitalised[lang].get(form.upper(), 0)

    def capitalised(self, totals: Integers) -> dict[str, dict[str, str]]:
        """By language, the spelling of each form that mostly has capitals."""
        found: dict[str, dict[str, str]] = {}
        for lang, counts in self._capitalised.items():
            numbers, spellings = self.forms[lang], dict[str, str]()
            has_names = counts.total() < _MOST_CAPITALS * totals[list(numbers.values())].sum()
            by_form: Counter[str] = Counter()
            for spelled, times in counts.most_common():
                if (form := fold(spelled)) in numbers and (has_names or is_abbreviation(spelled)):
                    spellings.setdefault(form, spelled)
                    by_form[form] += times
            found[lang] = {
                f: s for f, s in spellings.items() if 2 * by_form[f] >= totals[numbers[f]]
            }
        return found

    def _note_capitals(self, text: Text) -> None:
        # A title may capitalise any word.
        found = list(filter(is_abbreviation, capitalised_words(text.title)))
        for part in filter(None, (text.abstract, text.body, *text.keywords)):
            found += capitalised_words(part)
            for long, short in defined_abbreviations(part):
                self.definitions[text.lang, long, short] += 1
        self._capitalised[text.lang].update(found)

    def _add_translation(self, ours: Text, theirs: Text) -> None:
        for passages in (ours.title, theirs.title), (ours.abstract, theirs.abstract):
            if all(passages):
                self.parallel.append(split_words(passages[0])[:300], ours.lang)
                self.parallel.append(split_words(passages[1])[:300], theirs.lang)
        if ours.keywords and theirs.keywords:
            self.keyword_lists.append((self._add_keywords(ours), self._add_keywords(theirs)))

    def _add_keywords(self, text: Text) -> range:
        start = len(self.keywords)
        for keyword in text.keywords:
            self.keywords.append(split_words(keyword), text.lang)
            self.keyword_spellings.append(" ".join(keyword.split()))
        return range(start, len(self.keywords))
