"""Giving each of Zotero's PDFs to the paper of its item, whatever its text seemed to say."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from paperkin.intake.match_keys import name_key
from paperkin.intake.writing import PaperWriter
from paperkin.readers.records import Notice
from paperkin.store.catalogue import Catalogue
from paperkin.store.listings import ListingStore
from paperkin.store.records import LinkedPaper, RecordKind, RecordStore, StoredRecord

if TYPE_CHECKING:
    from paperkin.readers.zotero.attachments import Attachment


def sort_out(
    attachments: Sequence["Attachment"], place: str
) -> tuple[list["Attachment"], list[Notice]]:
    """Those whose files are at hand, each file once, and a word on the others."""
    present: dict[Path, Attachment] = {}
    missing, relative = [], []
    for attachment in attachments:
        if not attachment.path.is_absolute():
            relative.append(attachment.path)
        elif os.path.isfile(path := Path(os.path.realpath(attachment.path))):  # noqa: PTH113
            present.setdefault(path, attachment._replace(path=path))
        else:
            missing.append(attachment.path)
    remarks = {
        "PDFs that are not on this computer": missing,
        "PDFs that are linked from another folder, and join their items once it is added": relative,
    }
    return list(present.values()), [
        Notice(place, f"{remark}: {len(paths):,}, such as {paths[0]}")
        for remark, paths in remarks.items()
        if paths
    ]


def attach(catalogue: Catalogue, attachments: Sequence["Attachment"]) -> None:
    """Zotero can move a PDF to another item, or give it one, and leave the file untouched."""
    records = RecordStore(catalogue)
    marked = records.marked_documents()
    with PaperWriter.changing(catalogue) as writer:
        for attachment in attachments:
            path = str(attachment.path)
            holders = records.numbers_with(name_key(RecordKind.DOCUMENT, path))
            owners = records.numbers_with(name_key(RecordKind.HARVESTED, attachment.parent))
            owners = [] if set(holders) & set(owners) else owners
            is_marked = path in marked or attachment.notes or any(attachment.labels)
            if not holders or not (owners or is_marked):
                continue
            holder = _with_marginalia(records.numbered(holders[:1])[0], attachment, writer)
            for owner in records.numbered(owners[:1]):
                if not holder.entries:
                    writer.hide_like(owner, holder)
                    writer.join(owner, holder)
                    continue
                moving = [record for record in holder.records if _is_at(record, path)]
                staying = [record for record in holder.records if not _is_at(record, path)]
                writer.rewrite(holder, staying, holder.paper.id)
                writer.rewrite(owner, [*owner.records, *moving], owner.paper.id)
                for record in moving:
                    listings = ListingStore(catalogue.database)
                    listings.reassign(record.digest, holder.number, owner.number)


def _with_marginalia(
    linked: LinkedPaper, attachment: "Attachment", writer: PaperWriter
) -> LinkedPaper:
    path, _, labels, notes = attachment
    records = tuple(
        record._replace(labels=labels, notes=notes) if _is_at(record, str(path)) else record
        for record in linked.records
    )
    return linked if records == linked.records else writer.rewrite(linked, records, linked.paper.id)


def _is_at(record: StoredRecord, path: str) -> bool:
    return (record.kind, record.name) == (RecordKind.DOCUMENT, path)
