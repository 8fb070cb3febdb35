import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from paperkin.cluster.row_bytes import layout_of, pack_rows, unpack_rows
from paperkin.ranking.bridge.index.rows import Rows


@given(st.lists(st.lists(st.integers(0, 59), max_size=3), min_size=1, max_size=5))
def test_rows_come_back_end_to_end(sample_library, groups):
    rows = Rows.from_arrays(sample_library._engine.keeper("bridge").stored().base.arrays)
    layout = layout_of([rows])
    packed = [pack_rows(rows.take(np.array(group, int)), layout) for group in groups]
    expected = rows.take(np.array([row for group in groups for row in group], int))
    np.testing.assert_equal(unpack_rows(packed, layout).arrays(), expected.arrays())
