import pytest

from paperkin.readers import fields
from paperkin.readers.attachments import split_attachments


@pytest.mark.parametrize(
    ("value", "year"),
    [("2019/10//", 2019), ("12.03.2019", 2019), ("20190312", 2019), ("2019 г.", 2019),
     ("2\xa0019", 2019), ("2,019.00", 2019), ("２０１９", 2019),
     (2019.0, 2019), ("in press", None), ("123456", None)],
)  # fmt: skip
def test_years(value, year):
    assert fields.parse_year(value) == year


@pytest.mark.parametrize(
    ("value", "doi"),
    [
        ("https://doi.org/10.1234%2Fab.c", "10.1234/ab.c"),
        ("(see doi:10.1234/a(99)1).", "10.1234/a(99)1"),
        ("10.1002/(SICI)1:7<509::AID>3.0.CO;2-Z [doi]", "10.1002/(SICI)1:7<509::AID>3.0.CO;2-Z"),
        ("n/a", ""),
    ],
)
def test_dois(value, doi):
    assert fields.parse_doi(value) == doi


@pytest.mark.parametrize(
    "names",
    [
        "Doe, Jane|; |Roe, Richard",
        "Doe, Jane| and |Roe, Richard",
        "Jane Doe|, |Richard Roe|, and |Ann Poe",
        "Doe, J.|, |Roe, R. A.|, & |van der Poe, A.",
        "Doe J|, |Roe RA",
        "Иванов И.И.|, |Петров П. П.| и др.",
        "И. И. Иванов| и |П. П. Петров",
        "Иванов, Иван Иванович",
        "García Pérez, Juan",
    ],
)
def test_names_are_split_at_the_bars(names):
    assert fields.split_names(names.replace("|", "")) == tuple(names.split("|")[::2])


def test_commas_part_keywords_only_where_no_semicolon_does():
    assert fields.split_keywords("a, 1,2-diol, a") == ("a", "1,2-diol")
    assert fields.split_keywords("Moscow, Russia; b") == ("Moscow, Russia", "b")


@pytest.mark.parametrize(
    ("value", "paths"),
    [
        (r"Full Text:C\:\\Zotero\\a b.pdf:application/pdf", [r"C:\Zotero\a b.pdf"]),
        (":papers/a.pdf:PDF;Notes:b.pdf:PDF", ["papers/a.pdf", "b.pdf"]),
        (r":C$\backslash$:/Mendeley/a\_b.pdf:pdf", ["C:/Mendeley/a_b.pdf"]),
        (r"C:\Zotero\a.pdf; /home/b.pdf", [r"C:\Zotero\a.pdf", "/home/b.pdf"]),
        ("file:///C:/a%20b.pdf\ninternal-pdf://12/c.pdf", ["C:/a b.pdf", "12/c.pdf"]),
        ("https://example.org/a.pdf", []),
    ],
)
def test_attachments(value, paths):
    assert split_attachments(value) == paths
