"""One reading of a file, held against the records that the file had before."""

from collections.abc import Iterable

from paperkin.intake.corrections import Version, pair_corrections
from paperkin.intake.importer import Importer
from paperkin.intake.incoming import Incoming, incoming
from paperkin.papers import Skipped
from paperkin.readers.records import Item, Record
from paperkin.store.catalogue import Catalogue
from paperkin.store.listings import FileListing, ListingStore, Presence
from paperkin.store.records import RecordKind, RecordStore
from paperkin.store.sources import FileState

_NAMELESS = (RecordKind.ENTRY, RecordKind.DOCUMENT)
"""The kinds of record that have no name which lasts through every correction."""


class FileReading:
    """A changed record waits for the file's end, which shows whose place it has taken."""

    def __init__(
        self, catalogue: Catalogue, importer: Importer, path: str, earlier: list[FileListing]
    ) -> None:
        self._catalogue = catalogue
        self._importer = importer
        self._path = path
        self._earlier = earlier
        self._listed = {each.digest for each in earlier if each.state == Presence.LISTED}
        self._waiting: list[Incoming] = []
        self._corrected: set[int] = set()
        self.digests: list[int] = []
        self.skipped = 0
        self.broke_off = False

    def take(self, items: Iterable[Item], place: str, *, passing_over: bool, waiting: bool) -> None:
        """`waiting` holds new records back even though the file is not known to have had any."""
        for item in items:
            if not isinstance(item, Record):
                self.skipped += isinstance(item, Skipped)
                self.broke_off |= isinstance(item, Skipped) and item.place == place
                self._importer.take(item)
                continue
            record = incoming(item, self._path)
            self.digests.append(record.digest)
            is_listed = record.digest in self._listed
            if is_listed and passing_over:
                self._importer.pass_over(record.digest)
            elif not is_listed and record.kind in _NAMELESS and (self._earlier or waiting):
                self._waiting.append(record)
            else:
                self._importer.take(record)

    def inherit(self, folder: FileState | None) -> None:
        """Find the file's earlier records among those of a folder that stands as one file."""
        entries = [record for record in self._waiting if record.kind is RecordKind.ENTRY]
        if folder and entries and not self._earlier:
            keys = filter(None, (entry.record.paper.id for entry in entries))
            listings = ListingStore(self._catalogue.database)
            self._earlier = listings.among(folder.number, self.digests, keys)

    @property
    def is_recognised(self) -> bool:
        """Whether some record is just as the file had it before."""
        return not {each.digest for each in self._earlier}.isdisjoint(self.digests)

    @property
    def has_lost_any(self) -> bool:
        """Once finished: whether a record is gone, and not merely corrected."""
        return bool(self._listed - self._corrected - set(self.digests))

    def finish(self) -> None:
        pairs = self._pairs() if self._waiting else {}
        self._corrected = set(pairs.values())
        for record in self._waiting:
            self._importer.take(record._replace(corrects=pairs.get(record.digest)))

    def _pairs(self) -> dict[int, int]:
        present = set(self.digests)
        gone = {each.digest: each.paper for each in self._earlier if each.digest not in present}
        papers = RecordStore(self._catalogue).numbered(filter(None, gone.values()))
        left = [record for linked in papers for record in linked.records if record.digest in gone]
        if self._waiting[0].kind is RecordKind.DOCUMENT:
            # A document that only moved. One that changed in place is known by its path.
            name = self._waiting[0].stored_as(self._waiting[0].record.paper).name
            moved = [r.digest for r in left if r.kind is RecordKind.DOCUMENT and r.name != name]
            return {self._waiting[0].digest: moved[-1]} if moved else {}
        return pair_corrections(
            {r.digest: Version(r.record.paper, r.record.paper.id) for r in self._waiting},
            {r.digest: Version(r.paper, r.name) for r in left if r.kind is RecordKind.ENTRY},
            self.digests,
            [each.digest for each in self._earlier],
        )
