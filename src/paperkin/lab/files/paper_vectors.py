"""Paper vectors in a NumPy `.npz` archive: an array `id`, and a matrix with a row for each."""

import zipfile
import zlib
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np

from paperkin.arrays import Floats
from paperkin.errors import UnreadableError


def read_paper_vectors(path: Path, array: str = "", preferred: str = "") -> dict[str, Floats]:
    """The rows of the named matrix, by id, leaving out rows of zeros.

    Without a name, the matrix is the only one or else the `preferred` one.
    """
    arrays = _load(path)
    ids = arrays.get("id", arrays.get("ids"))
    if ids is None or ids.ndim != 1 or ids.dtype.kind not in "USiu":
        raise UnreadableError(f"{path} has no array `id` of strings or whole numbers.")
    names = [name for name, held in arrays.items() if held.ndim == 2 and held.dtype.kind in "fiu"]
    name = array or (names[0] if len(names) == 1 else preferred)
    if name not in names:
        choice = f"choose one of {', '.join(names)} with --array" if names else "it has none"
        raise UnreadableError(f"{path} has no matrix of vectors named {name!r}: {choice}.")
    matrix = arrays[name].astype(np.float32)
    keys = [key.decode(errors="replace") if isinstance(key, bytes) else str(key) for key in ids]
    if len(matrix) != len(keys):
        raise UnreadableError(f"{path} has {len(keys):,} ids and {len(matrix):,} rows of {name}.")
    if repeated := [key for key, count in Counter(keys).items() if count > 1]:
        raise UnreadableError(f"{path} has the id {repeated[0]!r} more than once.")
    if len(broken := np.flatnonzero(~np.isfinite(matrix).all(axis=1))):
        raise UnreadableError(
            f"{path}: the vector of {keys[broken[0]]!r} is not finite. Use zeros for no vector."
        )
    if not matrix.any():
        raise UnreadableError(f"{path}: the matrix {name} holds no vector.")
    return {key: row for key, row in zip(keys, matrix, strict=True) if row.any()}


def _load(path: Path) -> dict[str, Any]:
    with path.open("rb") as file:
        try:
            with np.lib.npyio.NpzFile(file, allow_pickle=False) as archive:
                return {name: np.asarray(archive[name]) for name in archive}
        except (zipfile.BadZipFile, zlib.error, EOFError) as error:
            raise UnreadableError(f"{path} is cut off or is no .npz archive ({error}).") from None
        except ValueError as error:
            raise UnreadableError(
                f"{path} cannot be read ({error}): save ids as strings, not as objects."
            ) from None
