"""Harvesting by OAI-PMH 2.0: https://www.openarchives.org/OAI/openarchivesprotocol.html"""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from itertools import count

import httpx2

from paperkin.errors import UnavailableError, UsageError
from paperkin.readers.harvest.requests import new_client, request
from paperkin.readers.records import Checkpoint, Failure, Item, Notice
from paperkin.readers.xml.oai import oai_record
from paperkin.readers.xml.tree import Element, find_all, text_at

_ARGUMENTS = "verb metadataPrefix set from until resumptionToken identifier".split()
_DAY = len("YYYY-MM-DD")
_MOST_RESTARTS = 2
_MOST_IDLE_PAGES = 50


class _ProtocolError(UnavailableError):
    def __init__(self, error: Element) -> None:
        self.code = error.get("code")
        explanation = " ".join((error.text or "").split())[:200]
        super().__init__(f"the repository answers {self.code} {explanation}".strip().rstrip("."))


class Harvest:
    """The records of one repository, or of one of its sets.

    The address may be a whole request, as copied from a browser: its set, format and dates hold.
    """

    def __init__(self, address: str, set_spec: str = "") -> None:
        try:
            self._url = httpx2.URL(address.strip()).copy_with(fragment=None)
            is_whole = bool(self._url.host) and (self._url.port or 0) < 1 << 16
        except (httpx2.InvalidURL, UnicodeError):
            is_whole = False
        if not is_whole:
            raise UsageError(f"{address!r} is not a valid address.")
        given = self._url.params
        for name in _ARGUMENTS:
            self._url = self._url.copy_remove_param(name)
        self.url = str(self._url.copy_with(userinfo=b""))
        self.set_spec = set_spec or given.get("set", "")
        chosen = {n: given[n] for n in ("metadataPrefix", "from", "until") if given.get(n)}
        self.address = str(httpx2.URL(self.url).copy_merge_params(chosen)) if chosen else self.url
        """All that asks for the same records again, but the set and the password."""
        self._dates = {name: given[name] for name in ("from", "until") if given.get(name)}
        self._format = given.get("metadataPrefix") or "oai_dc"
        self._page = 0
        self._began = ""
        self._yielded: set[tuple[str, str]] = set()

    def items(self, marks: Mapping[tuple[str, str], str]) -> Iterator[Item | Checkpoint | Failure]:
        """What changed since this repository's and set's mark, by the repository's own clock."""
        since = marks.get((self.url, self.set_spec), "")
        arguments = {"metadataPrefix": self._format, **self._dates}
        if self.set_spec:
            arguments["set"] = self.set_spec
        with new_client() as client:
            try:
                if since and not self._dates:
                    arguments["from"] = since if self._counts_seconds(client) else since[:_DAY]
                yield from self._with_restarts(client, arguments)
            except UnavailableError as error:
                yield Failure(self._explain(error))
                return
        if self.set_spec and not since and not self._yielded:
            yield Notice(self.url, f"the set {self.set_spec!r} is empty or unknown")
        if self._began and not self._dates:
            yield Checkpoint(self.url, self.set_spec, self._began)

    def _counts_seconds(self, client: httpx2.Client) -> bool:
        root, _ = request(client, self._url, {"verb": "Identify"})
        return "hh:mm:ss" in text_at(root, "Identify/granularity")

    def _with_restarts(self, client: httpx2.Client, arguments: dict[str, str]) -> Iterator[Item]:
        fruitless = 0
        while True:
            before = len(self._yielded)
            try:
                yield from self._list(client, arguments)
                return
            except _ProtocolError as error:
                since = arguments.get("from", "")
                fruitless += len(self._yielded) == before
                if error.code == "badArgument" and len(since) > _DAY:
                    arguments["from"] = since[:_DAY]  # Every repository must take a day.
                elif error.code == "badResumptionToken" and fruitless < _MOST_RESTARTS:
                    yield Notice(self._place, "the resumption token expired; started again")
                else:
                    raise

    def _list(self, client: httpx2.Client, arguments: dict[str, str]) -> Iterator[Item]:
        listed: set[tuple[str, str]] = set()
        idle = 0
        for page in count(1):
            self._page = page
            root, repaired = request(client, self._url, {"verb": "ListRecords", **arguments})
            self._began = self._began or _moment(text_at(root, "responseDate"))
            if repaired:
                yield Notice(self._place, "repaired characters that XML forbids")
            before = len(listed)
            for position, record in enumerate(_records(root)):
                # A list that starts again repeats what is already counted.
                identifier = text_at(record, "header/identifier") or f"{page} {position}"
                version = identifier, text_at(record, "header/datestamp")
                listed.add(version)
                if version not in self._yielded:
                    self._yielded.add(version)
                    yield oai_record(record, self.url)
            token = _token(root)
            if not token:
                return
            idle = 0 if len(listed) > before else idle + 1
            if idle > _MOST_IDLE_PAGES or (idle and token == arguments.get("resumptionToken")):
                raise UnavailableError("the repository's pages go round in a circle")
            arguments = {"resumptionToken": token}

    @property
    def _place(self) -> str:
        return f"{self.url}, page {self._page}" if self._page > 1 else self.url

    def _explain(self, error: UnavailableError) -> str:
        if self._yielded:
            advice = " What was fetched is kept: add the address again to get the rest."
        elif "HTTP 404" in str(error) or "web page" in str(error):
            advice = " An OJS journal's OAI-PMH address ends in /oai."
        else:
            advice = ""
        return f"{self._place}: {error}.{advice}"


def _records(root: Element) -> list[Element]:
    errors = find_all(root, "error")
    for error in errors:
        if error.get("code") != "noRecordsMatch":
            raise _ProtocolError(error)
    if not errors and not find_all(root, "ListRecords"):
        raise UnavailableError("the answer holds no list of records")
    return find_all(root, "ListRecords/record")


def _token(root: Element) -> str:
    """It is opaque, so it is not cleaned. The last page has an empty one, or none."""
    return "".join(found.text or "" for found in find_all(root, ".//resumptionToken")[:1]).strip()


def _moment(stated: str) -> str:
    try:
        moment = datetime.fromisoformat(stated)
        moment = moment.astimezone(UTC) if moment.tzinfo else moment
    except (ValueError, OverflowError):
        return ""
    return moment.strftime("%Y-%m-%dT%H:%M:%SZ")
