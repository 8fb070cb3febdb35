"""The settings that `Library.configure` keeps."""

import os
from typing import NamedTuple

from paperkin.formats import check_sources
from paperkin.methods.indexes import discard_index
from paperkin.paths import UserPath, user_path
from paperkin.store.database import Database
from paperkin.terms.entries import TermEntry


class GivenSettings(NamedTuple):
    switches: dict[str, str]
    glossary: list[TermEntry] | None


def read_settings(glossary: UserPath | None, **switches: bool | None) -> GivenSettings:
    given = {name: "yes" if on else "no" for name, on in switches.items() if on is not None}
    if glossary is None:
        return GivenSettings(given, None)
    from paperkin.terms.files.formats import read_term_list

    check_sources([glossary])
    return GivenSettings(given, read_term_list(user_path(glossary)))


def save_settings(database: Database, settings: GivenSettings, model: UserPath | None) -> None:
    """Keep all of them, or none if the model cannot be had."""
    switches = settings.switches.items()
    changed = {name: value for name, value in switches if value != database.setting(name)}
    if model:
        from paperkin.encoder import DEFAULT_MODEL, Encoder

        folder = user_path(model)
        model = str(folder.resolve()) if folder.is_dir() else os.fspath(model)
        Encoder(model).encode(["Only a model that runs is kept."])
        if model != database.setting("model", DEFAULT_MODEL):
            changed["model"] = model
    with database.transaction():
        for name, value in changed.items():
            database.set(name, value)
        if settings.glossary is not None:
            from paperkin.terms.own import replace_glossary

            replace_glossary(database, settings.glossary)
    if "model" in changed:
        discard_index(database.folder, "encoder")
