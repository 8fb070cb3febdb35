import pytest

from paperkin import Library


@pytest.fixture
def library(tmp_path, lexical_default):
    with Library.open(tmp_path / "library") as library:
        yield library
