import json


def test_terms_are_added_shown_blocked_exported_and_imported(paperkin, tmp_path):
    def shown():
        done = paperkin("terms", "show", "куздра", "--format", "jsonl")
        return [json.loads(line) for line in done.stdout.splitlines()], done.stderr

    assert "куздра (ru) ↔ wug (en)" in paperkin("terms", "add", "куздра", "wug").stderr
    paperkin("terms", "block", "куздра", "frob")
    paperkin("terms", "export", "-o", tmp_path / "terms.csv")
    assert "Unblocked" in paperkin("terms", "remove", "куздра").stderr
    assert paperkin("terms", "import", tmp_path / "terms.csv").stdout == "Pairs read: 2. New: 2.\n"
    row = {"term": "куздра", "translation": "wug", "lang": "en", "weight": 0, "source": "user"}
    assert shown() == ([row], "Blocked: frob.\n")


def test_a_cluster_is_not_changed_by_terms(paperkin):
    done = paperkin("--engine", "unused", "terms", "add", "a", "b", status=2)
    assert "`publish` it again" in done.stderr
