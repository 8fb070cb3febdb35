"""The scoreboard's tasks, run in this process under any tuning, with each query's own figure."""

import importlib.util
from copy import copy

import numpy as np

from benchmarks.measuring import SHARED
from paperkin import Paper, Text
from paperkin.encoder import DEFAULT_MODEL
from paperkin.progress import silent
from paperkin.ranking.bridge.method import Bridge
from paperkin.ranking.query import Example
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
        self.use([Paper(record["id"], (as_text(record),)) for record in records])

    def use(self, papers):
        self.papers = papers
        self.languages = np.array([paper.lang for paper in papers])
        index = self.bridge.fit(enumerate(papers), len(papers), silent)
        self.ranker = self.bridge.ranker(index, None)

    def ids(self, query, allowed):
        return [self.papers[match.number].id for match in self.ranker.rank(query, allowed, 10)]

    def similar(self, number, other_language=False):
        paper = self.papers[number]
        allowed = self.languages != (paper.lang if other_language else "")
        return self.ids(Query((Example(paper, number),)), allowed)

    def neighbours(self, *options):
        return _Lazy(self, bool(options))

    def search(self, queries):
        known = set(self.languages)
        typed = {
            key: Text(detect_language(q, known=known), abstract=q) for key, q in queries.items()
        }
        return {
            key: self.ids(Query((Example(Paper("", (text,))),), typed=True), self.languages != "")
            for key, text in typed.items()
        }


class _Lazy(dict):
    """Neighbours by id, found when asked for: most of a judged collection is never a query."""

    def __init__(self, product, other_language):
        self.product, self.other_language = copy(product), other_language
        self.numbers = {paper.id: number for number, paper in enumerate(product.papers)}

    def __iter__(self):
        return iter(self.numbers)

    def __missing__(self, key):
        self[key] = self.product.similar(self.numbers[key], self.other_language)
        return self[key]


def measure(tasks=scoreboard.TASKS, **options):
    """Each figure as a `Sample`, by task and name."""
    product = InProcess(**options)
    return {
        (task, name): figure
        for task in tasks
        for name, figure in scoreboard.TASKS[task](product).items()
    }
