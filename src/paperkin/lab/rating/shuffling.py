"""Random orders that stay put when items come and go."""

import hashlib


def shuffle_key(*names: object) -> bytes:
    """A sort key that depends on these names alone."""
    return hashlib.sha256("\0".join(map(str, names)).encode()).digest()
