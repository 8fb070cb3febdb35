"""Copies of one paper, by blocking and sorted neighbourhoods, in near linear time."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product

from paperkin.intake import likeness
from paperkin.intake.duplicates.evidence import PaperTraits, contradict, evidence_of_copies
from paperkin.papers import Paper
from paperkin.text.spelling import name_keys

_WINDOW = 4
_AUTHOR_WINDOW = 2
_TITLE_END_LETTERS = 30
_RECURRENCES = 3
_RECURRING_WORDS = 4
_MEMBERS_ASKED = 6


def find_copies(papers: Sequence[Paper]) -> Iterator[tuple[Paper, Paper, list[str]]]:
    """The fewest pairs that link each group of copies. No chain leads from a paper to another."""
    profiles = list(map(PaperTraits.of, papers))
    _mark_recurring(profiles)
    found = {
        pair: facts
        for pair in _candidates(profiles)
        if (facts := evidence_of_copies(profiles[pair[0]], profiles[pair[1]]))
    }

    def doubt(pair: tuple[int, int]) -> tuple[object, ...]:
        one, other = (papers[at] for at in pair)
        return one.year != other.year, -len(found[pair]), "same title" not in found[pair], pair

    groups: dict[int, list[int]] = {}
    for pair in sorted(found, key=doubt):
        small, large = sorted((groups.setdefault(at, [at]) for at in pair), key=len)
        across = product(small[:_MEMBERS_ASKED], large[:_MEMBERS_ASKED])
        if small is not large and not any(contradict(profiles[a], profiles[b]) for a, b in across):
            large += small
            groups |= dict.fromkeys(small, large)
            yield papers[pair[0]], papers[pair[1]], found[pair]


def _mark_recurring(profiles: Sequence[PaperTraits]) -> None:
    """A journal's own rubrics, in any language: short titles that it prints again and again."""
    series = defaultdict(list)
    for profile in profiles:
        if profile.titles and len(profile.titles[0].split()) <= _RECURRING_WORDS:
            series[profile.keys[0], profile.paper.venue.casefold()].append(profile)
    for members in series.values():
        marks = ((m.paper.year, m.paper.doi.lower(), "".join(m.place[:2])) for m in members)
        if any(len(set(filter(None, each))) >= _RECURRENCES for each in zip(*marks, strict=True)):
            for member in members:
                member.is_recurring = True


def _candidates(profiles: Sequence[PaperTraits]) -> set[tuple[int, int]]:
    blocks: dict[tuple[str, str], list[int]] = defaultdict(list)
    for at, profile in enumerate(profiles):
        for block in set(_blocks(profile)):
            blocks[block].append(at)

    @cache
    def order(at: int, step: int) -> tuple[object, ...]:
        profile, paper = profiles[at], profiles[at].paper
        title = "".join(profile.keys[:1])[::step]
        rest = (paper.year or 0, name_keys("".join(paper.authors[:1]))[:1], profile.place)
        return title, *rest[::step], paper.venue.casefold()

    pairs: set[tuple[int, int]] = set()
    for (shared, _), members in blocks.items():
        window = _AUTHOR_WINDOW if shared == "author" else _WINDOW
        for step in (1, -1) if len(members) > 1 else ():  # A slip may be at either end of a title.
            row = sorted(members, key=lambda at: order(at, step))
            for distance in range(1, window + 1):
                pairs.update((min(p), max(p)) for p in zip(row, row[distance:], strict=False))
    return pairs


def _blocks(profile: PaperTraits) -> Iterator[tuple[str, str]]:
    paper = profile.paper
    keys = {
        "doi": [paper.doi.lower()],
        "title": profile.keys,
        "start": [key[:_TITLE_END_LETTERS] for key in profile.keys],
        "end": [key[-_TITLE_END_LETTERS:] for key in profile.keys],
        "abstract": profile.abstracts,
        "author": [key for name in paper.authors[:1] for key in name_keys(likeness.surname(name))],
    }
    return ((shared, value) for shared, values in keys.items() for value in values if value)
