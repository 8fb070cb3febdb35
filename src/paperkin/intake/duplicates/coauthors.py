"""Which papers may have a translation, going by their authors and years alone.

A query costs more the larger the library, and this rules out most of them beforehand.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache

from paperkin.intake import likeness
from paperkin.papers import Paper
from paperkin.text.spelling import name_keys

_LEADING = 3
_MOST_WORDS = 5
_Bearers = dict[tuple[str, int], dict[int | None, list[tuple[Paper, str]]]]
"""Papers and their authors, by a spelling of the name with the number of authors, and by year."""


def worth_asking(papers: Sequence[Paper]) -> list[Paper]:
    """One of each possible pair. Of two languages, one at least is not the commonest."""
    languages = Counter(paper.lang for paper in papers)
    if len(languages) < 2:
        return []
    ((commonest, _),) = languages.most_common(1)
    named = [paper for paper in papers if paper.lang != commonest and _has_names(paper)]
    nameless = [paper for paper in papers if not _has_names(paper)]
    names = {name for paper in named for name in paper.authors[:_LEADING]}
    wanted = {spelling for name in names for spelling in _spellings(name, is_sought=True)}
    bearers: _Bearers = defaultdict(lambda: defaultdict(list))
    for paper in papers:
        for name in paper.authors[:_LEADING]:
            for spelling in wanted.intersection(_spellings(name, is_sought=False)):
                bearers[spelling, len(paper.authors)][paper.year].append((paper, name))
    asked = [paper for paper in nameless if paper.lang != commonest]
    unmatched: list[Paper] = []
    for paper in named:
        (asked if _is_matched(paper, bearers) else unmatched).append(paper)
    # What is left may still pair with a paper that has no names, and either side can be asked.
    return asked + min(unmatched, [p for p in nameless if p.lang == commonest], key=len)


def _has_names(paper: Paper) -> bool:
    """Such as can be compared across scripts."""
    keys = "".join(name_keys(" ".join(paper.authors[:_LEADING])))
    return bool(keys) and keys.isascii()


def _is_matched(paper: Paper, bearers: _Bearers) -> bool:
    """Whether another language has a paper of as many authors, and all leading ones but one."""
    shared: Counter[str] = Counter()
    leading = paper.authors[:_LEADING]
    for name in leading:
        found: set[str] = set()
        for spelling in _spellings(name, is_sought=True):
            for year, others in bearers.get((spelling, len(paper.authors)), {}).items():
                if not (year and paper.year) or abs(year - paper.year) <= 1:
                    foreign = (each for each in others if each[0].lang != paper.lang)
                    found.update(p.id for p, other in foreign if not _are_namesakes(name, other))
        shared.update(found)
    return max(shared.values(), default=0) >= max(len(leading) - 1, 1)


def _are_namesakes(first: str, second: str) -> bool:
    """Two people of one surname, as their given names show where both are written out."""
    ours, theirs = _beginnings(first), _beginnings(second)
    return bool(ours and theirs) and (ours & theirs).total() < 2


@lru_cache(maxsize=1 << 16)
def _beginnings(name: str) -> Counter[str]:
    keys = name_keys(name)
    is_whole = len(keys) > 1 and all(len(w) > 2 or w[1:].islower() for w in name.split())
    return Counter(key[:2] for key in keys if is_whole and "." not in name)


def _spellings(name: str, *, is_sought: bool) -> list[str]:
    """Two names meet if one's surname is among the other's words, but for a letter."""
    surname, words = name_keys(likeness.surname(name) or name), name_keys(name)[:_MOST_WORDS]
    sides = zip("<>", (surname, words) if is_sought else (words, surname), strict=True)
    return [each for side, keys in sides for key in keys for each in _less_a_letter(side, key)]


@lru_cache(maxsize=1 << 16)
def _less_a_letter(side: str, key: str) -> tuple[str, ...]:
    shorter = (key[:at] + key[at + 1 :] for at in range(len(key)) if 4 < len(key) < 30)
    return tuple(side + each for each in (key, *shorter))
