"""The form of the built-in lexicon's files."""

import re
from importlib.resources import files

import pytest

from paperkin.text.language_codes import is_written_in, language_code, script_of

TABLES = {
    path.name: path.read_text(encoding="utf-8").splitlines()
    for path in (files("paperkin.terms") / "lexicon").iterdir()
}
TERM = re.compile(r"\w[\w'.&/:-]*(?: [\w'.&/:-]+)*")
LATIN, CYRILLIC = re.compile("[a-z]"), re.compile("[а-я]")
# Cardiologists write these two with the Latin name of the ST segment.
MIXED = {"ИМпST", "ИМбпST"}


def cells(name):
    """Each language with a concept's terms in it. A third language's cell may be blank."""
    languages, *rows = (line.split("\t") for line in TABLES[name])
    for row in rows:
        assert 2 <= sum(map(bool, row)) <= len(row) <= len(languages), row
        yield from ((lang, cell) for lang, cell in zip(languages, row, strict=False) if cell)


@pytest.mark.parametrize("name", sorted(TABLES))
def test_a_field_names_its_languages_and_is_sorted_with_no_row_twice(name):
    header, *rows = TABLES[name]
    assert all(lang and language_code(lang) == lang for lang in header.split("\t"))
    assert rows == sorted(rows, key=lambda row: (row.casefold(), row))
    concepts = {frozenset(re.split("[|\t]", row)) for row in rows}
    assert len(concepts) == len(rows)


@pytest.mark.parametrize("name", sorted(TABLES))
def test_terms_are_plain_and_in_their_languages_scripts(name):
    faults = []
    for lang, cell in cells(name):
        terms = cell.lower().split("|")
        if len(set(terms)) < len(terms):
            faults.append(cell)
        faults += [term for term in terms if not TERM.fullmatch(term) or "ё" in term]
        # Any language may keep a name in Latin letters, such as SQL, beside its own term.
        scripts = {script_of(term) for term in terms} - {"en"}
        faults += [cell for script in scripts if not is_written_in(lang, script)]
        for word in set(re.findall(r"\w+", cell)) - MIXED:
            if LATIN.search(word.lower()) and CYRILLIC.search(word.lower()):
                faults.append(word)
    assert faults == []


def test_it_has_twenty_thousand_concepts_though_fields_share_some():
    """Rows that open with the same term count once, whatever their senses."""
    rows = [row for _, *rows in TABLES.values() for row in rows]
    assert len({re.split("[|\t]", row)[0].lower() for row in rows}) >= 20_000
