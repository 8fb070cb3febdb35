"""Reading from exactly one generation of a published library, whatever is published meanwhile."""

import json
import threading
import time
from collections.abc import Callable
from dataclasses import fields
from functools import cached_property, partial
from pathlib import Path
from typing import Any, TypeVar

from paperkin.cluster.authors import names_under
from paperkin.cluster.client import Client, Json, MissingError
from paperkin.cluster.contents import Contents, fetch_array, fetch_chunks
from paperkin.cluster.schema import FORMAT, Manifest, in_generation, read_manifest
from paperkin.cluster.summary import Summary
from paperkin.encoder import Encoder
from paperkin.errors import UnavailableError
from paperkin.people.identity.register import Register
from paperkin.ranking.bridge.method import VERSION
from paperkin.ranking.bridge.querying.ranker import BridgeRanker
from paperkin.ranking.bridge.tuning import Tuning

Answer = TypeVar("Answer")

_ATTEMPTS = 4
_SWITCH_SECONDS = 0.25
_OTHER_VERSION = "The library was published by another version of Paperkin: publish it again."


class _PinnedEncoder(Encoder):
    """Vectors of another revision would not lie in the dictionary's space."""

    def __init__(self, settings: Json) -> None:
        super().__init__(settings["model"])
        self._wanted = settings["revision"]

    @cached_property
    def folder(self) -> Path:
        local = Encoder(self.model)
        if local.revision != self._wanted:
            raise UnavailableError(
                f"The library was published with revision {self._wanted} of {self.model}, and "
                f"this machine has {local.revision}: copy the publisher's PAPERKIN_CACHE here."
            )
        return local.folder


class Loaded:
    """All that a serving process holds."""

    def __init__(self, client: Client, manifest: Manifest, earlier: "Loaded | None") -> None:
        if manifest.format != FORMAT:
            raise UnavailableError(_OTHER_VERSION)
        index = manifest.index_name
        self.contents = Contents(**json.loads(fetch_chunks(client, index, manifest.contents)))
        settings = self.contents.settings
        known = {field.name for field in fields(Tuning)}
        if settings["version"] != VERSION or settings["tuning"].keys() != known:
            raise UnavailableError(_OTHER_VERSION)
        self.tuning = Tuning(**settings["tuning"])
        # A delta segment leaves most of the arrays, and the largest, as they were.
        held = earlier.contents.dictionary if earlier else {}
        self.arrays: dict[str, Any] = {
            name: earlier.arrays[name]
            if earlier and held.get(name) == stored
            else fetch_array(client, index, stored)
            for name, stored in self.contents.dictionary.items()
        }
        self.ranker = BridgeRanker(self.arrays, _PinnedEncoder(settings), self.tuning)


class Generation:
    def __init__(self, client: Client, manifest: Manifest, loaded: Loaded) -> None:
        self._client, self.manifest, self.loaded = client, manifest, loaded

    @cached_property
    def summary(self) -> Summary:
        chunks = self.loaded.contents.summary
        summarised = json.loads(fetch_chunks(self._client, self.manifest.index_name, chunks))
        return Summary(summarised, self.register)

    @cached_property
    def register(self) -> Register:
        return Register(partial(names_under, self.answer))

    def search(
        self, tests: list[Json], size: int, scoring: Json | None = None, **more: object
    ) -> Json:
        """The `hits` object for this generation's papers that pass all the tests."""
        hits: Json = self.answer(tests, size, scoring, **more)["hits"]
        return hits

    def answer(
        self, tests: list[Json], size: int, scoring: Json | None = None, **more: object
    ) -> Json:
        """The whole of what `search` gives a part of."""
        passing = [in_generation(self.manifest.generation), *tests]
        query = {"bool": {"filter": passing, "must": [scoring] if scoring else []}}
        body = {"query": query, "size": size, **more}
        return self._client.search(self.manifest.index_name, body)


class Generations:
    def __init__(self, client: Client) -> None:
        self.client = client
        self._guard = threading.Lock()
        self._held: Generation | None = None

    def read(self, ask: Callable[[Generation], Answer]) -> Answer:
        """Ask the generation at hand, and then make sure that it is still the one being served.

        Nothing of a generation is deleted before the next is served, so the answer was then whole.
        """
        held = self._held
        manifest = held.manifest if held else self._manifest()
        for attempt in range(1, _ATTEMPTS + 1):
            asked = manifest
            try:
                answer = ask(held if held and held.manifest == asked else self._generation(asked))
            except MissingError:
                if (manifest := self._manifest()) == asked:
                    if attempt == _ATTEMPTS:
                        raise
                    # Nodes learn of a switch one by one, so this one may still name the old index.
                    time.sleep(attempt * _SWITCH_SECONDS)
                    manifest = self._manifest()
            else:
                if (manifest := self._manifest()) == asked:
                    return answer
        raise UnavailableError("The library is being published again faster than it can be read.")

    def at_hand(self) -> Generation:
        """It may be outdated, until the next `read`."""
        return self._held or self.read(lambda generation: generation)

    def _generation(self, manifest: Manifest) -> Generation:
        with self._guard:
            held = self._held
            if held is None or held.manifest != manifest:
                if held and held.manifest.contents == manifest.contents:
                    loaded = held.loaded
                else:
                    loaded = Loaded(self.client, manifest, held.loaded if held else None)
                held = self._held = Generation(self.client, manifest, loaded)
            return held

    def _manifest(self) -> Manifest:
        # An alias that is switched during a request may lead it to an index that has just gone.
        for _ in range(2):
            if manifest := read_manifest(self.client, self.client.name):
                return manifest
        raise UnavailableError(
            f"No library is published as {self.client.name} at {self.client.nodes[0]}: "
            "`paperkin publish` puts one there."
        )
