"""The owner's notes as one more reason for a paper to answer a search.

Notes are in no index. They are matched here, after the ranking, so that nothing which is computed
from an index, shown on the site or published can tell of them.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from paperkin.engines.engine import Scope
from paperkin.methods.registry import DEFAULT_METHOD
from paperkin.papers import Hit, Passage
from paperkin.passages.cutting import passage_spans
from paperkin.query.library_words import words_of_library
from paperkin.ranking.query import TextQuery
from paperkin.selection import Among, AnyOf, Condition, HasPhrase, Not
from paperkin.store import notes
from paperkin.store.catalogue import Catalogue
from paperkin.text.lemmas import lemmatise
from paperkin.text.phrases import PhraseTest
from paperkin.text.spelling import fold
from paperkin.text.words import content_words, folded_words, tokenize

if TYPE_CHECKING:
    from paperkin.engines.embedded import EmbeddedEngine

_MOST_WORDS = 100
_MOST_PAPERS = 500
_MOST_TRANSLATIONS = 3
# The most that notes with all the query's words score, and what a word's translation counts for.
_FULL_SCORE, _TRANSLATED = 0.5, 0.8
_LEAST_SCORE = 0.03


class _MatchedWord(NamedTuple):
    """A word of the query in one paper's notes."""

    credit: float
    word: str
    note: int


class _NoteMatch(NamedTuple):
    score: float
    found: dict[str, _MatchedWord]
    """By the query's word."""


class NoteSearch:
    def __init__(self, catalogue: Catalogue, engine: "EmbeddedEngine") -> None:
        self._catalogue, self._database, self._engine = catalogue, catalogue.database, engine

    def has_word(self, text: str, lang: str) -> bool:
        """Whether notes have it in some form, so that it is no slip."""
        forms = folded_words(text)
        spellings = zip(forms, lemmatise(forms, lang), strict=True)
        return bool(forms) and all(notes.has_any(self._database, each) for each in spellings)

    def widened(self, condition: Condition) -> Condition:
        """A phrase that a query asks for, or rules out, may stand in a note."""
        match condition:
            case HasPhrase("words", slots):
                having = notes.notes_with_all(self._database, slots)
                test = PhraseTest(slots)
                ids = frozenset(i for i, text in having if any(map(test, text.split("\n\n"))))
                return AnyOf((condition, Among(ids))) if ids else condition
            case AnyOf(conditions):
                return AnyOf(tuple(map(self.widened, conditions)))
            case Not(negated):
                return Not(self.widened(negated))
        return condition

    def hits(self, query: TextQuery, scope: Scope, top: int) -> list[Hit]:
        """The engine's hits. A paper's notes make up a share of what its score lacks of 1."""
        matches = self._matches(query, scope)
        if not matches:
            return self._engine.findings(query, scope, top, DEFAULT_METHOD).hits
        ids = notes.ids_of(self._database, matches)
        noted, bare = Among(frozenset(ids.values())), scope.shown._replace(passages=False)
        own = {h.id: h for h in self._among(noted, query, scope._replace(shown=bare), len(ids))}
        scores = {}
        for number, paper_id in ids.items():
            score = min(max(own[paper_id].score, 0), 1) if paper_id in own else 0
            scores[number] = round(score + (1 - score) * matches[number].score, 4)
        best = sorted(scores, key=lambda number: (-scores[number], number))[:top]
        hits = self._among(Not(noted), query, scope, top)
        # A paper that says more than its notes do shows its own passage.
        telling = {ids[n] for n in best if ids[n] in own and own[ids[n]].score > matches[n].score}
        if telling and scope.shown.passages:
            own |= {h.id: h for h in self._among(Among(frozenset(telling)), query, scope, top)}
        for number, paper in self._catalogue.fetch(best).items():
            title = paper.title_in(scope.reader_lang)
            hit = Hit(paper.id, 0, paper.lang, title, (), paper.authors, paper.year)
            hit, found = own.get(paper.id, hit), matches[number].found
            because = dict.fromkeys([*((w, each.word) for w, each in found.items()), *hit.because])
            passage = hit.passage or (self._passage(found) if scope.shown.passages else None)
            hits.append(replace(hit, score=scores[number], because=tuple(because), passage=passage))
        return sorted(hits, key=lambda hit: -hit.score)[:top]

    def _among(self, condition: Condition, query: TextQuery, scope: Scope, top: int) -> list[Hit]:
        narrowed = scope._replace(selection=(*scope.selection, condition))
        return self._engine.findings(query, narrowed, top, DEFAULT_METHOD).hits

    def _matches(self, query: TextQuery, scope: Scope) -> dict[int, _NoteMatch]:
        """By the square of the share of the query's words that notes have, weighted by IDF."""
        library, size = words_of_library(self._engine.bridge()), len(self._catalogue)
        found: dict[int, dict[str, _MatchedWord]] = defaultdict(dict)
        weights = {}
        for form, credits in self._spellings(query):
            papers = set()
            for word, note, paper, count in notes.find_words(self._database, credits):
                credit = credits[word] * (count + 0.75) / (count + 1)
                found[paper][form] = max(
                    _MatchedWord(credit, word, note), found[paper].get(form, _MatchedWord(0, "", 0))
                )
                papers.add(paper)
            weights[form] = math.log1p(size / (1 + len(papers) + library.frequency(form)))
        selected, total = self._engine.selected(scope.selection), sum(weights.values())
        matches = {}
        for paper, own in found.items():
            share = sum(weights[form] * each.credit for form, each in own.items()) / total
            if _FULL_SCORE * share**2 >= _LEAST_SCORE:
                matches[paper] = _NoteMatch(_FULL_SCORE * share**2, own)
        passing = (paper for paper in matches if paper < len(selected) and selected[paper])
        best = sorted(passing, key=lambda paper: (-matches[paper].score, paper))[:_MOST_PAPERS]
        return {paper: matches[paper] for paper in best}

    def _spellings(self, query: TextQuery) -> Iterator[tuple[str, dict[str, float]]]:
        """Each word of the query, with what counts for it in a note and how much."""
        words = content_words(folded_words(query.terms), query.lang)
        forms = list(dict.fromkeys(words))[:_MOST_WORDS]
        plan = self._engine.bridge().planner.plan(query)
        linked: dict[str, list[tuple[float, str]]] = defaultdict(list)
        vocabulary, offset = plan.dictionary.vocabulary, plan.dictionary.offset
        for source, slot, value in zip(*(part.tolist() for part in plan.entries), strict=True):
            word = int(plan.terms[slot]) - offset
            is_word = source >= 0 and word >= 0 and value > 0
            if is_word and vocabulary.languages[vocabulary.word_languages[word]] != query.lang:
                linked[fold(plan.labels[source])].append((value, vocabulary.lemmas[word]))
        for form, lemma in zip(forms, lemmatise(forms, query.lang), strict=True):
            best = sorted(linked[lemma] or linked[form], reverse=True)[:_MOST_TRANSLATIONS]
            translations = {word: _TRANSLATED * value / best[0][0] for value, word in best[::-1]}
            yield form, translations | {form: 1.0, lemma: 1.0}

    def _passage(self, found: dict[str, _MatchedWord]) -> Passage | None:
        """From the note that has most of the words, the paragraph that has most."""
        numbers = [each.note for each in found.values()]
        wanted = {each.word for each in found.values()}
        text, lang = notes.note_of(self._database, max(numbers, key=numbers.count))
        tokens = tokenize(text)
        lemmas = lemmatise([token.word for token in tokens], lang)
        marks = {
            start: end
            for (word, start, end), lemma in zip(tokens, lemmas, strict=True)
            if not wanted.isdisjoint((word, lemma))
        }
        passages = []
        for first, last in passage_spans(text):
            inside: list[tuple[int, int]] = []
            for start, end in sorted(marks.items()):
                start, end = start - first, end - first
                if start >= (inside[-1][1] if inside else 0) and end <= last - first:
                    inside.append((start, end))
            passages.append(Passage(text[first:last], lang, "note", tuple(inside)))
        return max(passages, key=lambda passage: len(passage.marks), default=None)
