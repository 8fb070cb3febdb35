"""What a command asks once for each paper or query must not go through the whole library."""

import pytest
from support import put_papers

from paperkin import Library, Paper, Text
from paperkin.selection import Among, Equals
from paperkin.store.browsing import former_addresses, numbers_of
from paperkin.store.selection import select
from paperkin.store.topics import topics_of

FEW = frozenset(["p1", "p2"])
LOOKUPS = {
    "former addresses": lambda database: former_addresses(database, range(5, 6)),
    "ids": lambda database: select(database, (Among(FEW),)),
    "ids in a language": lambda database: select(database, (Equals("lang", "en"), Among(FEW))),
    "numbers": lambda database: numbers_of(database, sorted(FEW)),
    "topics": lambda database: topics_of(database, sorted(FEW)),
}


@pytest.mark.parametrize("name", LOOKUPS)
def test_a_lookup_takes_as_many_steps_in_a_large_library(tmp_path, name):
    def steps_among(size):
        with Library.open(tmp_path / str(size)) as library:
            put_papers(library, [Paper(f"p{n}", (Text("en", f"Paper {n}"),)) for n in range(size)])
            steps = []
            library._database._connection.set_progress_handler(lambda: steps.append(1), 1)
            LOOKUPS[name](library._database)
            return len(steps)

    assert 0 < steps_among(300) < 1.2 * steps_among(10)
