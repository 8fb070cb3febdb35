import gzip
import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support import counts, write_bibtex, write_jsonl

from paperkin import Library, Paper, PaperkinError, Text
from paperkin.demo import SAMPLE
from paperkin.writers.jsonl import write_jsonl as as_lines

PARSING = {"id": "a", "title": "Dependency parsing with the aid of treebanks", "year": 2020}
SPEECH = {"id": "b", "title": "Распознавание речи скрытыми марковскими моделями"}


def ids(library):
    return [paper.id for paper in library]


def test_added_papers_are_searchable(library, tmp_path):
    report = library.add(write_jsonl(tmp_path / "p.jsonl", [PARSING, SPEECH]))
    assert str(report) == "Read 2: 2 added, 0 updated, 0 merged, 0 unchanged, 0 skipped."
    assert [hit.id for hit in library.search("treebanks")] == ["a"]
    assert [paper.lang for paper in library] == ["en", "ru"]


def test_takes_paths_papers_and_iterables_of_both(library, tmp_path):
    packed = tmp_path / "p.jsonl.gz"
    packed.write_bytes(gzip.compress(json.dumps(PARSING).encode()))
    made = (Paper(f"n{n}", (Text(title=f"Note <b>{n}</b>"),)) for n in range(2))
    report = library.add(str(packed), made, [write_jsonl(tmp_path / "s.jsonl", [SPEECH])])
    assert counts(report) == {"added": 4}
    assert ids(library) == ["a", "n0", "n1", "b"]
    assert library.get("n1").title == "Note 1"


def test_adding_again_changes_nothing(library):
    read = library.add(SAMPLE).read
    revision = library._database.revision()
    assert counts(library.add(SAMPLE)) == {"unchanged": read}
    assert library._database.revision() == revision


def test_a_changed_line_replaces_its_paper(library, tmp_path):
    library.add(write_jsonl(tmp_path / "p.jsonl", [PARSING, SPEECH]))
    changed = write_jsonl(tmp_path / "q.jsonl", [{"id": "a", "title": "Tagging tweets"}, SPEECH])
    assert counts(library.add(changed)) == {"updated": 1, "unchanged": 1}
    assert library.get("a") == Paper("a", (Text("en", "Tagging tweets"),))
    assert library.search("treebanks") == []
    assert counts(library.add(tmp_path / "p.jsonl")) == {"updated": 1, "unchanged": 1}


def test_different_ids_stay_different_papers(library, tmp_path):
    twin = PARSING | {"doi": "10.1000/1", "authors": ["Doe, J."]}
    library.add(write_jsonl(tmp_path / "p.jsonl", [twin, twin | {"id": "b"}]))
    assert ids(library) == ["a", "b"]


def test_one_id_in_two_languages_is_one_paper(library, tmp_path):
    path = write_jsonl(tmp_path / "p.jsonl", [PARSING, SPEECH | {"id": "a"}])
    assert counts(library.add(path)) == {"added": 1, "merged": 1}
    assert [text.lang for text in library.get("a").texts] == ["en", "ru"]
    assert counts(library.add(path)) == {"unchanged": 2}


def test_one_id_for_two_papers_keeps_the_first_and_says_so(library, tmp_path):
    path = write_jsonl(tmp_path / "p.jsonl", [PARSING, {"id": "a", "title": "Tagging tweets"}])
    for _ in range(2):
        (skipped,) = library.add(path).skipped
        assert skipped.place.endswith("line 2")
        assert library.get("a").title == PARSING["title"]


def test_a_later_line_corrects_an_earlier_one(library, tmp_path):
    path = write_jsonl(tmp_path / "p.jsonl", [PARSING, PARSING | {"year": 2021}])
    library.add(path)
    assert counts(library.add(path)) == {"unchanged": 2}
    assert library.get("a").year == 2021


def test_a_citation_key_gives_way_to_an_id(library, tmp_path):
    library.add(write_bibtex(tmp_path / "r.bib", a={"title": "Tagging tweets"}))
    report = library.add(write_jsonl(tmp_path / "p.jsonl", [PARSING, SPEECH | {"id": "a-3"}]))
    assert {paper.id: paper.title[:3] for paper in library} == {
        "a": "Dep",
        "a-2": "Tag",
        "a-3": "Рас",
    }
    assert "'a-2'" in report.warnings[0]
    assert counts(library.add(tmp_path / "r.bib")) == {"unchanged": 1}


def test_records_without_ids_get_readable_ones(library, tmp_path):
    facts = {"authors": ["Сёмин П.О."], "year": 2024}
    titles = ["Релокация компаний", "Релокация юристов", "Релокация судов"]
    library.add(write_jsonl(tmp_path / "p.jsonl", [facts | {"title": title} for title in titles]))
    assert ids(library) == [f"semin2024relokaciia{end}" for end in ("", "-2", "-3")]


def test_bad_lines_are_named_and_the_rest_is_added(library, tmp_path):
    path = tmp_path / "p.jsonl"
    lines = [json.dumps(PARSING), "{broken", "[1]", "", '{"id": "e"}', '{"title": ["x"]}']
    path.write_text("\n".join([*lines, json.dumps(SPEECH)]))
    report = library.add(path)
    assert counts(report) == {"added": 2, "skipped": 4}
    assert [skipped.place for skipped in report.skipped] == [
        f"{path}, line {n}" for n in (2, 3, 5, 6)
    ]


def test_an_unknown_field_gets_one_warning(library, tmp_path):
    path = write_jsonl(tmp_path / "p.jsonl", [PARSING | {"mate": 1}, SPEECH | {"mate": 2}])
    (warning,) = library.add(path).warnings
    assert "'mate'" in warning


def test_the_text_wins_over_its_declared_language(library, tmp_path):
    library.add(write_jsonl(tmp_path / "p.jsonl", [PARSING | {"lang": "ru"}]))
    assert library.get("a").lang == "en"


def test_a_missing_file_is_refused_before_anything_is_added(library, tmp_path):
    with pytest.raises(PaperkinError, match="no such file"):
        library.add(SAMPLE, tmp_path / "absent.bib")
    assert len(library) == 0


def test_nothing_readable_is_an_error_and_some_is_not(library, tmp_path):
    (empty := tmp_path / "empty.jsonl").touch()
    (folder := tmp_path / "folder").mkdir()
    with pytest.raises(PaperkinError, match=r"empty\.jsonl: .*empty"):
        library.add(empty)
    with pytest.raises(PaperkinError, match="holds no records"):
        library.add(folder)
    assert counts(library.add(empty, Paper("a", (Text(title="A"),)))) == {"added": 1, "skipped": 1}
    assert library.add([]).read == 0


def test_a_model_that_cannot_be_had_costs_neither_papers_nor_the_setting(library, tmp_path):
    (folder := tmp_path / "not-a-model").mkdir()
    with pytest.raises(PaperkinError, match="The papers are kept") as raised:
        library.add(write_jsonl(tmp_path / "p.jsonl", [PARSING]), model=folder)
    assert raised.value.report.added == 1
    assert library._database.setting("model") == ""
    assert [hit.id for hit in library.search("treebanks")] == ["a"]


def test_a_small_import_does_not_scan_a_large_library(tmp_path, lexical_default, monkeypatch):
    def steps_to_add_ten(size):
        with Library.open(tmp_path / str(size)) as library:
            monkeypatch.setattr(library._engine, "update", lambda refit: None)
            library.add(Paper(f"p{n}", (Text("en", f"Paper {n}"),)) for n in range(size))
            steps = []
            library._database._connection.set_progress_handler(lambda: steps.append(1), 10)
            library.add(Paper(f"p{n}", (Text("en", "New"),)) for n in range(size - 5, size + 5))
            return len(steps)

    assert steps_to_add_ten(3000) < 1.2 * steps_to_add_ten(100)


_WORDS = st.text(max_size=30) | st.sampled_from(
    [PARSING["title"], SPEECH["title"], "x<y &amp; <i>z</i>", "a\u2028b", "Étude de la parole"]
)
_NAMES = st.lists(_WORDS, max_size=2).map(tuple)
_PAPERS = st.builds(
    Paper,
    id=st.text(max_size=6),
    texts=st.lists(
        st.builds(Text, st.sampled_from(["", "en", "ru", "fr"]), _WORDS, _WORDS, _WORDS, _NAMES),
        max_size=2,
    ).map(tuple),
    authors=_NAMES,
    affiliations=_NAMES,
    venue=_WORDS,
    year=st.none() | st.integers(1000, 2100),
    doi=st.sampled_from(["", "10.1000/a(1)", "https://doi.org/10.1000/B%2F1"]),
    url=st.sampled_from(["", "https://example.org/?a=1&copy;=2"]),
    citation=st.dictionaries(st.sampled_from(["key", "pages", "type"]), _WORDS),
)
_with_fixtures = settings(suppress_health_check=list(HealthCheck))


@_with_fixtures
@given(st.lists(_PAPERS, max_size=4))
def test_export_then_import_is_the_identity(lexical_default, papers):
    with (
        tempfile.TemporaryDirectory() as folder,
        Library.open(Path(folder, "first")) as first,
        Library.open(Path(folder, "second")) as second,
    ):
        first.add(Paper("anchor", (Text(title="Anchor"),)), papers)
        exported = Path(folder, "all.jsonl")
        exported.write_text("".join(as_lines(first)), encoding="utf-8")
        second.add(exported)
        assert list(second) == list(first)
        assert counts(first.add(exported)) == {"unchanged": len(first)}


_INTACT = {
    ".jsonl": json.dumps({"id": "n", "title": "Новая", "texts": {"en": {"keywords": ["k"]}}}),
    ".bib": "@article{new, title={Новая {B}}, author={Doe, J. and Roe, R.}, year=2020}",
    ".ris": "TY  - JOUR\nTI  - Новая\nAU  - Doe, J.\nPY  - 2020\nER  - \n",
    ".csv": 'title,authors,year\n"Новая, статья","Doe, J.",2020\n',
}


@_with_fixtures
@given(
    st.sampled_from(sorted(_INTACT)), st.integers(0, 90), st.integers(0, 9), st.binary(max_size=9)
)
def test_damaged_input_leaves_stored_papers_alone(library, tmp_path, suffix, at, cut, noise):
    library.add(write_jsonl(tmp_path / "p.jsonl", [PARSING | {"id": "kept-1"}]))
    before = library.get("kept-1")
    intact = _INTACT[suffix].encode()
    (path := tmp_path / f"damaged{suffix}").write_bytes(intact[:at] + noise + intact[at + cut :])
    try:
        library.add(path)
    except PaperkinError as error:
        assert "\n" not in str(error)
    assert library.get("kept-1") == before


def test_the_rusnlp_catalogue_and_its_jsonl_give_the_same_papers(library, data):
    assert counts(library.add(data / "rusnlp" / "papers.jsonl")) == {"added": 2065}
    assert counts(library.add(data / "rusnlp" / "catalogue.sqlite")) == {"unchanged": 2065}


def test_real_files_merge_no_more_than_their_repeats(tmp_path, lexical_default, data):
    expected = json.loads((data / "files" / "expected.json").read_text(encoding="utf-8"))
    for name, facts in expected.items():
        with Library.open(tmp_path / name) as library:
            assert library.add(data / "files" / name).read == facts["records"], name
            assert facts.get("least", facts["records"]) <= len(library), name
            exported = tmp_path / f"{name}.jsonl"
            exported.write_text("".join(as_lines(library)), encoding="utf-8")
            with Library.open(tmp_path / f"{name}.copy") as copy:
                copy.add(exported)
                assert list(copy) == list(library), name
