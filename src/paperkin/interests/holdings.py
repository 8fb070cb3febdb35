"""The papers that a reader has, told in a library by their DOI, title or abstract."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from paperkin.papers import Paper
from paperkin.text.spelling import name_keys, romanise

_SIGNS = re.compile(r"[\W_]+")
_TELLING_TITLE = 30
"""In letters. Many papers are called `Introduction`, so a shorter title needs a common author."""
_TELLING_ABSTRACT = 150


class Holdings:
    """Ids are not compared: another library's or a file's ids mean nothing here."""

    def __init__(self, papers: Iterable[Paper]) -> None:
        self._keys: set[str] = set()
        self._short_titles: dict[str, list[set[str]]] = defaultdict(list)
        for paper in papers:
            self._keys.update(_telling_keys(paper))
            for title in _titles(paper):
                if len(title) < _TELLING_TITLE:
                    self._short_titles[title].append(_names(paper))

    def __bool__(self) -> bool:
        return bool(self._keys or self._short_titles)

    def __contains__(self, paper: Paper) -> bool:
        if not self._keys.isdisjoint(_telling_keys(paper)):
            return True
        return any(
            not ours or not (theirs := _names(paper)) or ours & theirs
            for title in _titles(paper)
            for ours in self._short_titles.get(title, ())
        )


def _telling_keys(paper: Paper) -> Iterator[str]:
    if paper.doi:
        yield f"doi:{paper.doi.lower()}"
    yield from (f"title:{title}" for title in _titles(paper) if len(title) >= _TELLING_TITLE)
    for text in paper.texts:
        # The whole of it, as a journal's abstracts may all open with the same notice.
        if len(letters := _letters(text.abstract)) >= _TELLING_ABSTRACT:
            yield f"abstract:{hash(letters)}"


def _titles(paper: Paper) -> Iterator[str]:
    return filter(None, (_letters(text.title) for text in paper.texts))


def _names(paper: Paper) -> set[str]:
    return {key for name in paper.authors for key in name_keys(name)}


def _letters(text: str) -> str:
    return _SIGNS.sub("", romanise(text))
