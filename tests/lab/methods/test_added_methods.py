import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from support import put_papers
from toy_languages import PAPERS, add, dictionary_file, space, toy_recipe, vector_files

from paperkin import Library, Paper, PaperkinError, Text
from paperkin.arrays import unit
from paperkin.encoder import DEFAULT_MODEL
from paperkin.errors import NotFoundError, UnavailableError, UnreadableError, UsageError
from paperkin.lab.alignment.space import WordSpace
from paperkin.lab.alignment.vector_files import write_vectors
from paperkin.lab.methods.recipe import Recipe
from paperkin.methods.registry import recipes

LEARNT = ["translation", "projection", "procrustes", "vecmap"]


@pytest.fixture
def library(tmp_path):
    with Library.open(tmp_path / "library") as opened:
        yield put_papers(opened, PAPERS)


def titled(name, title):
    return Paper(name, (Text(name[-2:], title),))


def neighbours(library, method):
    found = {
        name: [(hit.id, hit.score) for hit in hits]
        for name, hits in library.neighbours(method=method)
    }
    assert any(found.values())
    return found


def finds_mates(library, method):
    return all(hits[0][0][:-3] == name[:-3] for name, hits in neighbours(library, method).items())


def restored(library, folder):
    """A library of the SQLite file alone, as a backup is."""
    library.close()
    folder.mkdir()
    shutil.copy(library._database.folder / "library.sqlite", folder)
    return Library.open(folder)


@pytest.mark.parametrize("centre", [False, True])
@pytest.mark.parametrize("kind", [*LEARNT, "aligned"])
def test_a_method_crosses_languages_and_takes_in_later_papers(library, tmp_path, kind, centre):
    add(library, "m", toy_recipe(tmp_path, kind, centre=centre))
    assert finds_mates(library, "m")
    assert library.search("кометы", method="m", lang="en")[0].id == "stars-en"
    put_papers(library, [titled("new-en", "Honey from gardens")])
    assert library.similar("new-en", method="m", lang="ru")[0].id == "bees-ru"


@pytest.mark.parametrize("kind", LEARNT)
def test_any_pair_of_languages_will_do_in_either_order(tmp_path, kind, caplog):
    recipe = toy_recipe(tmp_path, kind, "es", "ru")
    recipe = replace(recipe, vectors=dict(reversed(recipe.vectors.items())))
    with Library.open(tmp_path / "empty") as library:
        facts = add(library, "m", recipe, dictionary_file(tmp_path, "es", "ru"))
        assert (facts["source"], facts["target"], facts["coverage"]) == ("es", "ru", 100)
        assert "Test words that --dictionary has too, which flatter it: 12" in caplog.text
        put_papers(library, [*PAPERS, titled("stars-es", "Las estrellas")])
        assert library.similar("stars-es", method="m")[0].id == "stars-ru"


def test_aligned_files_may_be_of_three_languages(library, tmp_path):
    put_papers(library, [titled("stars-es", "Las estrellas")])
    files = vector_files(tmp_path, "en", "ru", "es", turned=False)
    add(library, "m", Recipe(kind="aligned", vectors=files))
    assert {hit.id for hit in library.similar("stars-es", method="m", top=2)} == {
        "stars-en",
        "stars-ru",
    }


def test_translation_needs_only_the_targets_vectors(library, tmp_path):
    add(library, "m", toy_recipe(tmp_path, "translation", vectors=vector_files(tmp_path, "en")))
    assert finds_mates(library, "m")


@pytest.mark.parametrize(
    "fields",
    [{"supervision": "weak"}, {"supervision": "none", "dictionary": ""}],
    ids=["weak", "none"],
)
def test_self_learning_takes_a_tiny_vocabulary(library, tmp_path, fields):
    facts = add(
        library,
        "m",
        toy_recipe(tmp_path, "vecmap", **fields),
        dictionary_file(tmp_path, "ru", "en"),
    )
    assert facts["precision@1"] == 100


@pytest.mark.parametrize(("unique_words", "weight"), [(False, 3), (True, 1)])
def test_a_paper_is_the_mean_of_its_words(library, tmp_path, unique_words, weight):
    put_papers(library, [titled("mixed-en", "Bees, a bee and the BEE at 2 banks of Xyzzy")])
    add(library, "m", toy_recipe(tmp_path, "aligned", unique_words=unique_words))
    bee, flower, _, _, bank, *_ = space("en").vectors
    expected = unit(weight * bee + bank) @ unit(bee + flower)
    assert dict(neighbours(library, "m")["mixed-en"])["bees-en"] == pytest.approx(
        expected, abs=1e-4
    )


def test_tagged_vectors_work_through_the_built_in_lemmas(library, tmp_path):
    recipe = toy_recipe(tmp_path, "procrustes")
    for lang, file in recipe.vectors.items():
        plain = space(lang)
        write_vectors(Path(file), WordSpace([f"{key}_NOUN" for key in plain.keys], plain.vectors))
    add(library, "m", recipe)
    assert finds_mates(library, "m")


@pytest.mark.parametrize("centre", [False, True])
def test_a_paper_with_no_known_word_is_reported_and_changes_nothing(
    library, tmp_path, caplog, centre
):
    add(library, "before", toy_recipe(tmp_path, "vecmap", centre=centre))
    before = neighbours(library, "before")
    put_papers(library, [titled("odd-en", "Xyzzy"), titled("far-fi", "Mehiläinen")])
    add(library, "m", toy_recipe(tmp_path, "vecmap", centre=centre))
    assert "knows no word of 2 of the papers, and never returns them: odd-en, far-fi" in caplog.text
    assert neighbours(library, "m") == before | {"odd-en": [], "far-fi": []}
    assert library.search("xyzzy", method="m") == []
    assert "knows no word of the query" in caplog.text


def test_an_index_with_a_delta_ranks_as_a_new_one(library, tmp_path):
    recipe = toy_recipe(tmp_path, "procrustes", centre=True)
    add(library, "old", recipe)
    put_papers(library, [titled("bees-en", "Comets"), titled("new-ru", "Деньги и сады")])
    library.remove("banks-en")
    add(library, "new", recipe)
    assert neighbours(library, "old") == neighbours(library, "new")
    assert library._engine.keeper("old").stored().delta


def test_centring_keeps_the_only_paper_of_a_language(library, tmp_path):
    library.remove("banks-ru", "stars-ru")
    add(library, "m", toy_recipe(tmp_path, "aligned", centre=True))
    assert library.similar("bees-ru", method="m")[0].id == "bees-en"


@pytest.mark.parametrize("kind", ["vecmap", "aligned"])
def test_a_method_outlives_its_sources_and_a_backup_remakes_it_from_them(library, tmp_path, kind):
    recipe = toy_recipe(tmp_path, kind)
    add(library, "m", recipe)
    source = Path(recipe.vectors["ru"])
    content = source.read_bytes()
    source.write_bytes(b"changed")
    put_papers(library, [titled("new-ru", "Звёзды")])
    expected = neighbours(library, "m")
    assert expected["new-ru"]
    with restored(library, tmp_path / "restored") as copy:
        with pytest.raises(UnavailableError, match=r"ru\.vec, which is gone or changed: put it"):
            neighbours(copy, "m")
        source.write_bytes(content)
        assert neighbours(copy, "m") == expected


def test_methods_share_files_until_the_last_is_removed(library, tmp_path):
    def files():
        return {path: path.stat().st_mtime_ns for path in (tmp_path / "library/vectors").iterdir()}

    add(library, "plain", toy_recipe(tmp_path, "vecmap"))
    first = files()
    add(library, "centred", toy_recipe(tmp_path, "vecmap", centre=True))
    library.methods.remove("plain")
    assert files() == first
    library.methods.remove("centred")
    assert not files()
    with pytest.raises(NotFoundError):
        library.similar("bees-en", method="centred")


def test_a_name_used_again_means_the_new_method(library, tmp_path):
    add(library, "m", toy_recipe(tmp_path, "aligned"))
    assert library.similar("stars-en", method="m")
    library.methods.remove("m")
    add(library, "m", toy_recipe(tmp_path, "aligned", max_words=8))
    assert library.similar("stars-en", method="m") == []


@pytest.mark.parametrize("kind", LEARNT)
def test_exported_vectors_rank_as_their_method(library, tmp_path, kind):
    add(library, "m", toy_recipe(tmp_path, kind))
    paths = library.methods.export("m", tmp_path / "out")
    add(
        library, "again", Recipe(kind="aligned", vectors={p.suffixes[0][1:]: str(p) for p in paths})
    )
    for name, hits in neighbours(library, "m").items():
        assert dict(neighbours(library, "again")[name]) == pytest.approx(dict(hits), abs=2e-4)


def test_imported_vectors_wait_for_their_papers_and_are_in_a_backup(library, tmp_path, caplog):
    file = tmp_path / "vectors.npz"
    ids = ["bees-en", "stars-ru", "banks-en", "late-en"]
    np.savez(file, id=ids, other=np.ones((4, 2)), mine=[[2, 0], [3, 4], [0, 0], [1, 0]])
    add(library, "mine", Recipe(kind="imported", vectors={"": str(file)}))
    assert "has no vector for 4 of the papers" in caplog.text
    file.unlink()
    with restored(library, tmp_path / "restored") as copy:
        put_papers(copy, [titled("late-en", "Late")])
        assert neighbours(copy, "mine")["bees-en"] == [("late-en", 1), ("stars-ru", 0.6)]
        with pytest.raises(UsageError, match="cannot read new text"):
            copy.search("bees", method="mine")


def test_an_encoder_method_runs_the_model_named(library, tmp_path):
    add(library, "same", Recipe(kind="encoder", model=DEFAULT_MODEL))
    assert neighbours(library, "same") == neighbours(library, "encoder")
    with pytest.raises(PaperkinError, match=r"has no config\.json"):
        add(library, "broken", Recipe(kind="encoder", model=str(tmp_path)))
    assert list(recipes(library._database)) == ["same"]


@pytest.mark.parametrize("name", ["", "../up", "a/b", "a b", ".", "NUL", "x" * 41, "BM25", "TAKEN"])
def test_a_name_must_be_free_and_fit_for_a_folder(library, tmp_path, name):
    add(library, "taken", toy_recipe(tmp_path, "aligned"))
    with pytest.raises(PaperkinError, match=r"cannot name|built-in|exists"):
        add(library, name, toy_recipe(tmp_path, "aligned"))


@pytest.mark.parametrize(
    ("kind", "fields", "cause"),
    [
        ("vecmap", {"refine": 2}, "--refine does not go with --kind vecmap"),
        ("aligned", {"dictionary": "d"}, "--dictionary does not go"),
        ("projection", {"dictionary": ""}, "needs --dictionary"),
        ("procrustes", {"vectors": {"en": "v"}}, "exactly two languages"),
        ("procrustes", {"vectors": {"": "v"}}, "each file with its language"),
        ("vecmap", {"udpipe": {"de": "m"}}, "--udpipe names de"),
        ("vecmap", {"supervision": "none"}, "without a dictionary"),
    ],
)
def test_options_that_do_not_fit_the_kind_are_refused(library, tmp_path, kind, fields, cause):
    with pytest.raises(UsageError, match=cause):
        add(library, "m", toy_recipe(tmp_path, kind, **fields))


@pytest.mark.parametrize("kind", LEARNT)
def test_a_dictionary_without_overlap_is_refused(library, tmp_path, kind):
    foreign = tmp_path / "foreign.txt"
    foreign.write_text("hund koira\n")
    with pytest.raises(UnreadableError, match=r"foreign\.txt has no overlap.*'hund koira'"):
        add(library, "m", toy_recipe(tmp_path, kind, dictionary=str(foreign)))
    with pytest.raises(UnreadableError, match=r"foreign\.txt has no overlap"):
        add(library, "m", toy_recipe(tmp_path, kind), test_dictionary=foreign)
    assert not recipes(library._database)


def test_only_the_projection_takes_two_dimensions(library, tmp_path):
    def narrowed(kind):
        recipe = toy_recipe(tmp_path, kind)
        write_vectors(tmp_path / "en.vec", WordSpace(space("en").keys, space("en").vectors[:, :4]))
        return recipe

    add(library, "m", narrowed("projection"))
    assert finds_mates(library, "m")
    for kind in ("procrustes", "vecmap", "aligned"):
        with pytest.raises(UnreadableError, match=r"one dimension: .*ru\.vec has 6, .* has 4"):
            add(library, kind, narrowed(kind))
