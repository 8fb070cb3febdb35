import pytest
from browsers import browser, host, open_page  # noqa: F401
from sites import client_of, served


@pytest.fixture(scope="session")
def client(archive):
    return client_of(archive)


@pytest.fixture(scope="session")
def site(archive):
    """The address of the archive's running site."""
    with served(archive) as (address, _):
        yield address
