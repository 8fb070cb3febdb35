"""Queries whose answers are people: a submission's reviewers, and one person's profile."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from paperkin.arrays import blocks
from paperkin.engines.engine import Engine
from paperkin.engines.listing import HitListing
from paperkin.engines.own_papers import papers_of
from paperkin.errors import NotFoundError
from paperkin.interests.holdings import Holdings
from paperkin.papers import Paper
from paperkin.people.expertise.conflicts import affiliations_of, conflicts_of
from paperkin.people.expertise.profiles import Profile, coauthors_of, subjects_of
from paperkin.people.expertise.reviewers import PAPERS_WEIGHED, Reviewer, rank_people
from paperkin.people.identity.register import Person
from paperkin.ranking.query import Example, ExampleQuery
from paperkin.selection import AnyOf, HasAuthor, Not

_COPIES_SOUGHT_AMONG = 5
_PEOPLE_AT_ONCE = 100
_LATEST_PAPERS = 40
"""So many stand for what a person works on."""
_PEERS, _PAPERS_OF_PEERS = 8, 200


class Experts:
    def __init__(self, engine: Engine) -> None:
        self._engine, self._register = engine, engine.register()

    def reviewers(self, example: Example, listing: HitListing, page: slice) -> list[Reviewer]:
        """`listing` is of the papers like the submission, and its least score is for people."""
        query = ExampleQuery((example,), window=PAPERS_WEIGHED)
        hits = replace(listing, query=query, min_score=None).ranked(0, PAPERS_WEIGHED)
        submission = example.paper
        # The library may have the submission itself, with the names that a blind copy lacks.
        itself, closest = (
            Holdings([submission]),
            papers_of(self._engine, hits[:_COPIES_SOUGHT_AMONG]),
        )
        copies = {paper.id: paper for paper in closest.values() if paper in itself}
        versions = [submission, *copies.values()]
        names = (name for paper in versions for name in paper.authors)
        authors = list(dict.fromkeys(p for name in names for p in self._register.bearers(name)))
        places = [place for paper in versions for place in paper.affiliations] or [
            place for papers in self._papers_of(authors) for place in affiliations_of(papers)
        ]
        ranked = rank_people([hit for hit in hits if hit.id not in copies], self._register)
        least = listing.min_score or 0
        chosen = [(p, r) for p, r in ranked.items() if p not in authors and r.score >= least][page]
        if not authors and not places:
            return [reviewer for _, reviewer in chosen]
        works = self._papers_of([person for person, _ in chosen])
        return [
            replace(reviewer, conflicts=conflicts_of(papers, authors, places))
            for (_, reviewer), papers in zip(chosen, works, strict=True)
        ]

    def profile(self, name: str, listing_for: Callable[[ExampleQuery], HitListing]) -> Profile:
        person = self._one_person(name)
        papers = self._papers_of([person])[0]
        coauthors = coauthors_of(person, papers, self._register)
        latest = papers[:_LATEST_PAPERS]
        others = listing_for(ExampleQuery(tuple(map(Example, latest)))).within(Not(_by(person)))
        ranked = rank_people(others.ranked(0, _PAPERS_OF_PEERS), self._register)
        peers = [peer for other, peer in ranked.items() if other not in coauthors][:_PEERS]
        subjects = subjects_of(latest, self._engine.bridge())
        return Profile(person, tuple(affiliations_of(papers)), subjects, coauthors, tuple(peers))

    def _one_person(self, name: str) -> Person:
        found = list(self._register.people([name]).values()) or self._register.find(name)
        if not found:
            raise NotFoundError(f"No author is called {name!r}.")
        if len(found) > 1:
            some = "; ".join(person.name for person in found[:5]) + "; ..." * (len(found) > 5)
            raise NotFoundError(f"{len(found):,} authors are called {name!r}. Choose one: {some}")
        return found[0]

    def _papers_of(self, people: Sequence[Person]) -> list[list[Paper]]:
        """Each one's, newest first."""
        papers: list[list[Paper]] = []
        for block in blocks(len(people), _PEOPLE_AT_ONCE):
            by_any = AnyOf(tuple(map(_by, people[block])))
            found = self._engine.newest((by_any,), 0, sum(p.paper_count for p in people[block]))
            papers += (_signed(found, person.spellings) for person in people[block])
        return papers


def _by(person: Person) -> HasAuthor:
    return HasAuthor(f'"{person.name}"')


def _signed(papers: Iterable[Paper], spellings: Iterable[str]) -> list[Paper]:
    names = set(spellings)
    return [paper for paper in papers if not names.isdisjoint(paper.authors)]
