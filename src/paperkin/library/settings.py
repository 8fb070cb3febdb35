"""The settings that `Library.configure` keeps."""

import json
import os

from paperkin.formats import check_sources
from paperkin.methods.indexes import discard_index
from paperkin.paths import UserPath, user_path
from paperkin.store.database import Database


def read_settings(glossary: UserPath | None, deep: bool | None) -> dict[str, str]:
    settings = {} if deep is None else {"deep": "yes" if deep else "no"}
    if glossary is not None:
        from paperkin.terms.glossary import read_glossary

        check_sources([glossary])
        settings["glossary"] = json.dumps(read_glossary(user_path(glossary)))
    return settings


def save_settings(database: Database, settings: dict[str, str], model: UserPath | None) -> None:
    """Keep all of them, or none if the model cannot be had."""
    changed = {name: value for name, value in settings.items() if value != database.setting(name)}
    if model:
        from paperkin.encoder import DEFAULT_MODEL, Encoder

        folder = user_path(model)
        model = str(folder.resolve()) if folder.is_dir() else os.fspath(model)
        if Encoder(model).revision and model != database.setting("model", DEFAULT_MODEL):
            changed["model"] = model
    with database.transaction():
        for name, value in changed.items():
            database.set(name, value)
    if "model" in changed:
        discard_index(database.folder, "encoder")
