"""How much of the papers' words a word-vector method knows."""

from collections import defaultdict
from dataclasses import dataclass, field

from paperkin.errors import PaperkinError
from paperkin.lab.evaluation.pools import counted, shown_papers
from paperkin.lab.evaluation.trials import Row
from paperkin.lab.methods.vector_store import VectorStore
from paperkin.methods.registry import BUILT_IN, recipe_named, recipes
from paperkin.papers import Text
from paperkin.ranking.averaged import WordLookup
from paperkin.workspace import Workspace


def word_vector_methods(workspace: Workspace) -> list[str]:
    return [name for name, recipe in recipes(workspace.database).items() if recipe.has_word_vectors]


def coverage(workspace: Workspace, method: str) -> list[Row]:
    """For each language, the percentages of content tokens and of distinct lemmas with a vector."""
    database = workspace.database
    if method in BUILT_IN or not (recipe := recipe_named(method, database)).has_word_vectors:
        raise PaperkinError(f"The method {method} has no word vectors, and so no coverage.")
    lookups = VectorStore(database.folder, method, recipe).lookups(workspace.progress)
    tallies: dict[str, _KnownWords] = defaultdict(_KnownWords)
    texts = [text for paper in shown_papers(workspace) for text in paper.texts]
    for text in counted(workspace, method, texts):
        tallies[text.lang].add(text, lookups.get(text.lang))
    return [{"method": method, "lang": lang, **tallies[lang].row()} for lang in sorted(tallies)]


@dataclass
class _KnownWords:
    texts: int = 0
    unknown_texts: int = 0
    tokens: int = 0
    known_tokens: int = 0
    lemmas: dict[tuple[str, str], bool] = field(default_factory=dict)

    def add(self, text: Text, lookup: WordLookup | None) -> None:
        known_before = self.known_tokens
        for word, count, row in lookup.look_up(text) if lookup else ():
            self.tokens += count
            self.known_tokens += 0 if row is None else count
            lemma = (word.lemma, word.tag)
            self.lemmas[lemma] = row is not None or self.lemmas.get(lemma, False)
        self.texts += 1
        self.unknown_texts += self.known_tokens == known_before

    def row(self) -> Row:
        return {
            "tokens": 100 * self.known_tokens / max(self.tokens, 1),
            "vocabulary": 100 * sum(self.lemmas.values()) / max(len(self.lemmas), 1),
            "texts": self.texts,
            "unknown_texts": self.unknown_texts,
        }
