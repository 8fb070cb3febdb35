"""The scoreboard's tasks, run in this process under any tuning, with each query's own figure."""

import importlib.util
import random
from copy import copy
from functools import cache, partial

import numpy as np

from benchmarks.measuring import SHARED
from paperkin import Filter, Paper, Text
from paperkin.encoder import DEFAULT_MODEL
from paperkin.progress import silent
from paperkin.ranking.bridge.method import Bridge
from paperkin.ranking.query import Example, ExampleQuery, TextQuery
from paperkin.selection import Not, selection_of
from paperkin.text.cleaning import clean, clean_body
from paperkin.text.language import detect_language

_spec = importlib.util.spec_from_file_location("scoreboard", SHARED / "tools" / "scoreboard.py")
scoreboard = importlib.util.module_from_spec(_spec)
_spec.loader.exec_module(scoreboard)


class Sample(float):
    """A mean that remembers what it is the mean of, for the bootstrap."""

    def __new__(cls, values):
        values = np.array(list(values), float)
        sample = super().__new__(cls, values.mean())
        sample.values = values
        return sample

    def __rmul__(self, factor):
        return Sample(factor * self.values)


scoreboard.mean = Sample


def as_text(record):
    title, abstract, body = (record.get(field) or "" for field in ("title", "abstract", "body"))
    return Text(record["lang"], clean(title), clean(abstract), clean_body(body))


class InProcess:
    """Stands in for the scoreboard's command line."""

    def __init__(self, **options):
        self.bridge = Bridge(DEFAULT_MODEL, **options)

    def load(self, records):
        records = random.Random(1).sample(records, len(records))
        self.use([Paper(record["id"], (as_text(record),)) for record in records])

    def use(self, papers, base=None):
        """Those beyond the first `base` go into a delta segment."""
        self.papers, numbered = papers, list(enumerate(papers))
        self.languages = np.array([paper.lang for paper in papers])
        index = self.bridge.fit(numbered[:base], len(papers), silent)
        delta = self.bridge.fit(numbered[base:], len(papers), silent, index) if base else None
        self.ranker = self.bridge.ranker(index, delta)
        self.select = cache(partial(_select, self.languages))

    def ids(self, query, lang="any"):
        selection = selection_of(Filter(), lang, query.lang)
        matches = self.ranker.rank(query, selection, 10, self.select)
        return [self.papers[match.number].id for match in matches]

    def similar(self, number, lang="any"):
        return self.ids(ExampleQuery((Example(self.papers[number], number),)), lang)

    def neighbours(self, _option="--lang", lang="any"):
        return _Lazy(self, lang)

    def search(self, queries, _option="--lang", lang="any"):
        known = set(self.languages.tolist())
        return {
            key: self.ids(TextQuery(text, detect_language(text, known=known)), lang)
            for key, text in queries.items()
        }


def _select(languages, selection):
    """Papers here have one text each, and are selected by language alone."""
    mask = np.ones(len(languages), bool)
    for condition in selection:
        if isinstance(condition, Not):
            mask &= languages != condition.condition.value
        else:
            mask &= languages == condition.value
    return mask


class _Lazy(dict):
    """Neighbours by id, found when asked for: most of a judged collection is never a query."""

    def __init__(self, product, lang):
        self.product, self.lang = copy(product), lang
        self.numbers = {paper.id: number for number, paper in enumerate(product.papers)}

    def __iter__(self):
        return iter(self.numbers)

    def __missing__(self, key):
        self[key] = self.product.similar(self.numbers[key], self.lang)
        return self[key]


def measure(tasks=scoreboard.TASKS, **options):
    """Each figure as a `Sample`, by task and name."""
    product = InProcess(**options)
    return {
        (task, name): figure
        for task in tasks
        for name, figure in scoreboard.TASKS[task](product).items()
    }
