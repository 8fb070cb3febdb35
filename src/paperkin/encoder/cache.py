"""Where built models are kept, and building one there whenever its files cannot be read."""

import hashlib
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from paperkin.errors import UnavailableError, UnreadableError
from paperkin.paths import cache_folder, user_path

DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
REVISION, SETTINGS, WORDS = "revision", "settings.json", "words.sqlite"
# Raise it when a built model's files change, or its vectors by more than rounding.
_LAYOUT = 1

_Loaded = TypeVar("_Loaded")


def model_folder(model: str) -> Path:
    local = user_path(model)
    if local.is_absolute() and not local.is_dir():
        raise UnavailableError(f"The model folder {model} does not exist.")
    stamp = _fingerprint(local) if local.is_dir() else hashlib.sha256(model.encode()).hexdigest()
    name = re.sub(r"[^\w.-]", "_", local.name)[:60]
    return cache_folder() / "models" / f"{name}-{stamp[:12]}-{_LAYOUT}"


def load_built(model: str, folder: Path, load: Callable[[Path], _Loaded]) -> _Loaded:
    """What `load` reads from the model's folder. While that is sound, the network is not asked."""
    # onnxruntime and tokenizers raise classes that have no narrower base in common.
    with suppress(Exception):
        return load(folder)
    from filelock import FileLock

    from paperkin.encoder.building import build_model

    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        with suppress(Exception):  # Another process may have just built it.
            return load(folder)
        build_model(model, folder)
        try:
            return load(folder)
        except Exception as error:
            cause = " ".join(str(error).split())[:200]
            raise UnreadableError(f"The model {model} cannot be run: {cause}") from error


def _fingerprint(folder: Path) -> str:
    patterns = ("*.json", "*.safetensors", "*/*.json", "*/*.safetensors")
    files = sorted(path for pattern in patterns for path in folder.glob(pattern) if path.is_file())
    listing = [
        (str(path.resolve()), path.stat().st_size, path.stat().st_mtime_ns) for path in files
    ]
    return hashlib.sha256(ascii(listing).encode()).hexdigest()
