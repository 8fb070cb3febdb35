"""Where each paper lies on the map, kept in step with the index."""

from paperkin.library import Library


class Atlas:
    def __init__(self, library: Library) -> None:
        self._library = library

    def places(self) -> dict[int, tuple[float, float]]:
        return {}
