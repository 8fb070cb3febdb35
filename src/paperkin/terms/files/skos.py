"""SKOS thesauri in Turtle or RDF/XML, with plain labels or those of SKOS-XL."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from paperkin.errors import MissingExtraError, UnreadableError
from paperkin.readers.content import naming, read_text
from paperkin.terms.entries import TermEntry
from paperkin.terms.files.concepts import Designation, pairs_of_all
from paperkin.text.cleaning import clean
from paperkin.text.language_codes import language_code

_SKOS, _XL = "http://www.w3.org/2004/02/skos/core#", "http://www.w3.org/2008/05/skos-xl#"
_TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"
_LABELS = {space + name for space in (_SKOS, _XL) for name in ("prefLabel", "altLabel")}
_NOT_CONCEPTS = {_SKOS + name for name in ("ConceptScheme", "Collection", "OrderedCollection")}
_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
# Ontology editors abbreviate namespaces by entities. Any other kind could fill the memory.
_OTHER_ENTITY = re.compile(r"""<!\s*ENTITY(?!\s+[\w.-]+\s+(["'])[^"'&%<]{0,200}\1\s*>)""")


def read_skos(path: Path, *, is_xml: bool) -> Iterator[TermEntry]:
    labels: dict[Any, list[tuple[Any, bool]]] = defaultdict(list)
    literal_forms, others = {}, set()
    with naming(path):
        for subject, predicate, value, _ in _statements(path, is_xml):
            if (relation := predicate.value) in _LABELS:
                labels[subject].append((value, relation.endswith("prefLabel")))
            elif relation == _XL + "literalForm":
                literal_forms[subject] = value
            elif relation == _TYPE and getattr(value, "value", "") in _NOT_CONCEPTS:
                others.add(subject)
    concepts = [
        [
            Designation(language_code(literal.language or ""), clean(literal.value), is_preferred)
            for label, is_preferred in names
            if hasattr(literal := literal_forms.get(label, label), "language")
        ]
        for subject, names in labels.items()
        if subject not in others
    ]
    return pairs_of_all(path, concepts)


def _statements(path: Path, is_xml: bool) -> Iterator[Any]:
    try:
        from pyoxigraph import RdfFormat, parse
    except ImportError:
        raise MissingExtraError("Reading SKOS", "skos", "pyoxigraph") from None

    text = _DECLARATION.sub("", read_text(path))
    if is_xml and _OTHER_ENTITY.search(text):
        raise UnreadableError("the XML declares entities that are not short, plain text")
    syntax = RdfFormat.RDF_XML if is_xml else RdfFormat.TURTLE
    try:
        yield from parse(text, syntax, base_iri=path.resolve().as_uri(), lenient=True)
    except SyntaxError as error:
        cause = " ".join(error.msg.split())[:200]
        raise UnreadableError(f"not valid {syntax.name}: {cause}") from error
    # The parser stops quietly where a broken download does.
    if is_xml and not re.search(r"</(?:[\w.-]+:)?RDF\s*>", text) and re.search(r"RDF\s", text):
        raise UnreadableError("the RDF/XML is cut short")
