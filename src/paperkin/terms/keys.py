"""A number for each term that is the same in every library, inflection and word order."""

from collections.abc import Iterable
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

Keys = NDArray[np.uint64]

MOST_WORDS = 6
"""In one term, function words aside."""


def word_keys(lemmas: Iterable[str], lang: str) -> Keys:
    """A term's key is the sum of its words' keys."""
    digests = (blake2b(f"{lang} {lemma}".encode(), digest_size=8).digest() for lemma in lemmas)
    return np.frombuffer(b"".join(digests), "<u8")


def pair_keys(first: Keys, second: Keys) -> Keys:
    """The same in either order."""
    keys: Keys = first ^ second
    return keys
