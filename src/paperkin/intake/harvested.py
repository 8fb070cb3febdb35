"""What a repository lists, weighed against what the library already has of it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property, partial

from paperkin.intake.importer import Importer
from paperkin.intake.incoming import incoming
from paperkin.intake.match_keys import name_key
from paperkin.readers.harvest.addresses import without_locale
from paperkin.readers.records import Item, Record, Withdrawn
from paperkin.store import harvests
from paperkin.store.catalogue import Catalogue
from paperkin.store.records import RecordKind, RecordStore

_KEPT_IN_FULL = (
    "Records with a full text were kept as they are, since Dublin Core has none. "
    "To update them, add the repository's address with ?metadataPrefix=jats"
)


class HarvestedRecords:
    """Harvests overlap, and sets and formats list the same records: none may undo another."""

    def __init__(self, catalogue: Catalogue, importer: Importer) -> None:
        self._database = catalogue.database
        self._records = RecordStore(catalogue)
        self._importer = importer
        self._versions: list[tuple[str, str, str]] = []

    def take(self, record: Record, *, is_asked_again: bool) -> list[int]:
        """Returns the record's digest, unless it is passed over."""
        taken = incoming(record)
        if not is_asked_again and self._is_superseded(record):
            self._importer.pass_over(taken.digest)
            return []
        self._importer.take(taken)
        self._versions.append((record.origin, record.datestamp, record.metadata_prefix))
        return [taken.digest]

    def finish(self) -> None:
        """Store the versions of the records that were taken, after those records."""
        versions, self._versions = self._versions, []
        for version in versions:
            self._importer.take(partial(harvests.save_version, self._database, *version))

    def withdraw(self, deletion: Withdrawn) -> None:
        self.finish()
        if not self._is_outdated(deletion):
            self._importer.take(deletion)
            self._importer.take(partial(harvests.forget_version, self._database, deletion.origin))

    def as_known(self, items: Iterable[Item]) -> Iterator[Item]:
        """A file's items. A saved response names its repository with the browser's locale."""
        for item in items:
            if not (isinstance(item, Record | Withdrawn) and item.datestamp):
                yield item
                continue
            name, space, identifier = item.origin.partition(" ")
            if name not in self._repositories and without_locale(name) in self._repositories:
                name = without_locale(name)
            known = replace(item, origin=name + space + identifier)
            if not (isinstance(known, Withdrawn) and self._is_outdated(known)):
                yield known

    @cached_property
    def _repositories(self) -> set[str]:
        return harvests.harvested_repositories(self._database)

    def _is_outdated(self, deletion: Withdrawn) -> bool:
        datestamp, _ = harvests.harvested_version(self._database, deletion.origin)
        return bool(deletion.datestamp) and deletion.datestamp < datestamp

    def _is_superseded(self, record: Record) -> bool:
        """This version was taken before: in a fuller format, or the user has removed it since."""
        datestamp, prefix = harvests.harvested_version(self._database, record.origin)
        if not datestamp:
            return record.metadata_prefix == "oai_dc" and self._has_full_text(record.origin)
        if datestamp != record.datestamp:
            return False
        is_poorer = record.metadata_prefix == "oai_dc" != prefix
        return is_poorer or not self._records.has_key(name_key(RecordKind.HARVESTED, record.origin))

    def _has_full_text(self, origin: str) -> bool:
        """Format 1 did not record that a harvest was of JATS, and Dublin Core must not undo it."""
        papers = self._records.papers_with([name_key(RecordKind.HARVESTED, origin)])
        held = (record for linked in papers for record in linked.records if record.name == origin)
        has_body = any(text.body for record in held for text in record.paper.texts)
        if has_body and _KEPT_IN_FULL not in self._importer.report.warnings:
            self._importer.report.warnings.append(_KEPT_IN_FULL)
        return has_body
