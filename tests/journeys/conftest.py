import pytest
from browsers import browser, host, open_page  # noqa: F401
from guides import Guide


@pytest.fixture
def guide(request, tmp_path):
    """The guide that the test's module names as `PAGE`. No command of it may be left out."""
    followed = Guide(request.module.PAGE, tmp_path)
    yield followed
    assert followed.left == []
