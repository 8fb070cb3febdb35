import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperkin.store.index_files import Index, pack_strings, read_index, unpack_strings, write_index

ARRAYS = {
    "strided": np.arange(12, dtype=np.float32).reshape(3, 4).T,
    "odd": np.arange(3, dtype=np.int8),
    "empty": np.empty((0, 5), np.int64),
}


@pytest.fixture
def path(tmp_path):
    write_index(tmp_path / "a.index", Index({"язык": ["ru"]}, ARRAYS))
    return tmp_path / "a.index"


def test_arrays_come_back_equal_and_read_only(path):
    index = read_index(path)
    assert index.facts == {"язык": ["ru"]}
    for name, array in ARRAYS.items():
        np.testing.assert_array_equal(index.arrays[name], array, strict=True)
        assert not index.arrays[name].flags.writeable


def test_a_file_cut_anywhere_reads_as_none(path):
    whole = path.read_bytes()
    for size in range(len(whole)):
        path.write_bytes(whole[:size])
        assert read_index(path) is None


def test_a_failed_write_leaves_the_old_file_and_no_litter(path):
    with pytest.raises(TypeError):
        write_index(path, Index({"unwritable": object()}, ARRAYS))
    assert list(path.parent.iterdir()) == [path]
    assert read_index(path).facts == {"язык": ["ru"]}


@given(st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\n"))))
def test_strings_survive_packing(strings):
    assert unpack_strings(pack_strings(strings)) == strings
