import random
from dataclasses import replace

import pytest
from support import put_papers

from paperkin import Library, Text


@pytest.fixture
def library(tmp_path, sample_library):
    """Enough papers for a change to go into a delta segment, each a part of one of the sample's."""
    chance, papers = random.Random(0), []
    for copy in range(6):
        for paper in sample_library:
            text, words = paper.texts[0], paper.texts[0].abstract.split()
            part = Text(text.lang, text.title, " ".join(chance.sample(words, len(words) // 2)))
            papers.append(replace(paper, id=f"{paper.id}.{copy}", texts=(part,)))
    with put_papers(Library.open(tmp_path / "library"), papers) as library:
        library.reindex()
        yield library


@pytest.fixture
def address(nodes):
    """Where this test may publish. Its indexes go when it ends."""
    yield nodes.address("own")
    nodes.ask("DELETE", "own*")


@pytest.fixture(autouse=True)
def rough_map(monkeypatch):
    """Refining the map would take longer than the rest of a `publish`."""
    monkeypatch.setattr("paperkin.overview.paper_map.can_refine", lambda count: False)
