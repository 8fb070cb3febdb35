"""Giving a library that was made of a backup its dropped files, and pointing its papers at them."""

import os
from ast import literal_eval
from functools import partial

from paperkin.intake.writing import PaperWriter
from paperkin.paths import dropped_folder
from paperkin.store import dropped_files
from paperkin.store.catalogue import Catalogue
from paperkin.store.records import RecordKind, RecordStore, StoredRecord
from paperkin.store.sources import SourceStore


def finish_restoring(catalogue: Catalogue) -> None:
    """No file is read again, so that a paper which its owner removed stays out."""
    database = catalogue.database
    folder = dropped_folder(database.folder).resolve()
    with database.writing():
        if not dropped_files.are_packed(database):  # Another process has just done it.
            return
        dropped_files.unpack(database, folder)
        with database.transaction():
            if former := dropped_files.take_former_folder(database):
                _move(catalogue, former, str(folder))
        dropped_files.drop_tables(database)


def _move(catalogue: Catalogue, former: str, folder: str) -> None:
    moved = partial(_moved, former, folder)
    # A document has its path in valid Unicode.
    old, new = (path.encode(errors="replace").decode() for path in (former, folder))
    moved_document = partial(_moved, old, new)

    def moved_record(record: StoredRecord) -> StoredRecord:
        if record.kind is RecordKind.DOCUMENT:
            name, *files = map(moved_document, (record.name, *record.files))
            return record._replace(name=name, files=tuple(files))
        return record._replace(source=record.source and ascii(moved(literal_eval(record.source))))

    SourceStore(catalogue.database).rename(moved)
    records = RecordStore(catalogue)
    with PaperWriter.changing(catalogue) as writer:
        for number in records.read_from(lambda path: path != moved_document(moved(path))):
            (linked,) = records.numbered([number])
            writer.rewrite(linked, [*map(moved_record, linked.records)], linked.paper.id)


def _moved(former: str, folder: str, path: str) -> str:
    """The backup may come from a system with the other separator."""
    if path == former:
        return folder
    if not path.startswith((f"{former}/", f"{former}\\")):
        return path
    rest = path.removeprefix(former)
    return folder + rest.replace(rest[0], os.sep)
