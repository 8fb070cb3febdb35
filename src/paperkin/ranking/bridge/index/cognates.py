"""Likeness in spelling: the cosine of the 3- and 4-grams that two skeletons open with."""

from typing import TYPE_CHECKING

import numpy as np

from paperkin.text.spelling import skeletons

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_LETTERS = 8
GRAMS = 1 << 18
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def spelling_vectors(words: list[str], among: "csr_array | None" = None) -> "csr_array":
    """A unit row per word. Grams are weighted by their IDF `among` an index, or these words.

    An index is the transpose of an earlier result.
    """
    from scipy.sparse import csr_array

    marked = [f"^{skeleton}$"[: _LETTERS + 2] for skeleton in skeletons(words)]
    letters = np.array(marked, f"U{_LETTERS + 2}").view(np.uint32).reshape(-1, _LETTERS + 2)
    codes = letters.astype(np.uint64)
    threes = (codes[:, :-2] * _MIXER + codes[:, 1:-1]) * _MIXER + codes[:, 2:]
    fours = threes[:, :-1] * _MIXER + codes[:, 3:]
    present = np.hstack([letters[:, 2:], letters[:, 3:]]) != 0
    grams = (np.hstack([threes, fours])[present] * _MIXER >> np.uint64(46)).astype(np.int32)
    rows = np.nonzero(present)[0].astype(np.int32)
    if among is None:
        total, frequencies = len(words), np.bincount(grams)[grams]
    else:
        total, frequencies = among.shape[1], among.indptr[grams + 1] - among.indptr[grams]
    weights = np.log1p((total + 1) / np.maximum(frequencies, 1))
    weights /= np.sqrt(np.bincount(rows, weights * weights))[rows]
    return csr_array((weights.astype(np.float32), (rows, grams)), shape=(len(words), GRAMS))
