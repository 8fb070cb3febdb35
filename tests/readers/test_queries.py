import pytest

from paperkin.readers.queries import read_queries


@pytest.fixture
def read(tmp_path):
    def call(text, encoding="utf-8"):
        path = tmp_path / "queries.jsonl"
        path.write_bytes(text.encode(encoding))
        return read_queries(path)

    return call


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_a_file_as_windows_saves_it(read, encoding):
    text = '{"ID": 7, "Text": "разметка корпуса"}\r\n\r\n{"text": "машинный перевод"}\r\n'
    assert read(text, encoding) == ({"7": "разметка корпуса", "3": "машинный перевод"}, [])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("plain words", "not valid JSON"),
        ("[" * 10_000, "not valid JSON"),
        ('["a", "words"]', "not a JSON object"),
        ('{"id": "b"}', '"text"'),
        ('{"id": "b", "text": 5}', '"text"'),
        ('{"id": "b", "text": " ?"}', "empty"),
        ('{"id": "b", "text": "%s"}' % ("word " * 30_000), "longer than"),
        ('{"id": ["b"], "text": "words"}', '"id"'),
        ('{"id": "a", "text": "again"}', "earlier query"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_line_is_skipped_with_its_number(read, line, cause):
    texts, [skipped] = read(f'{{"id": "a", "text": "one"}}\n{line}\n{{"id": "c", "text": "two"}}')
    assert texts == {"a": "one", "c": "two"}
    assert skipped.place.endswith("queries.jsonl, line 2")
    assert cause in skipped.reason


@pytest.mark.parametrize(
    "text",
    [
        '[\n {"id": "a",\n "text": "one"}, {"id": "b", "text": "two"}]',
        '```json\n// Mine\n{"id": "a", "text": "one"},\n{"id": "b", "text": "two"}\n```\n',
    ],
)
def test_an_array_or_pasted_lines(read, text):
    assert read(text) == ({"a": "one", "b": "two"}, [])
