"""The Collection of a library's own SQLite file."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any, Literal

import numpy as np

from paperkin.overview.collection import Collection, Counts, Point, Suggestion
from paperkin.overview.derived import Derived
from paperkin.overview.keys import key_table
from paperkin.overview.paper_map import PaperMap
from paperkin.overview.suggestions import Completer, Phrases, complete
from paperkin.papers import Filter, Labels, Paper
from paperkin.people.identity.completion import NameCompleter
from paperkin.selection import selection_of
from paperkin.store import browsing
from paperkin.store.authors import register_of
from paperkin.store.labels import label_sizes, paper_labels
from paperkin.store.selection import select
from paperkin.store.topics import stored_topics, topic_sizes, topics_of
from paperkin.text.lookalikes import fold_letters
from paperkin.workspace import Workspace


class StoredCollection(Collection):
    def __init__(self, workspace: Workspace) -> None:
        self._catalogue = workspace.catalogue
        self._database = database = workspace.database
        self._paper_map = PaperMap(workspace)
        self._counts = Derived(database, self._count)
        self._keys = Derived(database, self._key_table)
        self._newest = Derived(database, lambda: np.array(browsing.newest_first(database), int))
        self._phrases = Derived(database, self._completers)

    def papers(self, ids: Sequence[str]) -> dict[str, Paper]:
        numbers = browsing.numbers_of(self._database, ids)
        found = {paper.id: paper for paper in self._catalogue.fetch(numbers.values()).values()}
        return {paper_id: found[paper_id] for paper_id in ids if paper_id in found}

    def _owner(self, key: str) -> str | None:
        return self._keys().get(key)

    def keys_of(self, paper: Paper) -> list[str]:
        keys = dict.fromkeys(super().keys_of(paper), paper.id)
        for number in browsing.numbers_of(self._database, [paper.id]).values():
            keys |= key_table(browsing.former_addresses(self._database, range(number, number + 1)))
        return [key for key in keys if self.identify([key]) == paper.id]

    def _browse(self, where: Filter, lang: str, start: int, count: int) -> tuple[int, list[Paper]]:
        # The order is read first, so that the mask covers every number in it.
        newest = self._newest()
        passing = newest[select(self._database, selection_of(where, lang))[newest]]
        wanted = passing[start : start + count].tolist()
        found = self._catalogue.fetch(wanted)
        return len(passing), [found[number] for number in wanted if number in found]

    def suggest(self, typed: str, count: int) -> list[Suggestion]:
        return complete(self._phrases(), typed, count)

    def counts(self) -> Counts:
        return self._counts()

    def topics_of(self, paper_id: str) -> list[str]:
        return topics_of(self._database, [paper_id]).get(paper_id, [])

    def labels_of(self, paper_id: str) -> Labels:
        for number in browsing.numbers_of(self._database, [paper_id]).values():
            return paper_labels(self._database, range(number, number + 1)).get(number, Labels())
        return Labels()

    def map(self, lang: str) -> list[Point]:
        places = self._paper_map.places()
        headings = self._catalogue.headings(list(places), lang)
        topics = topics_of(self._database, [heading[0] for heading in headings.values()])
        languages = browsing.languages_of(self._database, list(places))
        points = []
        for number, (paper_id, main, title) in headings.items():
            own = tuple(topics.get(paper_id, ()))
            closest, texts = next(iter(own), ""), languages.get(number, (main,))
            points.append(Point(paper_id, *places[number], main, title, closest, own, texts))
        return points

    def _completers(self) -> dict[browsing.PhraseKind, Completer]:
        listed = partial(browsing.phrases, self._database)
        return {
            "keyword": Phrases(listed("keyword")),
            "author": NameCompleter(listed("author"), partial(register_of, self._database)),
            "title": Phrases(listed("title")),
        }

    def _key_table(self) -> dict[str, str]:
        """A paper's own key outranks the same key of what was merged into another."""
        everyone = range(self._catalogue.highest_number() + 1)
        former = key_table(browsing.former_addresses(self._database, everyone))
        return former | key_table(browsing.addresses(self._database))

    def _count(self) -> Counts:
        with self._database.snapshot():
            main = {lang: sum(each.values()) for lang, each in self._tally("lang").items()}
            venues = _respelled(self._tally("venue")).items()
            sizes = topic_sizes(self._database)
            return Counts(
                browsing.language_sizes(self._database),
                self._tally("year"),
                dict(sorted(venues, key=lambda pair: -sum(pair[1].values()))),
                {topic: sizes[topic.name] for topic in stored_topics(self._database)},
                *label_sizes(self._database),
                main_languages=dict(Counter(main).most_common()),
            )

    def _tally(self, column: Literal["lang", "year", "venue"]) -> dict[Any, dict[str, int]]:
        counts: dict[Any, dict[str, int]] = {}
        for value, lang, count in browsing.tally(self._database, column):
            counts.setdefault(value, {})[lang] = count
        return counts


def _respelled(venues: dict[str, dict[str, int]]) -> dict[str, Counter[str]]:
    names: dict[str, str] = {}
    merged: dict[str, Counter[str]] = {}
    for venue in sorted(venues, key=lambda venue: -sum(venues[venue].values())):
        name = names.setdefault(fold_letters(venue), venue)
        merged.setdefault(name, Counter()).update(venues[venue])
    return merged
