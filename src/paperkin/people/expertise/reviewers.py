"""People ranked by how close their papers are to a submission."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from paperkin.papers import Hit
from paperkin.people.expertise.conflicts import Conflict
from paperkin.people.identity.register import Person, Register

PAPERS_WEIGHED = 750
"""So many of the closest papers speak for their authors, however long a list is asked for."""
_PAPERS_COUNTED = 15
_PAPERS_SHOWN = 3


@dataclass(frozen=True, slots=True)
class Reviewer:
    name: str
    score: float
    """The sum of the scores of their 15 closest papers, tempered by how many they have."""
    papers: tuple[Hit, ...]
    """The closest three."""
    conflicts: tuple[Conflict, ...] = ()


def rank_people(hits: Sequence[Hit], register: Register) -> dict[Person, Reviewer]:
    """The authors of the hits, which are best first, in the order of their scores."""
    people = register.people(name for hit in hits for name in hit.authors)
    own: dict[Person, list[Hit]] = {}
    for hit in hits:
        for person in dict.fromkeys(people[name] for name in hit.authors if name in people):
            own.setdefault(person, []).append(hit)
    scores = {person: _expertise(person, each) for person, each in own.items()}
    # Of one paper's authors, the more published is likelier to be able to judge.
    order = sorted(own, key=lambda person: (-scores[person], -person.paper_count, person.name))
    return {p: Reviewer(p.name, scores[p], tuple(own[p][:_PAPERS_SHOWN])) for p in order}


def _expertise(person: Person, hits: Sequence[Hit]) -> float:
    """Papers vote for their authors, as in Macdonald and Ounis (2006).

    The prolific have a few weak votes on any subject, which must not outweigh a specialist's.
    """
    votes = sum(hit.score for hit in hits[:_PAPERS_COUNTED])
    return round(votes / math.cbrt(min(max(person.paper_count, 1), _PAPERS_COUNTED)), 4)
