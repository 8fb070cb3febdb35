"""What a library knows of one person."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING

import numpy as np

from paperkin.papers import Paper
from paperkin.people.expertise.reviewers import Reviewer
from paperkin.people.identity.register import Person, Register
from paperkin.ranking.query import Example, ExampleQuery
from paperkin.text.spelling import fold

if TYPE_CHECKING:
    from paperkin.ranking.bridge.querying.ranker import BridgeRanker

_SUBJECTS = 12


@dataclass(frozen=True, slots=True)
class Profile:
    person: Person
    affiliations: tuple[str, ...]
    """Latest first."""
    subjects: tuple[str, ...]
    """Their papers' recurring keywords, and then their weightiest terms."""
    coauthors: Mapping[Person, int]
    """How many papers each has with them, most first."""
    peers: tuple[Reviewer, ...]
    """People who work on the same things and have not written with them."""

    def as_dict(self) -> dict[str, object]:
        """As `paperkin person --format jsonl` and the site's API give it."""
        return asdict(self.person) | {
            "affiliations": self.affiliations,
            "subjects": self.subjects,
            "coauthors": [{"name": p.name, "papers": n} for p, n in self.coauthors.items()],
            "peers": [{"name": peer.name, "score": peer.score} for peer in self.peers],
        }


def coauthors_of(person: Person, papers: Sequence[Paper], register: Register) -> dict[Person, int]:
    people = register.people(name for paper in papers for name in paper.authors)
    joint = Counter(
        other
        for paper in papers
        for other in {people[name] for name in paper.authors if name in people} - {person}
    )
    return dict(sorted(joint.items(), key=lambda pair: (-pair[1], pair[0].name)))


def subjects_of(papers: Sequence[Paper], ranker: "BridgeRanker") -> tuple[str, ...]:
    least = 2 if len(papers) > 2 else 1
    keywords = [{fold(k): k for text in paper.texts for k in text.keywords} for paper in papers]
    spellings = {folded: keyword for each in keywords for folded, keyword in each.items()}
    counts = Counter(folded for each in keywords for folded in each)
    candidates = [spellings[folded] for folded, count in counts.most_common() if count >= least]
    weights = [_term_weights(paper, ranker) for paper in papers]
    spread = Counter(term for each in weights for term in each)
    totals = {term: sum(each.get(term, 0) for each in weights) for term in spread}
    candidates += sorted(totals, key=lambda term: (spread[term] < least, -totals[term], term))
    subjects: list[str] = []
    for candidate in candidates:
        words = set(fold(candidate).split())
        if not any(words <= set(fold(subject).split()) for subject in subjects):
            subjects.append(candidate)
        if len(subjects) == _SUBJECTS:
            break
    return tuple(subjects)


def _term_weights(paper: Paper, ranker: "BridgeRanker") -> dict[str, float]:
    plan = ranker.planner.plan(ExampleQuery((Example(paper),)))
    sources, values = plan.entries.sources, plan.entries.values
    weights = np.zeros(len(plan.labels))
    np.maximum.at(weights, sources[sources >= 0], values[sources >= 0])
    labelled = zip(plan.labels, weights.tolist(), strict=True)
    # A term of several words names a subject better than any of its words.
    return {term: w * len(term.split()) for term, w in labelled if w and not term.isdigit()}
