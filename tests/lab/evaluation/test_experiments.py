import random
import re
from functools import partial

import ir_measures
import lxml.html
import numpy as np
import pytest
from support import put_papers, write_jsonl
from toy_languages import PAPERS, add, toy_recipe

from paperkin import Library, Paper, PaperkinError, Text, evaluation
from paperkin.errors import NotFoundError
from paperkin.lab.evaluation.report import corpus_hash
from paperkin.lab.methods.recipe import Recipe
from paperkin.methods.indexes import sentences_file

TOPICS = ("bees", "banks", "stars")


@pytest.fixture
def library(tmp_path):
    with Library.open(tmp_path / "library") as opened:
        add(put_papers(opened, PAPERS), "words", toy_recipe(tmp_path, "procrustes"))
        yield opened


@pytest.fixture
def pairs(tmp_path):
    (tmp_path / "pairs.csv").write_text("en,ru\n" + "".join(f"{t}-en,{t}-ru\n" for t in TOPICS))
    return tmp_path / "pairs.csv"


def import_vectors(library, tmp_path, angles):
    """A method that puts each of the six papers on a circle."""
    vectors = np.column_stack((np.cos(angles), np.sin(angles)))
    np.savez(tmp_path / "circle.npz", id=[paper.id for paper in PAPERS], vectors=vectors)
    add(library, "circle", Recipe(kind="imported", vectors={"": str(tmp_path / "circle.npz")}))


def recalls(library, method, pairs=None, sample=100):
    rows = evaluation.mates(library, pairs, methods=method, sample=sample)
    return {row["direction"]: (row["queries"], round(row["recall@1"], 1)) for row in rows}


def test_mates_within_the_library_by_direction(library, tmp_path, pairs):
    import_vectors(library, tmp_path, [0, 0.3, 0.4, 1.0, 2.0, 2.1])
    expected = {"all": (6, 66.7), "en-ru": (3, 66.7), "ru-en": (3, 66.7)}
    assert recalls(library, "circle", pairs) == expected
    assert recalls(library, "words", pairs)["all"] == (6, 100)
    assert recalls(library, "bm25", pairs)["all"] == (6, 0)


def test_mates_from_a_files_own_texts_leave_the_library_alone(library, tmp_path):
    records = [
        {"id": "a", "lang": "en", "title": "Honey", "mate": "b"},
        {"id": "b", "lang": "ru", "title": "Пчёлы"},
        {"id": "c", "lang": "en", "title": "Comets"},
    ]
    before = library._database.revision()
    found = recalls(library, "words", write_jsonl(tmp_path / "pairs.jsonl", records))
    assert found["all"] == (2, 100)
    assert library._database.revision() == before
    with pytest.raises(NotFoundError, match="'b', and it has no text"):
        recalls(library, "words", write_jsonl(tmp_path / "pairs.jsonl", records[:1]))


def test_mates_from_the_librarys_own_bilingual_papers(library, tmp_path):
    halves = Paper("halves", (Text("en", "Bees"), Text("ru", abstract="Банки")))
    put_papers(library, [halves])
    with pytest.raises(NotFoundError, match="No paper has texts in two languages"):
        recalls(library, "words")
    both = [Paper(t, library.get(f"{t}-en").texts + library.get(f"{t}-ru").texts) for t in TOPICS]
    put_papers(library, both)
    assert recalls(library, "words") == {"all": (6, 100), "en-ru": (3, 100), "ru-en": (3, 100)}
    assert recalls(library, "words", sample=2)["all"] == (4, 100)
    import_vectors(library, tmp_path, range(6))
    with pytest.raises(PaperkinError, match="give a pairs file"):
        recalls(library, "circle")


def test_a_texts_other_mates_do_not_count_against_it(library, tmp_path):
    import_vectors(library, tmp_path, [0, 0.1, 0.3, 2, 2.2, 2.5])
    (tmp_path / "three").write_text("bees-en bees-ru\nbees-en banks-en\nbees-ru banks-en\n")
    assert recalls(library, "circle", tmp_path / "three")["all"] == (6, 100)


@pytest.mark.parametrize(("top", "least"), [(10, 1), (3, 2)])
def test_trec_files_score_as_in_ir_measures(tmp_path, top, least):
    coin = random.Random(0)
    with (tmp_path / "qrels").open("w") as qrels, (tmp_path / "run").open("w") as run:
        for query in range(20):
            for paper in coin.sample(range(30), 12):
                print(query, 0, paper, coin.randint(-1, 3) if query else 0, file=qrels)
            for paper in coin.sample(range(30), coin.randint(1, 20)):
                print(query + 2 * (query > 15), "Q0", paper, 1, coin.randint(0, 5), "x", file=run)
    measures = [ir_measures.P(rel=least) @ top, ir_measures.nDCG @ top]
    theirs = ir_measures.calc_aggregate(
        measures,
        ir_measures.read_trec_qrels(str(tmp_path / "qrels")),
        ir_measures.read_trec_run(str(tmp_path / "run")),
    )
    runs = [tmp_path / "run"]
    (ours,) = evaluation.qrels(None, tmp_path / "qrels", runs=runs, top=top, relevant_from=least)
    assert [ours[f"precision@{top}"], ours[f"ndcg@{top}"]] == pytest.approx(
        [100 * theirs[measure] for measure in measures]
    )


def test_judged_papers_and_texts_are_ranked_by_direction(library, caplog):
    qrels = {
        "bees-en": {"bees-en": 3, "bees-ru": 1},
        "q%201": {"stars-en": 1, "banks-ru": 1},
        "neither": {"bees-ru": 1},
    }
    rows = evaluation.qrels(library, qrels, methods=["words"], queries={"q 1": "планеты"}, top=1)
    scores = {row["direction"]: row["ndcg@1"] for row in rows}
    assert scores.pop("all") >= 50
    assert scores == {"en-ru": 100, "ru-en": 100, "ru-ru": 0}
    assert "neither a paper nor a text: 1" in caplog.text


def test_coverage_counts_tokens_and_lemmas_by_language(library):
    unknown = [Text("en", "Xyzzy, xyzzy and 3 bees"), Text("en", "Plugh"), Text("fi", "Kukka")]
    put_papers(library, [Paper(str(n), (text,)) for n, text in enumerate(unknown)])
    rows = [list(row.values())[1:] for row in evaluation.coverage(library, methods="words")]
    assert rows == [["en", 70, 75, 5, 1], ["fi", 0, 0, 1, 1], ["ru", 100, 100, 3, 0]]
    with pytest.raises(PaperkinError, match="no word vectors"):
        evaluation.coverage(library, methods="bm25")


def test_other_language_hits_fall_into_bins_of_five(tmp_path):
    langs = ["en"] * 8 + ["ru"] * 4
    np.savez(tmp_path / "v.npz", id=range(12), v=np.array([[1, lang == "ru"] for lang in langs]))
    with Library.open(tmp_path / "library") as library:
        put_papers(library, [Paper(str(n), (Text(lang, "x"),)) for n, lang in enumerate(langs)])
        add(library, "m", Recipe(kind="imported", vectors={"": str(tmp_path / "v.npz")}))
        rows = evaluation.languages(library, methods="m")
    columns = ("lang", "queries", "1-5", "6-10", "11-15", "46-50", "expected")
    assert [[row[name] for name in columns] for row in rows] == [
        ["en", 8, 0, 60, 100, None, pytest.approx(400 / 11)],
        ["ru", 4, 40, 100, 100, None, pytest.approx(800 / 11)],
    ]


def test_the_report_stands_alone_and_is_the_same_every_time(library, tmp_path, pairs):
    (tmp_path / "counts.csv").write_text("1,2\n4,5\n")
    report = partial(
        evaluation.report,
        library,
        methods=["bm25", "words"],
        pairs=pairs,
        judged={"bees-en": {"bees-ru": 1}},
        ratings={"<b>rated</b>": tmp_path / "counts.csv"},
        sample=100,
        seed=41,
    )
    html = report()
    page = lxml.html.fromstring(html)
    rows = [" ".join(" ".join(row.itertext()).split()) for row in page.iter("tr")]
    record = {term.text: term.getnext().text for term in page.iter("dt")}
    assert html == report()
    assert any(row.startswith("words 100.0 [100.0, 100.0] +100.0 [+100.0, +100.0]") for row in rows)
    assert "ru → en 3 queries" in rows
    assert any(row.startswith("<b>rated</b> 60.00") for row in rows)
    assert len(page.findall(".//svg")) == 3
    assert (record["Seed"], record["Corpus hash (SHA-256)"]) == (
        "41",
        corpus_hash(library._workspace),
    )
    assert "ru.vec sha256:" in record["Method words"]
    assert not re.search(r'<script|<link|src=|href="[^#]|url\([^#]', html)
    assert str(tmp_path) not in html


def test_the_corpus_hash_follows_the_texts_and_not_their_order(library, tmp_path):
    with Library.open(tmp_path / "other") as other:
        assert corpus_hash(put_papers(other, PAPERS[::-1])._workspace) == corpus_hash(
            library._workspace
        )
        put_papers(other, [Paper("bees-en", (Text("en", "Wasps"),))])
        assert corpus_hash(other._workspace) != corpus_hash(library._workspace)


def test_a_pool_leaves_the_library_s_encoded_papers_as_they_were(tmp_path):
    texts = (Text("en", "Bees and flowers"), Text("ru", "Пчёлы и цветки"))
    with put_papers(Library.open(tmp_path), [Paper("a", texts)]) as library:
        library.search("bees", method="encoder")
        encoded = sentences_file(tmp_path, "encoder").read_bytes()
        assert evaluation.mates(library, methods="encoder")[0]["recall@1"] == 100
    assert sentences_file(tmp_path, "encoder").read_bytes() == encoded
