"""An XML file, handed to the reader of the vocabulary that it uses."""

from collections.abc import Iterator
from pathlib import Path

from paperkin.errors import UnreadableError
from paperkin.readers.content import read_bytes
from paperkin.readers.records import Item, Notice, ReadOptions
from paperkin.readers.xml import elibrary, exports, jats, oai
from paperkin.readers.xml.tree import name_of, parse_xml

# Each vocabulary by an element that only it has. An envelope comes before what it may hold.
_VOCABULARIES = (
    ("OAI-PMH", oai.read_response),
    ("datestamp", oai.read_response),
    ("article-meta", jats.read_articles),
    ("artTitle", elibrary.read_issues),
    ("PubmedArticle", exports.PUBMED.read),
    ("PubmedBookArticle", exports.PUBMED.read),
    ("ref-type", exports.ENDNOTE.read),
    ("givenname", exports.OJS.read),
    ("dc", oai.read_response),
)


def read_xml(path: Path, options: ReadOptions) -> Iterator[Item]:
    root, repaired = parse_xml(read_bytes(path))
    for mark, read in _VOCABULARIES:
        if next(root.iter("{*}" + mark), None) is not None:
            if repaired:
                yield Notice(str(path), "repaired the XML's encoding, entities or stray signs")
            yield from read(root, str(path))
            return
    raise UnreadableError(f"XML of an unknown kind, <{name_of(root)}>")
