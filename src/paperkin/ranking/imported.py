"""Paper vectors that were made elsewhere."""

from collections.abc import Sequence

from paperkin.arrays import Floats
from paperkin.errors import UsageError
from paperkin.papers import Paper, Text
from paperkin.progress import Progress
from paperkin.store.database import Database
from paperkin.store.methods import imported_vectors


class ImportedVectors:
    lacking = "has no vector for"

    def __init__(self, name: str, database: Database) -> None:
        self._name = name
        self._database = database

    def prepare(self, progress: Progress) -> None:
        pass

    def embed(self, subjects: Sequence[Paper | Text]) -> list[tuple[str, Floats | None]]:
        papers = [each for each in subjects if isinstance(each, Paper) and each.id]
        if len(papers) < len(subjects):
            raise UsageError(
                f"The method {self._name} has vectors of papers and cannot read new text: "
                "use it with `similar ID` or `neighbours`."
            )
        vectors = imported_vectors(self._database, self._name, (paper.id for paper in papers))
        return [(paper.lang, vectors.get(paper.id)) for paper in papers]
