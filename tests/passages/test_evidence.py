import gzip
import json
from statistics import mean

from paperkin import Library, Paper, Text


def test_a_question_finds_the_paragraph_that_qaspers_annotators_marked(data, tmp_path):
    """BM25 over paragraphs has 51.9%."""
    papers, questions = (
        list(
            map(
                json.loads,
                gzip.decompress((data / f"qasper/{name}.jsonl.gz").read_bytes()).splitlines(),
            )
        )
        for name in ("papers", "questions")
    )
    paragraphs = {p["id"]: [" ".join(each.split()) for each in p["paragraphs"]] for p in papers}
    with Library.open(tmp_path) as library:
        library.add(
            Paper(p["id"], (Text("en", p["title"], p["abstract"], "\n\n".join(p["paragraphs"])),))
            for p in papers
        )

        def is_answered(question):
            evidence = [
                paragraphs[question["paper"]][n] for each in question["evidence"] for n in each
            ]
            hits = library.search_in(question["paper"], question["text"], top=3)
            return any(hit.passage.text in paragraph for hit in hits for paragraph in evidence)

        assert mean(is_answered(q) for q in questions if any(q["evidence"])) >= 0.575
