"""The records that a repository lists, page by page."""

from collections.abc import Iterator, Mapping
from itertools import count

import httpx2

from paperkin.errors import UnavailableError
from paperkin.readers.harvest.requests import RefusalError, request
from paperkin.readers.records import Notice
from paperkin.readers.xml.datestamps import moment
from paperkin.readers.xml.tree import Element, find_all, text_at, texts_at

DUBLIN_CORE = "oai_dc"
_NOT_IN_FORMAT = "cannotDisseminateFormat"
_DAY = len("YYYY-MM-DD")
_MOST_RESTARTS = 2
_MOST_IDLE_PAGES = 50
_MOST_NAMED = 3


class _ProtocolError(RefusalError):
    def __init__(self, error: Element) -> None:
        self.code = error.get("code")
        explanation = " ".join((error.text or "").split())[:200]
        super().__init__(f"the repository answers {self.code} {explanation}".strip().rstrip("."))


class RecordList:
    """Each version of a record once, with its metadata prefix, however often the list restarts."""

    def __init__(self, client: httpx2.Client, url: httpx2.URL, shown_url: str) -> None:
        self._client, self._url, self._shown_url = client, url, shown_url
        self._page = 0
        self._yielded: set[tuple[str, str, bool]] = set()
        self._closed: list[str] = []
        self.began = ""
        """By the repository's own clock."""

    @property
    def is_empty(self) -> bool:
        return not self._yielded

    @property
    def place(self) -> str:
        return f"{self._shown_url}, page {self._page}" if self._page > 1 else self._shown_url

    def read(
        self, prefix: str, selection: Mapping[str, str]
    ) -> Iterator[tuple[Element, str] | Notice]:
        """OJS refuses a whole page of JATS for one closed article. Each is then asked for alone."""
        arguments = {"metadataPrefix": prefix, **selection}
        fruitless = 0
        while True:
            before = len(self._yielded)
            try:
                yield from self._pages(arguments, prefix)
                break
            except _ProtocolError as error:
                since = arguments.get("from", "")
                fruitless += len(self._yielded) == before
                if error.code == "badArgument" and len(since) > _DAY:
                    arguments["from"] = since[:_DAY]  # Every repository must take a day.
                elif error.code == "badResumptionToken" and fruitless < _MOST_RESTARTS:
                    yield Notice(self.place, "the resumption token expired; started again")
                elif error.code == _NOT_IN_FORMAT and arguments["metadataPrefix"] != DUBLIN_CORE:
                    self._require_offered(prefix)
                    arguments["metadataPrefix"] = DUBLIN_CORE
                else:
                    raise
        if self._closed:
            rest = len(self._closed) - _MOST_NAMED
            named = ", ".join(self._closed[:_MOST_NAMED]) + (f" and {rest} more" * (rest > 0))
            cause = f"closed, or not offered as {prefix}, and read as Dublin Core ({DUBLIN_CORE})"
            yield Notice(self._shown_url, f"{cause}: {named}")

    def _pages(
        self, arguments: Mapping[str, str], wanted: str
    ) -> Iterator[tuple[Element, str] | Notice]:
        prefix = arguments["metadataPrefix"]
        listed: set[tuple[str, str, bool]] = set()
        idle = 0
        for page in count(1):
            self._page = page
            root, repaired = request(self._client, self._url, {"verb": "ListRecords", **arguments})
            self.began = self.began or moment(text_at(root, "responseDate"))
            if repaired:
                yield Notice(self.place, "repaired characters that XML forbids")
            before = len(listed)
            for position, record in enumerate(_records(root, "ListRecords")):
                identifier = text_at(record, "header/identifier")
                is_live = bool(find_all(record, "metadata/*"))
                stamp = text_at(record, "header/datestamp")
                version = identifier or f"{page} {position}", stamp, is_live
                listed.add(version)
                if version not in self._yielded:
                    is_stand_in = prefix != wanted and is_live and identifier
                    fuller = self._alone(identifier, wanted) if is_stand_in else None
                    self._yielded.add(version)
                    yield (record, prefix) if fuller is None else (fuller, wanted)
            token = _token(root)
            if not token:
                return
            idle = 0 if len(listed) > before else idle + 1
            if idle > _MOST_IDLE_PAGES or (idle and token == arguments.get("resumptionToken")):
                raise RefusalError("the repository's pages go round in a circle")
            arguments = {"resumptionToken": token}

    def _alone(self, identifier: str, prefix: str) -> Element | None:
        arguments = {"verb": "GetRecord", "identifier": identifier, "metadataPrefix": prefix}
        try:
            records = _records(request(self._client, self._url, arguments)[0], "GetRecord")
        except _ProtocolError:
            records = []
        # Asked for a record that is both live and deleted, OJS may give either.
        if live := [record for record in records if find_all(record, "metadata/*")]:
            return live[0]
        self._closed.append(identifier)
        return None

    def _require_offered(self, prefix: str) -> None:
        root, _ = request(self._client, self._url, {"verb": "ListMetadataFormats"})
        offered = texts_at(root, "ListMetadataFormats/metadataFormat/metadataPrefix")
        if offered and prefix not in offered:
            choices = ", ".join(offered)[:200]
            raise RefusalError(f"the repository has no metadataPrefix {prefix!r}, only {choices}")


def _records(root: Element, verb: str) -> list[Element]:
    errors = find_all(root, "error")
    for error in errors:
        if error.get("code") != "noRecordsMatch":
            raise _ProtocolError(error)
    if not errors and not find_all(root, verb):
        raise UnavailableError("the answer holds no list of records")
    return find_all(root, f"{verb}/record")


def _token(root: Element) -> str:
    """It is opaque, so it is not cleaned. The last page has an empty one, or none."""
    return "".join(found.text or "" for found in find_all(root, ".//resumptionToken")[:1]).strip()
