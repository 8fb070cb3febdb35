import pytest

from paperkin.cluster.address import parse_address
from paperkin.errors import UsageError


@pytest.mark.parametrize(
    ("typed", "nodes", "name"),
    [
        ("http://a:9200", ["http://a:9200"], "paperkin"),
        (" HTTP://A:9200/ ", ["http://a:9200"], "paperkin"),
        ("http://a:1, https://b:2/Theses/,", ["http://a:1", "https://b:2"], "theses"),
        ("http://a:1/x;http://b:1/x http://a:1", ["http://a:1", "http://b:1"], "x"),
        ("https://a/search/x", ["https://a/search"], "x"),
        ("http://[::1]:9200", ["http://[::1]:9200"], "paperkin"),
    ],
)
def test_an_address_as_typed(typed, nodes, name):
    assert parse_address(typed) == (tuple(nodes), name)


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "secret:9200",
        "ftp://secret",
        "http://",
        "http://a:secret",
        "http://a:99999",
        "http://a:0",
        "http://a/?password=secret",
        "http://a/secret*",
        "http://a/_secret",
        "http://a/secret,http://b/other",
        "https://admin:secret@a",
        "https://admin:se,cr/et@a",
    ],
)
def test_a_wrong_address_is_refused_without_being_quoted(typed):
    with pytest.raises(UsageError) as raised:
        parse_address(typed)
    assert "secret" not in str(raised.value)
