"""Several rankings as one, in which each has its share of every beginning."""

from collections.abc import Iterator, Sequence
from heapq import heapify, heappop, heappush

from paperkin.papers import Hit


def in_proportion(
    rankings: Sequence[Iterator[Hit]], sizes: Sequence[int]
) -> Iterator[tuple[int, Hit]]:
    """Each paper once, with the number of the ranking that gave it.

    Places are dealt as seats are by Sainte-Laguë's method, as in Dang and Croft (2012). A ranking
    that runs out leaves its places to the others.
    """
    claims = [(1 / size, number, 0) for number, size in enumerate(sizes)]
    heapify(claims)
    given: set[str] = set()
    while claims:
        _, number, seats = heappop(claims)
        if hit := next((hit for hit in rankings[number] if hit.id not in given), None):
            given.add(hit.id)
            yield number, hit
            heappush(claims, ((2 * seats + 3) / sizes[number], number, seats + 1))
