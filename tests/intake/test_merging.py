from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import counts, write_bibtex, write_jsonl

from paperkin import Library, Paper, PaperkinError, Text
from paperkin.intake.importer import Importer
from paperkin.intake.incoming import incoming
from paperkin.intake.report import Report
from paperkin.progress import silent
from paperkin.readers.records import Record

TITLE = "Semantic role labelling for the Russian language"
RUSSIAN = "Разметка семантических ролей для русского языка"
ABSTRACT = "We label the arguments of verbs with their roles, and test this on a corpus of news."
ENTRY = {"title": TITLE, "author": "Syomin, Pavel", "year": 2020}
DOI = {"doi": "10.1000/book"}
CHAPTER = ENTRY | DOI | {"type": "incollection", "pages": "1--9"}
PREFACE = ENTRY | {"title": "Preface"}

ONE = {
    "title, year and author": (
        ENTRY,
        ENTRY | {"title": TITLE.upper() + ".", "author": "P. Syomin"},
    ),
    "author in another script": (ENTRY, ENTRY | {"author": "Сёмин П.О."}),
    "DOI in another case": (ENTRY | DOI, {"title": TITLE, "doi": "https://doi.org/10.1000/BOOK"}),
    "DOI and a subtitle": (ENTRY | DOI, DOI | {"title": f"{TITLE}: a survey"}),
    "DOI and a typo": (ENTRY | DOI, DOI | {"title": TITLE.replace("ll", "l")}),
    "DOI in two languages": (ENTRY | DOI, DOI | {"title": RUSSIAN, "author": "Сёмин, Павел"}),
    "one without a DOI": (ENTRY | DOI, ENTRY),
    "short title": (ENTRY | {"title": "Deep learning"},) * 2,
    "no author but an abstract": ({"title": TITLE, "abstract": ABSTRACT},) * 2,
    "one preface twice": (PREFACE | DOI,) * 2,
}
TWO = {
    "another year": (ENTRY, ENTRY | {"year": 2021}),
    "another first author": (ENTRY, ENTRY | {"author": "Doe, Pavel and Syomin, Pavel"}),
    "title alone": ({"title": TITLE},) * 2,
    "another DOI": (ENTRY | DOI, ENTRY | {"doi": "10.1000/other"}),
    "prefaces": (PREFACE,) * 2,
    "Russian prefaces": (ENTRY | {"title": "ОТ РЕДАКЦИИ"},) * 2,
    "a column in two issues": tuple(ENTRY | {"title": "Pääkirjoitus", "number": n} for n in "12"),
    "chapters": (CHAPTER, CHAPTER | {"title": "Speech synthesis for the Russian language"}),
    "chapters a word apart": (CHAPTER, CHAPTER | {"title": TITLE.replace("Russian", "Persian")}),
    "numbered parts": tuple(ENTRY | DOI | {"title": f"{TITLE}. Part {n}"} for n in ("I", "II")),
    "chapters in two languages": (CHAPTER, CHAPTER | {"title": RUSSIAN, "pages": "10--19"}),
    "an issue's DOI": (ENTRY | DOI, DOI | {"title": RUSSIAN, "author": "Иванов, И."}),
    "introductions of a book": (PREFACE | DOI, PREFACE | DOI | {"author": "Doe, J."}),
}


@pytest.mark.parametrize("case", [*ONE, *TWO])
@pytest.mark.parametrize("step", [1, -1])
def test_which_records_are_one_paper(library, tmp_path, case, step):
    first, second = (ONE | TWO)[case][::step]
    path = write_bibtex(tmp_path / "r.bib", a=first, b=second)
    assert counts(library.add(path)) == ({"added": 1, "merged": 1} if case in ONE else {"added": 2})
    revision = library._database.revision()
    assert counts(library.add(path)) == {"unchanged": 2}
    assert library._database.revision() == revision


def test_two_languages_of_a_doi_become_two_texts(library, tmp_path):
    russian = DOI | {"title": RUSSIAN, "journal": "Вестник"}
    library.add(write_bibtex(tmp_path / "r.bib", ru=russian, en=ENTRY | DOI))
    (paper,) = library
    assert [(text.lang, text.title) for text in paper.texts] == [("ru", RUSSIAN), ("en", TITLE)]
    assert (paper.id, paper.venue, paper.year) == ("ru", "Вестник", 2020)


def test_a_doi_that_many_papers_carry_does_not_join_languages(library, tmp_path):
    titles = {"a": TITLE, "b": "Speech synthesis", "c": "Болезни пчёл"}
    entries = {key: DOI | {"title": title} for key, title in titles.items()}
    assert counts(library.add(write_bibtex(tmp_path / "r.bib", **entries))) == {"added": 3}


def test_a_repeat_is_found_among_many_papers_of_one_doi(library, tmp_path):
    entries = {f"k{n}": DOI | {"title": f"Chapter {n}"} for n in range(40)}
    path = write_bibtex(tmp_path / "r.bib", **entries, again=entries["k0"])
    assert counts(library.add(path)) == {"added": 40, "merged": 1}


def test_sources_that_disagree_do_not_take_turns(library, tmp_path):
    paths = [write_bibtex(tmp_path / f"{v}.bib", key=ENTRY | {"journal": v}) for v in "AB"]
    library.add(paths)
    revision = library._database.revision()
    for path in paths * 2:
        assert counts(library.add(path)) == {"unchanged": 1}
    assert library._database.revision() == revision
    assert library.get("key").venue == "A"


def test_an_edited_entry_updates_its_paper(library, tmp_path):
    path = tmp_path / "r.bib"
    library.add(
        write_bibtex(path, a=ENTRY | {"title": TITLE.replace("role", "rolle"), "note": "x"})
    )
    assert counts(library.add(write_bibtex(path, a=ENTRY | {"year": 2021}))) == {"updated": 1}
    (paper,) = library
    assert (paper.title, paper.year, paper.citation.get("note")) == (TITLE, 2021, None)


def test_an_edited_row_without_a_key_updates_its_paper(library, tmp_path):
    path = tmp_path / "rows.csv"
    for venue, outcome in (("Old", "added"), ("New", "updated"), ("Old", "updated")):
        path.write_text(f"title,author,year,venue\n{TITLE},Doe,2020,{venue}\n")
        assert counts(library.add(path)) == {outcome: 1}
        assert [paper.venue for paper in library] == [venue]


@pytest.mark.parametrize("change", [{"title": "Speech synthesis"}, {"year": 2021}])
def test_a_key_given_to_another_paper_loses_neither(library, tmp_path, change):
    other = PREFACE | change | {"author": "Doe, Jane"}
    library.add(write_bibtex(tmp_path / "r.bib", a=PREFACE))
    library.add(write_bibtex(tmp_path / "r.bib", a=other))
    assert [(paper.id, paper.citation["key"]) for paper in library] == [("a", "a"), ("a-2", "a")]


def test_a_key_used_twice_in_a_file_loses_neither(library, tmp_path):
    path = write_bibtex(tmp_path / "r.bib", a=ENTRY, b=ENTRY | {"year": 2024})
    path.write_text(path.read_text().replace("{b,", "{a,"))
    assert counts(library.add(path)) == {"added": 2}


def test_an_id_of_the_users_takes_over_from_a_key(library, tmp_path):
    library.add(write_bibtex(tmp_path / "r.bib", key=ENTRY | DOI))
    library.add(write_jsonl(tmp_path / "p.jsonl", [DOI | {"id": "mine", "title": TITLE}]))
    assert [paper.id for paper in library] == ["mine"]
    assert library.get("key").id == "mine"


def write_document(path, heading):
    path.parent.mkdir(parents=True, exist_ok=True)
    body = "The verbs of this corpus take zeugma arguments, which we study at length. " * 9
    path.write_text(f"# {heading}\n\n{body}\n", encoding="utf-8")
    return path


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(
    ("fields", "heading"),
    [
        ({"file": "Full Text:files/12/text.md:text/markdown"}, "Journal of Examples"),
        ({"file": r"C\:\\Users\\user\\Zotero\\storage\\ABCD1234\\text.md"}, "Journal of Examples"),
        (DOI, "Journal of Examples\n\nDOI: 10.1000/book"),
        ({}, TITLE.upper()),
    ],
)
def test_a_document_joins_its_entry_in_either_order(library, tmp_path, step, fields, heading):
    folder = "ABCD1234" if "ABCD" in fields.get("file", "") else "12"
    document = write_document(tmp_path / "files" / folder / "text.md", heading)
    sources = [write_bibtex(tmp_path / "r.bib", key=ENTRY | fields), document][::step]
    assert [counts(library.add(source)) for source in sources] == [{"added": 1}, {"merged": 1}]
    assert [(paper.id, paper.title, paper.year) for paper in library] == [("key", TITLE, 2020)]
    assert [hit.id for hit in library.search("zeugma")] == ["key"]
    assert counts(library.add(sources)) == {"unchanged": 2}


def test_files_of_one_name_join_their_own_entries(library, tmp_path):
    entries = {f"k{n}": {"title": f"Paper {n}", "file": f"files/{n}/fulltext.md"} for n in (1, 2)}
    for n, word in ((1, "apples"), (2, "pears"), (3, "plums")):
        (tmp_path / "files" / str(n)).mkdir(parents=True)
        (tmp_path / "files" / str(n) / "fulltext.md").write_text(f"# On {word}\n\nWe eat {word}.")
    library.add(tmp_path / "files", write_bibtex(tmp_path / "r.bib", **entries))
    found = [library.search(word)[0].id for word in ("apples", "pears", "plums")]
    assert found == ["k1", "k2", "fulltext-3"]


def test_entries_that_name_one_file_stay_apart(library, tmp_path):
    entries = {key: {"title": f"Paper {key}", "file": "proceedings.md"} for key in "ab"}
    library.add(write_document(tmp_path / "proceedings.md", "Proceedings"))
    library.add(write_bibtex(tmp_path / "r.bib", **entries))
    assert [paper.id for paper in library] == ["a", "b"]


def test_an_edited_document_updates_its_paper(library, tmp_path):
    path = write_document(tmp_path / "draft.md", TITLE)
    library.add(path)
    path.write_text(path.read_text().replace("zeugma", "odd"))
    assert counts(library.add(path)) == {"updated": 1}
    assert library.search("zeugma") == []


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_a_record_that_links_two_papers_makes_them_one(library, tmp_path, order):
    sources = [
        write_bibtex(tmp_path / "en.bib", en=ENTRY),
        write_bibtex(tmp_path / "ru.bib", ru=DOI | {"title": RUSSIAN}),
        write_bibtex(tmp_path / "both.bib", both=ENTRY | DOI),
    ]
    library.add(sources[at] for at in order)
    assert [{text.lang for text in paper.texts} for paper in library] == [{"en", "ru"}]


@pytest.fixture
def pair(library, tmp_path):
    records = [{"id": "en", "title": TITLE}, {"id": "ru", "title": RUSSIAN, "year": 2020}]
    library.add(path := write_jsonl(tmp_path / "p.jsonl", records))
    return path


def test_a_merge_by_hand_lasts_and_both_ids_resolve(library, pair):
    merged = library.merge("en", "ru")
    assert (merged.id, merged.lang, merged.year, len(merged.texts)) == ("en", "en", 2020, 2)
    assert counts(library.add(pair)) == {"unchanged": 2}
    assert list(library) == [library.get("ru")] == [merged]
    assert [hit.id for hit in library.search("разметка")] == ["en"]


def test_a_record_that_was_merged_away_can_still_be_corrected(library, pair):
    library.merge("en", "ru")
    pair.write_text(pair.read_text("utf-8").replace("2020", "2019"), "utf-8")
    assert counts(library.add(pair)) == {"unchanged": 1, "updated": 1}
    assert [(paper.id, paper.year) for paper in library] == [("en", 2019)]


@pytest.mark.parametrize("action", ["merge", "remove", "hide"])
def test_an_unknown_id_changes_nothing(library, pair, action):
    revision = library._database.revision()
    with pytest.raises(PaperkinError, match="'absent'"):
        getattr(library, action)("en", "ru", "absent")
    assert library._database.revision() == revision


def test_a_paper_cannot_be_merged_with_itself(library, pair):
    with pytest.raises(PaperkinError, match="two different"):
        library.merge("en", "en")


def test_a_removed_paper_comes_back_with_its_source(library, pair):
    library.merge("en", "ru")
    library.remove("ru")
    assert counts(library.add(pair)) == {"added": 2}


def test_hiding_lasts_until_it_is_undone(library, pair):
    library.hide("en")
    pair.write_text(pair.read_text("utf-8").replace("Semantic", "Neural"), "utf-8")
    library.add(pair)
    assert library.search("labelling") == []
    library.hide("en", undo=True)
    assert [hit.id for hit in library.search("labelling")] == ["en"]


_RECORDS = st.builds(
    lambda key, title, year, doi, kind: Record(
        Paper(key, (Text(title=title),), ("Doe, J.",), year=year, doi=doi),
        "here",
        has_user_id=kind == "bound",
        origin=f"example.org {key}" if kind == "harvested" else "",
        files=(f"{key}.pdf",),
        document=kind == "document",
    ),
    st.sampled_from(["", "a", "a-2", "b"]),
    st.sampled_from([TITLE, RUSSIAN, "Preface", "Speech synthesis for the Russian language"]),
    st.sampled_from([None, 2020]),
    st.sampled_from(["", "10.1000/1", "10.1000/2"]),
    st.sampled_from(["bound", "harvested", "entry", "document"]),
)


@settings(max_examples=150)
@given(st.lists(st.lists(_RECORDS, max_size=6), max_size=2))
def test_any_mix_of_records_is_counted_and_comes_to_rest(tmp_path_factory, imports):
    def take(records):
        with Importer(library._catalogue, silent, Report()).storing() as importer:
            for record in records:
                importer.take(incoming(record, "source"))
        assert importer.report.read == len(records)
        return importer.report

    with Library.open(tmp_path_factory.mktemp("mix")) as library:
        for records in imports:
            before = len(library)
            assert take(records).added >= len(library) - before
            papers, revision = list(library), library._database.revision()
            take(records)
            assert (list(library), library._database.revision()) == (papers, revision)
