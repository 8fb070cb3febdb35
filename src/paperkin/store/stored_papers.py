"""The papers as hits need them: quickly, with no body unless it is asked for."""

import json
from collections.abc import Mapping, Sequence

from paperkin.papers import Paper, Text
from paperkin.store.catalogue import Catalogue
from paperkin.store.database import Revision
from paperkin.store.records import RecordKind, RecordStore

_FRONT_MATTER = """
    SELECT number, papers.id, year, authors, keywords, texts.lang, title, abstract, body != '',
           doi, citation
    FROM json_each(?) CROSS JOIN papers ON number = value CROSS JOIN texts ON paper = number
"""
_DOCUMENTS = """
    SELECT paper, group_concat(digest) FROM records
    WHERE paper IN (SELECT value FROM json_each(?)) AND kind = 'document' GROUP BY paper
"""


class StoredPapers:
    def __init__(self, catalogue: Catalogue, version: Revision) -> None:
        self.version = version
        self._catalogue = catalogue
        self._files: dict[tuple[int, str], dict[str, str]] = {}

    def front_matter(self, numbers: Sequence[int]) -> dict[int, tuple[Paper, bool]]:
        rows = self._catalogue.database.rows(_FRONT_MATTER, [str(list(numbers))])
        # One call decodes them several times as fast as one each.
        lists = json.loads("[" + ",".join([f"[{row[3]},{row[4]},{row[10]}]" for row in rows]) + "]")
        found: dict[int, tuple[Paper, bool]] = {}
        for row, (authors, keywords, citation) in zip(rows, lists, strict=True):
            number, paper_id, year, _, _, lang, title, abstract, has_body, doi, _ = row
            texts: tuple[Text, ...] = (Text(lang, title, abstract, "", tuple(keywords)),)
            if earlier := found.get(number):
                texts, has_body = earlier[0].texts + texts, has_body or earlier[1]
            paper = Paper(paper_id, texts, tuple(authors), (), "", year, doi, "", citation)
            found[number] = paper, bool(has_body)
        return found

    def fetch(self, numbers: Sequence[int]) -> dict[int, Paper]:
        return self._catalogue.fetch(numbers)

    def files(self, papers: Mapping[int, Paper]) -> dict[int, dict[str, str]]:
        """A file may move with no new revision, so its records' digests are read each time."""
        found = {}
        for key in self._catalogue.database.rows(_DOCUMENTS, [str(list(papers))]):
            number = key[0]
            if key not in self._files:
                self._files[key] = self._files_of(number, papers[number])
            found[number] = self._files[key]
        return found

    def _files_of(self, number: int, paper: Paper) -> dict[str, str]:
        records = RecordStore(self._catalogue).linked(number, paper).records
        read = {
            text.body: record.name
            for record in reversed(records)
            if record.kind is RecordKind.DOCUMENT and record.name
            for text in record.paper.texts
        }
        return {text.lang: read[text.body] for text in paper.texts if text.body in read}
