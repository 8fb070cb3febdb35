"""Harvesting by OAI-PMH 2.0: https://www.openarchives.org/OAI/openarchivesprotocol.html"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from datetime import date, timedelta
from functools import cache, partial

import httpx2

from paperkin.errors import UnavailableError, UsageError
from paperkin.readers.harvest.addresses import known_alias, repository_name
from paperkin.readers.harvest.lists import DUBLIN_CORE, RecordList
from paperkin.readers.harvest.requests import RefusalError, destination, new_client
from paperkin.readers.records import Checkpoint, Failure, Item, Notice, Record
from paperkin.readers.xml.datestamps import deletions_last
from paperkin.readers.xml.oai import oai_record

_ARGUMENTS = "verb metadataPrefix set from until resumptionToken identifier".split()
_OVERLAP = timedelta(days=8)
"""OJS compares `from` with its local day. DSpace shows a change under the date when it was made,
but only once a scheduled job has indexed it, which may run weekly."""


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
        self.url = self._first_url = str(self._url.copy_with(userinfo=b""))
        self.set_spec = set_spec or given.get("set", "")
        self.dates = {name: given[name] for name in ("from", "until") if given.get(name)}
        self._prefix = given.get("metadataPrefix") or DUBLIN_CORE
        self._name = repository_name(self.url)

    @property
    def address(self) -> str:
        """All that asks for the same records again, but the set and the password."""
        return self._address_with(self.dates)

    def recognise(self, urls: Collection[str], names: Collection[str]) -> None:
        """Go by the address and the name under which this repository is known, if it is."""
        marked = {repository_name(url): url.partition("?")[0] for url in urls}
        if self._name in names:
            return
        with new_client() as client:
            leads_to = cache(partial(self._destination, client))
            name = known_alias(self._name, {*names, *marked}, leads_to)
        if name != self._name:
            self._name = name
            self._first_url = marked.get(name, self.url) if not self._url.query else self.url

    def items(self, marks: Mapping[tuple[str, str], str]) -> Iterator[Item | Checkpoint | Failure]:
        """What changed since shortly before the mark of this repository, format and set."""
        marked = self._address_with({}), self.set_spec
        selection = {**self.dates, **({"set": self.set_spec} if self.set_spec else {})}
        if marked in marks and not self.dates:
            day = max(date.fromisoformat(marks[marked][:10]), date.min + _OVERLAP)
            selection["from"] = (day - _OVERLAP).isoformat()
        with new_client() as client:
            listed = RecordList(client, self._url, self.url)
            try:
                yield from deletions_last(self._read(listed, selection))
            except UnavailableError as error:
                yield Failure(f"{listed.place}: {error}.{_advice(error, listed)}")
                return
        if self.set_spec and marked not in marks and listed.is_empty:
            yield Notice(self.url, f"the set {self.set_spec!r} is empty or unknown")
        if listed.began and not self.dates:
            yield Checkpoint(*marked, listed.began)

    def _read(self, listed: RecordList, selection: Mapping[str, str]) -> Iterator[Item]:
        for found in listed.read(self._prefix, selection):
            if isinstance(found, Notice):
                yield found
            else:
                item = oai_record(found[0], self._name, self.url)
                yield replace(item, metadata_prefix=found[1]) if isinstance(item, Record) else item

    def _address_with(self, dates: Mapping[str, str]) -> str:
        chosen = {"metadataPrefix": self._prefix} if self._prefix != DUBLIN_CORE else {}
        url = httpx2.URL(self._first_url)
        return str(url.copy_merge_params({**chosen, **dates}) if chosen or dates else url)

    def _destination(self, client: httpx2.Client, name: str) -> str:
        url = self.url if name == self._name else f"{self._url.scheme}://{name}"
        return repository_name(destination(client, url))


def _advice(error: UnavailableError, listed: RecordList) -> str:
    if listed.is_empty:
        is_astray = "HTTP 404" in str(error) or "web page" in str(error)
        return " An OJS journal's OAI-PMH address ends in /oai." if is_astray else ""
    if isinstance(error, RefusalError):
        return " What was fetched is kept. Ask for the rest in parts, by --set or by dates."
    return " What was fetched is kept: add the address again to get the rest."
