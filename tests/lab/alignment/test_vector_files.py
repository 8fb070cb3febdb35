import gzip
import io
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from paperkin.errors import UnreadableError
from paperkin.lab.alignment.space import WordSpace
from paperkin.lab.alignment.vector_files import read_vectors, write_vectors

KEYS = ["кот_NOUN", "1984", "new::york_PROPN"]
VECTORS = np.array([[0.5, -1, 2e-3], [0.25, 0.125, 3], [-0.75, 8, 0]], np.float32)
LINES = "кот_NOUN 0.5 -1 2e-3\n1984 0.25 0.125 3\nnew::york_PROPN -0.75 8 0\n".encode()
TEXT = b"3 3\n" + LINES


def binary(keys, vectors, end=b"\n"):
    rows = (k.encode() + b" " + v.tobytes() + end for k, v in zip(keys, vectors, strict=True))
    return b"%d %d\n" % vectors.shape + b"".join(rows)


def zipped(**members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in members.items():
            archive.writestr(name.replace("_", "."), member)
    return content.getvalue()


BINARY = binary(KEYS, VECTORS)
FORMS = {
    "text": TEXT,
    "no header": LINES,
    "spaces at line ends": TEXT.replace(b"\n", b" \n"),
    "from Windows": b"\xef\xbb\xbf" + TEXT.replace(b"\n", b"\r\n"),
    "tabs": TEXT.replace(b" ", b"\t"),
    "empty lines": TEXT.replace(b"\n", b"\n\n"),
    "no last line break": TEXT[:-1],
    "binary": BINARY,
    "binary without line breaks": binary(KEYS, VECTORS, end=b""),
    "gzipped text": gzip.compress(TEXT),
    "gzipped binary": gzip.compress(BINARY),
    "NLPL": zipped(README=b"About", meta_json=b"{}", model_txt=TEXT, model_bin=BINARY),
    "zipped text": zipped(LICENCE_txt=b"Free", model_txt=TEXT),
}
FAULTS = [
    (b"", "is empty"),
    (b"3 3\n", "cut off after its header"),
    (TEXT[:-4], "cut off in line 4"),
    (LINES[:-4], "cut off in line 3"),
    (b"4 3\n" + LINES, "cut off: it ends after 3 of 4 words"),
    (BINARY[:-5], "cut off: it ends after 2 of 3 words"),
    (gzip.compress(TEXT)[:-12], "cut off"),
    (FORMS["NLPL"][:-40], "cut off"),
    (b"3 4\n" + LINES, "wrong dimension.* says 4, and lines have 3"),
    (b"3 2\n" + LINES, "wrong dimension.* says 2, and lines have 3"),
    (TEXT.replace(b" 0.125", b""), "wrong dimension in line 3: 2 numbers instead of 3"),
    (TEXT.replace(b" 0.125", b" 0.125 0.5"), "wrong dimension in line 3: 4 numbers instead of 3"),
    (TEXT.replace(b"0.125", b"nan"), "'1984' is not finite"),
    (TEXT.replace(b".", b","), "line 2 is not a word and its numbers"),
    (TEXT.replace(b"\n", b"\r"), "bare CR"),
    (b"<html>\n<p>Not found</p>\n", "not word vectors"),
    (zipped(model_model=b"pickled"), "holds no word vectors"),
    ((793712314).to_bytes(4, "little") + bytes(40), "give the .vec file"),
]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("vectors") / "vectors"

    def write_and_read(content, limit=None):
        path.write_bytes(content)
        return read_vectors(path, limit)

    return write_and_read


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("limit", [None, 2, 100])
def test_every_form_gives_the_same_vectors(read, form, limit):
    space = read(FORMS[form], limit)
    assert space.keys == KEYS[:limit]
    assert np.array_equal(space.vectors, VECTORS[:limit])


@pytest.mark.parametrize("header", [b"", b"7 2\n"])
def test_odd_keys_keep_every_other_word_in_its_row(read, header):
    odd = [b"route 66", b". . .", b"caf\xc3", "a\xa0b".encode(), b" ", b"twice", b"twice"]
    space = read(header + b"".join(b"%s %d.0 0.5\n" % (key, n) for n, key in enumerate(odd)))
    assert space.keys == ["route 66", ". . .", "caf\ufffd", "a\xa0b", "twice"]
    assert space.vectors[:, 0].tolist() == [0, 1, 2, 3, 5]


@pytest.mark.parametrize(("content", "cause"), FAULTS, ids=[cause for _, cause in FAULTS])
def test_a_faulty_file_is_refused_by_cause(read, content, cause):
    with pytest.raises(UnreadableError, match=f"vectors: .*{cause}"):
        read(content)


@given(arrays("<f4", array_shapes(min_dims=2, max_dims=2), elements=st.floats(-9, 9, width=32)))
def test_any_vectors_survive_both_formats(read, tmp_path_factory, vectors):
    keys = [f"слово{row}" for row in range(len(vectors))]
    assert np.array_equal(read(binary(keys, vectors)).vectors, vectors)
    path = tmp_path_factory.getbasetemp() / "written.vec"
    write_vectors(path, WordSpace(keys, vectors))
    assert read_vectors(path).keys == keys
    assert np.allclose(read_vectors(path).vectors, vectors, rtol=1e-5)


def test_a_binary_file_of_several_chunks(read):
    vectors = np.random.default_rng(0).normal(size=(2500, 300)).astype("<f4")
    assert np.array_equal(read(binary(list(map(str, range(2500))), vectors)).vectors, vectors)


@pytest.mark.parametrize(
    ("key", "row"),
    [
        ("bank", 0),
        ("bank_VERB", 1),
        ("bank_ADJ", None),
        ("london_PROPN", 2),
        ("LONDON", 2),
        ("еж", 3),
        ("ёж_NOUN", 3),
        ("snake_case", 4),
        ("snake", None),
        ("Apple", 5),
        ("apple", 6),
    ],
)
def test_plain_and_tagged_keys_find_each_other(key, row):
    keys = "bank_NOUN bank_VERB London_PROPN ёж snake_case Apple apple".split()
    assert WordSpace(keys, np.eye(7)).row_of_key(key) == row
