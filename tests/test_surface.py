"""What is public is kept for good: `surface.txt` may grow, and nothing is taken from it."""

import pytest
from surface import lacking, offered, pinned


@pytest.fixture(scope="module")
def surface():
    return offered()


def test_all_that_is_pinned_is_offered(surface):
    assert lacking(surface, pinned()) == []


def test_all_that_is_offered_is_pinned(surface):
    assert lacking(pinned(), surface) == [], "Run `python tests/surface.py`."


def test_a_moved_parameter_and_a_lost_command_are_noticed():
    before = {"f()": ["1:a", "2:b"], "paperkin x": []}
    assert lacking({"f()": ["1:a", "2:c", "3:b"]}, before) == ["paperkin x", "f() | 2:b"]
