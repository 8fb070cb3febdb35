"""Finding each topic's papers by searching for its words."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from paperkin.engines.finder import Finder
from paperkin.papers import Hit
from paperkin.progress import Progress
from paperkin.store.topics import Tagging, Topic
from paperkin.text.language_codes import script_of

LEAST_SCORE = 0.3

_LEAST_TO_COUNT = 0.2
_MOST_WORDS_FOR_ONE_LINK = 2
_FIRST_TOP = 300
_OPERATORS = ("AND", "OR", "NOT")


def tag(finder: Finder, topics: Sequence[Topic], progress: Progress) -> list[Tagging]:
    tagged: list[Tagging] = []
    for topic in topics:
        scores = _scores(finder, topic).items()
        tagged.append((topic, {paper: score for paper, score in scores if score >= LEAST_SCORE}))
        progress("Tagging topics", len(tagged), len(topics))
    return tagged


def _scores(finder: Finder, topic: Topic) -> dict[str, float]:
    """Owners mix languages, and a query is read in one, so each script's words are a query.

    The queries count by their length: a name alone says less than a list of terms.
    """
    text = " ".join([topic.name, *topic.names.values(), topic.terms])
    words = dict.fromkeys(re.findall(r"[^\W_][\w-]*", text))
    queries: dict[str, list[str]] = defaultdict(list)
    for word in words:
        queries[script_of(word.lower())].append(word.lower() if word in _OPERATORS else word)
    scores: dict[str, float] = defaultdict(float)
    reasons: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for query in queries.values():
        for hit in _hits_down_to(finder, " ".join(query), _LEAST_TO_COUNT):
            scores[hit.id] += hit.score * len(query) / len(words)
            reasons[hit.id] += hit.because
    if len(words) <= _MOST_WORDS_FOR_ONE_LINK:
        return scores
    return {paper: score for paper, score in scores.items() if not _is_one_link(reasons[paper])}


def _is_one_link(reasons: list[tuple[str, str]]) -> bool:
    """A word that the library lacks is linked to the nearest that it has, however far that is."""
    return len(reasons) == 1 and reasons[0][0] != reasons[0][1]


def _hits_down_to(finder: Finder, query: str, least: float) -> list[Hit]:
    top = _FIRST_TOP
    search = partial(finder.search, query, correct=False, passages=False)
    while len(hits := search(top=top)) == top and hits[-1].score >= least:
        top *= 3
    return hits
