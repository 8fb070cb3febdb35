"""What the site shows of the collection as a whole, worked out once by the publisher."""

from dataclasses import asdict
from itertools import islice

from paperkin.cluster.client import Json
from paperkin.cluster.documents import titled_paper
from paperkin.overview.collection import Counts, Point
from paperkin.overview.paper_map import PaperMap
from paperkin.overview.stored import StoredCollection
from paperkin.overview.suggestions import Completer, Phrases
from paperkin.people.identity.completion import NameCompleter
from paperkin.people.identity.register import Register
from paperkin.store.browsing import PhraseKind, numbers_of, phrases
from paperkin.store.topics import Topic
from paperkin.workspace import Workspace

MOST_PHRASES = 100_000
"""Of keywords, and again of authors, the commonest so many are suggested."""
_KINDS: tuple[PhraseKind, ...] = ("keyword", "author")


def summarise(workspace: Workspace) -> Json:
    PaperMap(workspace).finish()
    collection, database = StoredCollection(workspace), workspace.database
    counts, points = collection.counts(), collection.map("")
    numbers = numbers_of(database, [point.id for point in points])
    papers = workspace.catalogue.fetch(numbers.values())
    return {
        "languages": counts.languages,
        "main_languages": counts.main_languages,
        "years": list(counts.years.items()),
        "venues": counts.venues,
        "topics": [(asdict(topic), size) for topic, size in counts.topics.items()],
        "tags": dict(islice(counts.tags.items(), MOST_PHRASES)),
        "collections": counts.collections,
        "phrases": {kind: phrases(database, kind)[:MOST_PHRASES] for kind in _KINDS},
        "points": [
            (point, [(text.lang, text.title) for text in papers[numbers[point.id]].texts])
            for point in points
        ],
    }


class Summary:
    def __init__(self, summarised: Json, register: Register) -> None:
        topics = {Topic(**topic): size for topic, size in summarised["topics"]}
        years = dict(summarised["years"])
        more = summarised["tags"], summarised["collections"], summarised["main_languages"]
        self.counts = Counts(summarised["languages"], years, summarised["venues"], topics, *more)
        self.phrases: dict[PhraseKind, Completer] = {
            "keyword": Phrases(summarised["phrases"]["keyword"]),
            "author": NameCompleter(summarised["phrases"]["author"], lambda: register),
        }
        self._points = [
            (Point._make([*point, tuple(topics), tuple(languages)]), titles)
            for (*point, topics, languages), titles in summarised["points"]
        ]

    def map(self, lang: str) -> list[Point]:
        return [
            point._replace(title=titled_paper(point.id, titles).title_in(lang))
            for point, titles in self._points
        ]
