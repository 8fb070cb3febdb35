"""The owner's last word on translations."""

import io
import shutil

import pytest

from paperkin import Library, NotFoundError, Paper, Text, UnreadableError, UsageError

TITLES = {
    "frob": ("en", "Results: frobnication of the glorp wugs in cold water"),
    "ice": ("en", "Results on permafrost and the frobnication of soil"),
    "moon": ("en", "Results on craters of the moon"),
    "kuzdra": ("ru", "Глокая куздра и ее повадки"),
    "merzlota": ("ru", "Вечная мерзлота и болота Ямала"),
    "luna": ("ru", "Кратеры на Луне и их возраст"),
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    with Library.open(tmp_path_factory.mktemp("terms")) as library:
        library.add(Paper(name, (Text(*title),)) for name, title in TITLES.items())
    return library.folder


@pytest.fixture
def library(built, tmp_path):
    with Library.open(shutil.copytree(built, tmp_path / "library")) as library:
        yield library


def found(library, text):
    return {hit.id for hit in library.search(text, lang="other", correct=False)}


def sources(library, term):
    return {row.translation.lower(): row.source for row in library.terms.show(term)}


def sheet(folder, text, name="terms.csv"):
    (folder / name).write_text(text, "utf-8")
    return folder / name


def test_an_entry_holds_both_ways_from_the_next_query_until_it_is_removed(library):
    assert "frob" not in found(library, "куздра")
    entry = library.terms.add("куздра", "frobnication")
    assert entry == ("куздра", "ru", "frobnication", "en", "user")
    assert "frob" in found(library, "куздры")
    assert "kuzdra" in found(library, "frobnication")
    first = library.terms.show("куздры")[0]
    assert (first.translation.lower(), first.lang, first.source) == ("frobnication", "en", "user")
    assert first.weight > 0.5
    assert library.terms.remove("Frobnication") == [entry]
    assert "frob" not in found(library, "куздра")


def test_a_block_overrules_the_lexicon_and_all_outlives_a_refit_and_a_backup(library, tmp_path):
    assert sources(library, "мерзлота")["permafrost"] == "built-in"
    library.terms.block("мерзлоты", "permafrost")
    library.terms.add("повадки куздры", "glorp wugs")
    library.reindex(refit=True)
    library.backup(tmp_path / "backup")
    with Library.restore(tmp_path / "backup", tmp_path / "restored") as restored:
        for each in (library, restored):
            assert "permafrost" not in sources(each, "мерзлота")
            assert "frob" in found(each, "повадками куздры")
    library.terms.add("мерзлота", "permafrost")
    assert sources(library, "мерзлота")["permafrost"] == "user"
    assert [entry.kind for entry in library.terms] == ["user", "user"]


def test_what_no_paper_has_is_shown_with_no_weight_unless_it_is_blocked_or_off(library):
    assert library.terms.show("инфаркта миокарда")[0][1:] == (
        "myocardial infarction",
        "en",
        0,
        "built-in",
    )
    library.terms.block("инфаркт миокарда", "heart attacks")
    library.terms.add("инфаркт миокарда", "Herzinfarkt", translation_lang="de")
    shown = sources(library, "инфаркт миокарда")
    assert (shown["herzinfarkt"], shown["mi"], shown.get("heart attack")) == (
        "user",
        "built-in",
        None,
    )
    library.configure(lexicon=False)
    assert not library.status().lexicon
    assert sources(library, "инфаркт миокарда") == {"herzinfarkt": "user"}
    assert "built-in" not in sources(library, "мерзлота").values()


def test_an_import_yields_to_a_block_and_can_be_undone(library, tmp_path):
    path = sheet(tmp_path, "ru,en\nкуздра,frobnication\nповадки,wug\nи,and\n")
    library.terms.block("куздра", "frobnication")
    assert library.terms.import_file(path) == (2, 2, ("и", "and"))
    assert library.terms.import_file(path).changed == 0
    assert "frobnication" not in sources(library, "куздра")
    library.terms.remove("frobnication", "куздра")
    assert sources(library, "куздра")["frobnication"] == "imported"
    assert library.terms.import_file(path, undo=True).changed == 2
    assert list(library.terms) == []


def test_an_export_is_imported_whole(library, tmp_path):
    library.terms.add("=куздра", "frobnication; again")
    library.terms.block("мерзлота", "permafrost")
    library.configure(glossary=sheet(tmp_path, "ru,en\nповадки,wug\n"))
    library.terms.export(tmp_path / "all.csv")
    assert "'=куздра" in (tmp_path / "all.csv").read_text("utf-8")
    with Library.open(tmp_path / "other") as other:
        other.terms.import_file(tmp_path / "all.csv")
        assert list(other.terms) == list(library.terms)
        assert [entry.kind for entry in other.terms] == ["user", "blocked", "imported"]


def test_a_glossary_replaces_only_the_earlier_glossary(library, tmp_path):
    library.terms.import_file(sheet(tmp_path, "ru,en\nкуздра,frobnication\n"))
    library.configure(glossary=sheet(tmp_path, "ru,en\nкуздра,frobnication\nповадки,wug\n"))
    library.configure(glossary=sheet(tmp_path, "ru,en\nглокая,glorp\n"))
    with pytest.raises(UnreadableError, match="the column en is blank"):
        library.configure(glossary=sheet(tmp_path, "ru,en\nглокая,\n"))
    assert [entry.translation for entry in library.terms] == ["frobnication", "glorp"]
    library.configure(glossary=sheet(tmp_path, ""))
    assert [entry.translation for entry in library.terms] == ["frobnication"]


def test_the_missing_terms_are_a_sheet_to_fill_in(library, tmp_path):
    assert library.terms.missing(1) == [("frobnication", "en", 2)]
    library.terms.export_missing(text := io.StringIO())
    with pytest.raises(UnreadableError, match="a row needs a term and its translation"):
        library.terms.import_file(sheet(tmp_path, text.getvalue()))
    filled = text.getvalue().replace("frobnication,,2", "frobnication,куздра,2")
    assert library.terms.import_file(sheet(tmp_path, filled)).changed == 1
    assert not {"frobnication", "куздра"} & {row.term for row in library.terms.missing()}


def test_the_librarys_texts_tell_languages_of_one_script_apart(tmp_path):
    texts = Text("en", "The hive and its bees in winter"), Text("fr", "La ruche et les abeilles")
    with Library.open(tmp_path) as library:
        library.add(Paper(text.lang, (text,)) for text in texts)
        assert library.terms.add("ruche", "hive")[:4] == ("ruche", "fr", "hive", "en")
        assert library.terms.add("essaim", "bees")[:4] == ("essaim", "fr", "bees", "en")
        assert library.terms.add("hive", "apiary", translation_lang="English")[3] == "en"


@pytest.mark.parametrize(
    ("change", "error", "cause"),
    [
        (lambda terms: terms.add("", "bee"), UsageError, "needs a word"),
        (lambda terms: terms.add("пчела", "the"), UsageError, "function words"),
        (lambda terms: terms.add("пчела", "b" * 201), UsageError, "at most 200"),
        (lambda terms: terms.add("пчела", "bee " * 7), UsageError, "more than 6 words"),
        (lambda terms: terms.block("bee", "Bees"), UsageError, "one term in one language"),
        (lambda terms: terms.add("пчела", "bee", lang="Elvish"), UsageError, "not a language"),
        (lambda terms: terms.remove("мерзлота", "permafrost"), NotFoundError, "terms block"),
        (lambda terms: terms.import_file("absent.csv"), NotFoundError, "no such file"),
        (lambda terms: terms.import_file("."), UnreadableError, "is a folder"),
    ],
)
def test_a_refusal_changes_nothing(library, change, error, cause):
    revision = library._database.revision()
    with pytest.raises(error, match=cause):
        change(library.terms)
    assert library._database.revision() == revision
