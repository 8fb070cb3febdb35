"""TermBase eXchange (ISO 30042): the `martif` of 2008, and the `tbx` of version 3."""

from collections.abc import Iterator
from pathlib import Path

from paperkin.errors import UnreadableError
from paperkin.readers.content import naming, read_bytes
from paperkin.readers.xml.tree import Element, language_of, name_of, parse_xml, text_of
from paperkin.terms.entries import TermEntry
from paperkin.terms.files.concepts import Designation, pairs_of_all
from paperkin.text.language_codes import language_code

_STATUSES = ("administrativeStatus", "normativeAuthorization", "usageStatus", "termStatus")
_REJECTIONS = ("deprecated", "forbidden", "notrecommended")


def read_tbx(path: Path) -> Iterator[TermEntry]:
    with naming(path):
        root, _ = parse_xml(read_bytes(path))
        if name_of(root).lower() not in ("martif", "tbx"):
            raise UnreadableError(f"XML of <{name_of(root)}>, which is neither TBX nor SKOS")
    concepts = [
        [
            Designation(language_code(language_of(term)), text_of(term))
            for term in entry.iter("{*}term")
            if not _is_rejected(term)
        ]
        for entry in root.iter("{*}termEntry", "{*}conceptEntry")
    ]
    return pairs_of_all(path, concepts)


def _is_rejected(term: Element) -> bool:
    """A status is a note's type in one style of TBX, and an element's name in the other."""
    return any(
        (note.get("type") or name_of(note)) in _STATUSES
        and text_of(note).lower().startswith(_REJECTIONS)
        for note in term.getparent().iter("{*}*")
    )
