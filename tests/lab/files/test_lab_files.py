import numpy as np
import pytest

from paperkin.errors import UnreadableError
from paperkin.lab.files.count_table import read_counts
from paperkin.lab.files.dictionary import read_dictionary
from paperkin.lab.files.pairs import read_pairs
from paperkin.lab.files.paper_vectors import read_paper_vectors
from paperkin.lab.files.trec import read_qrels, read_run


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "file").write_bytes(text.encode(encoding))
        return tmp_path / "file"

    return save


@pytest.mark.parametrize(
    "text",
    [
        "3,0,5\n1,,2\n",
        "3;0;5\r\n;;\r\n1;NA;2",
        "```\n3,0,5\n1,,2\n```\n",
        "3 0 5\n\n1 - 2\n",
        "3.0\t0.0\t5.0\n1.0\tnan\t2.0\n",
        "3,0;0,0;5,0\n1,0;;2,0\n",
        'Ratings of the top five\n\nA,B,C\n"3","0","5"\n"1","","2"\n',
        "target,A,B,C\n1,3,0,5\n2,1,,2\n",
        "Target,1,2,3\nfirst,3,0,5\nsecond,1,,2\n",
        ",A,B,C\n0,3,0,5\n1,1,,2\n",
        ",NA,NA\n3,0,5\n1,,2\n",
        "A,B,C,note\n3,0,5,checked\n1,,2,late\n",
        "first,3,0,5\nsecond,1,,2\n",
    ],
)
def test_counts_as_people_save_them(saved, text):
    assert read_counts(saved(text), 5) == [[3, 0, 5], [1, None, 2]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
@pytest.mark.parametrize(
    "text",
    [
        "кошка cat\nсобака dog\n",
        "кошка\tcat\t0.9\r\n\r\nсобака\tdog\t1\r\n",
        'Russian;English\n"кошка";"cat"\nсобака; dog\n',
        'ru,en,note\nкошка,cat,"Домашнее\nживотное"\nсобака,dog,\n',
        "Словарь домашних животных\nsource,target\nкошка,cat\nсобака,dog\n",
    ],
)
def test_dictionaries_as_people_save_them(saved, text, encoding):
    entries = read_dictionary(saved(text, encoding), ("ru", "en"))
    assert entries == [("кошка", "cat"), ("собака", "dog")]


def test_a_dictionarys_odd_lines_are_counted(saved, caplog):
    assert len(read_dictionary(saved("de of\n, ,\nnew york city\nел ate\n"), ("es", "en"))) == 3
    assert "1, from line 3" in caplog.text


@pytest.mark.parametrize(
    "text",
    [
        "q 0 a,1 2\nq 0 b -1\nq 0 a,1 1\n",
        "query-id\tcorpus-id\tscore\nq\ta,1\t2\nq\tb\t-1\n",
        'query,iteration,paper,grade\nq,0,"a,1",2\nq,0,b,-1\n',
    ],
)
def test_qrels_in_trecs_form_and_as_tables(saved, text):
    assert read_qrels(saved(text)) == {"q": {"a,1": 2, "b": -1}}


def test_a_run_is_ordered_by_score_and_not_by_rank(saved):
    run = saved("q Q0 a 1 0.5 x\nq Q0 b 2 0.5 x\nq Q0 c 3 1e1 x\n")
    assert read_run(run) == {"q": ["c", "b", "a"]}


def test_pairs_as_records_or_as_columns(saved):
    pairs = read_pairs(saved('{"id": 1, "Mate": 2, "text": "One"}\n{"id": 3, "title": "Three"}\n'))
    assert pairs.ids == read_pairs(saved("1;2\n")).ids == [("1", "2")]
    assert [paper.texts[0].content for paper in pairs.papers.values()] == ["One", "Three"]


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [
        (lambda path: read_counts(path, 5), "", "has no counts"),
        (lambda path: read_counts(path, 5), "1,2\n6,1\n", "line 2: 6 is not between 0 and 5"),
        (lambda path: read_counts(path, 5), "1,2\n-1,1\n", "line 2: -1 is not between"),
        (lambda path: read_counts(path, 5), "1,2\n1,inf\n", "line 2: 'inf' is not a count"),
        (read_dictionary, "\n", "an empty dictionary"),
        (read_dictionary, "cat 0.1 0.2 0.3\n", "not a dictionary"),
        (read_qrels, "q Q0 a 1 0.5 x\n", "line 1: a line should be `QUERY 0 PAPER GRADE`"),
        (read_qrels, "q 0 a 1\nq 0 b high\n", "line 2"),
        (read_run, "q 0 a 1\n", "line 1"),
        (read_run, "", "has no line"),
        (read_pairs, '{"id": "a", "title": "A"}\n', "has no pairs"),
        (read_pairs, '{"id": "a", "mate": "b"}\n{"id": \n', "line 2: not valid JSON"),
        (read_pairs, "a b\na b c\n", "line 2: a line should be two ids"),
        (read_paper_vectors, "text", "no .npz archive"),
    ],
)
def test_a_faulty_file_is_refused_by_cause(saved, read, text, cause):
    with pytest.raises(UnreadableError, match=cause):
        read(saved(text))


@pytest.mark.parametrize(
    ("arrays", "cause"),
    [
        ({"v": [[1]]}, "no array `id`"),
        ({"id": ["a"], "v": [[1]], "w": [[1]]}, "choose one of v, w with --array"),
        ({"id": ["a", "b"], "v": [[1]]}, "2 ids and 1 rows"),
        ({"id": ["a", "a"], "v": [[1], [2]]}, "'a' more than once"),
        ({"id": ["a", "b"], "v": [[1], [np.nan]]}, "'b' is not finite"),
        ({"id": ["a"], "v": [[0]]}, "holds no vector"),
        ({"id": np.array(["a"], object), "v": [[1]]}, "not as objects"),
    ],
)
def test_faulty_paper_vectors_are_refused_by_cause(tmp_path, arrays, cause):
    np.savez(tmp_path / "vectors.npz", **arrays)
    with pytest.raises(UnreadableError, match=cause):
        read_paper_vectors(tmp_path / "vectors.npz")
