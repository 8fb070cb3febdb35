import math
from dataclasses import replace

import numpy as np
import pytest
from support import topic_of

from paperkin import Library
from paperkin.demo import SAMPLE
from paperkin.overview import paper_map as paper_map
from paperkin.overview.layout import refined_layout


@pytest.fixture
def library(tmp_path, monkeypatch):
    monkeypatch.setattr(paper_map, "_WAIT_SECONDS", 120)
    with Library.open(tmp_path) as library:
        yield library


def nearest(point, points):
    others = (other for other in points if other.id != point.id)
    return min(others, key=lambda other: math.dist((point.x, point.y), (other.x, other.y)))


def beside_own_topic(points):
    return sum(topic_of(nearest(point, points)) == topic_of(point) for point in points) / len(
        points
    )


def test_the_map_groups_topics_better_than_principal_components(library, monkeypatch):
    library.add(SAMPLE)
    with monkeypatch.context() as unrefined:
        unrefined.setattr(paper_map, "can_refine", lambda papers: False)
        rough = library.collection.map("en")
    refined = library.collection.map("en")
    assert len(rough) == len(refined) == 60
    assert all(0 <= value <= 1 for point in rough + refined for value in (point.x, point.y))
    assert 0.25 < beside_own_topic(rough) < beside_own_topic(refined) > 0.85
    assert sum(nearest(point, refined).lang != point.lang for point in refined) >= 15

    monkeypatch.delattr(paper_map, "refined_layout")
    assert library.collection.map("en") == refined


def test_it_follows_the_library(library, monkeypatch):
    monkeypatch.setattr(paper_map, "can_refine", lambda papers: False)
    collection = library.collection
    library.add(SAMPLE)
    library.add(replace(library.get("verse-3"), id="verse-new"))
    library.hide("sleep-1")
    library.remove("sleep-2")
    points = {point.id: point for point in collection.map("en")}
    assert points.keys() == {paper.id for paper in library} - {"sleep-1"}
    assert topic_of(nearest(points["verse-new"], points.values())) == "verse"

    monkeypatch.setattr(paper_map, "MOST_POINTS", 20)
    assert 15 < len(collection.map("en")) <= 20


@pytest.mark.parametrize("count", [0, 1, 2])
def test_a_tiny_library(library, sample_library, count):
    library.add(list(sample_library)[:count])
    points = library.collection.map("en")
    assert len(points) == count
    assert all(0 <= point.x <= 1 for point in points)


@pytest.mark.parametrize("kinds", [1, 2, 40])
def test_papers_that_are_all_alike_or_all_unlike_get_places(kinds):
    places = refined_layout(np.eye(40, dtype=np.float32)[np.arange(40) % kinds])
    assert ((places >= 0) & (places <= 1)).all()
