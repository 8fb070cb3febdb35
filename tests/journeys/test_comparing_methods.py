"""An NLP researcher's guide, on real articles and word vectors. The raters are scripts."""

import shutil

from guides import DOCS, journal_articles, table_rows
from support import Command, write_jsonl

PAGE = "guides/comparing-methods.md"
METHODS = ["bridge", "translation", "projection", "procrustes", "vecmap"]


def test_from_word_vectors_to_the_report(guide, data):
    folder = guide.folder
    papers = [
        {"texts": {r["lang"]: {"title": r["title"], "abstract": r["abstract"]} for r in records}}
        for number, pair in enumerate(journal_articles(data)[:100])
        for records in [pair[:: (-1) ** number]]
    ]
    write_jsonl(folder / "papers.jsonl", papers)
    for source in (*data.glob("vectors/*.vec.gz"), DOCS / "guides" / "rate.py"):
        shutil.copy(source, folder)
    for part in ("train", "test"):
        shutil.copy(data / "dictionary" / f"ru-en.{part}.txt", folder / f"{part}.txt")

    assert "100 added" in guide("paperkin add").stdout
    *_, vecmap = [guide(f"paperkin method add {name}").stdout for name in METHODS[1:]]
    assert float(table_rows(vecmap)[0]["precision@1"]) > 30

    rows = table_rows(guide("paperkin evaluate mates").stdout)
    recall = {row["method"]: float(row["recall@1"]) for row in rows if row["direction"] == "all"}
    assert list(recall) == METHODS
    assert recall["bridge"] == max(recall.values())
    assert min(recall.values()) > 30

    with guide.serving() as address:
        guide.stand_ins["http://127.0.0.1:8000"] = address
        assert "20 targets" in guide("paperkin study create").stderr
        guide("paperkin study export")
        guide("python rate.py")
    assert "People: 0. Scripts: 2." in guide("paperkin study results").stderr
    results = Command(guide.library).jsonl("study", "results", "pilot")
    overall = {row["method"]: row for row in results if row["direction"] == "all"}
    assert overall.keys() == set(METHODS)
    assert {(row["pairs"], row["rated"]) for row in overall.values()} == {(100, 100)}
    assert max(overall, key=lambda method: overall[method]["ndcg"]) == "bridge"

    guide("paperkin study export")
    guide("paperkin evaluate report")
    report = (folder / "report.html").read_text(encoding="utf-8")
    for method in METHODS:
        assert f"{recall[method]:.1f}" in report
        assert f"{overall[method]['ndcg']:.1f}" in report
