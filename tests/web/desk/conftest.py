import shutil

import pytest
from desks import SECRET, Owner
from full_texts import build_full_texts

from paperkin import Library, Paper, Text
from paperkin.web import open_desk


@pytest.fixture(scope="session")
def desk_original(tmp_path_factory):
    """Full texts, and a paper that is there twice."""
    with build_full_texts(tmp_path_factory.mktemp("desk")) as library:
        library.add(
            Paper(name, (Text("en", title),), ("Doe, Jane",), year=year)
            for name, title, year in (
                ("owls-a", "Counting barn owls in old church towers of Norfolk", 2010),
                ("owls-b", "Counting barn owls in the old church towers of Norfolk", 2011),
            )
        )
    return library.folder


@pytest.fixture
def library(desk_original, tmp_path):
    with Library.open(shutil.copytree(desk_original, tmp_path / "library")) as library:
        yield library


@pytest.fixture
def owner(library):
    with open_desk(library.folder, SECRET) as app:
        yield Owner(app)
