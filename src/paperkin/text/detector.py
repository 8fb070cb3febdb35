"""py3langid's model. It takes most of a second to unpack, so it is kept unpacked, and mapped."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from tempfile import gettempdir
from typing import Any

import numpy as np
from py3langid.langid import MODEL_DIR, MODEL_FILE, LanguageIdentifier

from paperkin.errors import UnavailableError
from paperkin.mapped_files import MODEL_TABLES, map_array
from paperkin.paths import cache_folder
from paperkin.whole_files import replacing

_TABLES = ("nb_ptc", "nb_pc", "nb_classes", "tk_nextmove", "tk_output", "tk_row")


def language_detector() -> Any:
    return _detector(MODEL_TABLES.count_cuts())


@lru_cache(maxsize=1)
def _detector(cuts: int) -> Any:
    """The count of cuts is what outdates a mapped one."""
    folder = cache_folder() / "detector" / str((MODEL_DIR / MODEL_FILE).stat().st_size)
    with suppress(OSError, ValueError, TypeError):
        return _mapped(folder)
    detector = _unpacked()
    with suppress(OSError):  # A cache that cannot be written only costs time.
        for name in _TABLES:
            with replacing(folder / f"{name}.npy") as unfinished, unfinished.open("wb") as file:
                np.save(file, getattr(detector, name))
    return detector


def _mapped(folder: Path) -> Any:
    weights, priors, labels, *automaton = (map_array(folder / f"{name}.npy") for name in _TABLES)
    # A memoryview yields plain integers, and several times as fast as an array does.
    moves, outputs, rows = (table.data for table in automaton)
    return LanguageIdentifier(weights, priors, labels.tolist(), moves, outputs, tk_row=rows)


def _unpacked() -> Any:
    try:
        return LanguageIdentifier.from_model_file(MODEL_FILE)
    except OSError as error:  # A reader would take it for a fault of the file that it reads.
        raise UnavailableError(
            f"Cannot unpack the language detector in {gettempdir()}: {error.strerror}. "
            "Make room there, or name another folder in TMPDIR."
        ) from error
