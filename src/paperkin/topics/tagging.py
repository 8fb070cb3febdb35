"""Finding each topic's papers by searching for its words."""

import re
from collections.abc import Sequence

from paperkin.engines.finder import Finder
from paperkin.papers import Hit
from paperkin.progress import Progress
from paperkin.store.topics import Topic
from paperkin.text.language_codes import script_of

_FIRST_TOP = 200
_SHARE_OF_BEST = 0.5


def tag(
    finder: Finder, topics: Sequence[Topic], progress: Progress
) -> list[tuple[Topic, list[Hit]]]:
    tagged = []
    for topic in topics:
        found = [hit for query in _queries(topic) for hit in _close_hits(finder, query)]
        best = {hit.id: hit for hit in sorted(found, key=lambda hit: hit.score)}
        tagged.append((topic, list(best.values())))
        progress("Tagging topics", len(tagged), len(topics))
    return tagged


def _queries(topic: Topic) -> list[str]:
    """One query a script, since a query is read in one language and keepers mix their terms."""
    by_script: dict[str, dict[str, None]] = {}
    for word in re.findall(r"\w[\w-]*", " ".join([topic.name, *topic.names.values(), topic.terms])):
        by_script.setdefault(script_of(word.lower()), {})[word] = None
    return [" ".join(words) for words in by_script.values()]


def _close_hits(finder: Finder, query: str) -> list[Hit]:
    top = _FIRST_TOP
    while hits := finder.search(query, top=top):
        least = _SHARE_OF_BEST * hits[0].score
        if len(hits) < top or hits[-1].score < least:
            return [hit for hit in hits if hit.score >= least and hit.because]
        top *= 4
    return []
