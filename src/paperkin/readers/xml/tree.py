"""XML parsed with no entity expansion and no network, and its text read whatever the namespace."""

import re
from collections.abc import Iterator
from html.entities import html5
from typing import Any

from lxml import etree

from paperkin.errors import UnreadableError
from paperkin.readers.content import decode
from paperkin.text.cleaning import clean

Element = Any

_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
_DECLARED_ENTITY = re.compile(r"<!ENTITY\s")
_FORBIDDEN = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]"
    r"|&#0*(?:[0-8]|1[124-9]|2\d|3[01]|6553[45]);|&#x0*(?:[0-8bcef]|1[\da-f]|fff[ef]);",
    re.I,
)
_STRAY_AMPERSAND = re.compile(
    r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)", re.S
)
_BLOCKS = frozenset(
    "p title sec label list-item break br td th tr caption def term disp-quote div li".split()
)


def parse_xml(content: bytes) -> tuple[Element, bool]:
    """The root element, and whether harmless faults had to be repaired to reach it.

    Those are a wrong declared encoding, control characters, a bare `&`, and HTML's entities.
    """
    try:
        root, repaired = _parse(content), False
    except etree.XMLSyntaxError:
        root, repaired = _parse_repaired(decode(content)), True
    declarations = root.getroottree().docinfo.internalDTD
    if declarations is not None and declarations.entities():
        used = {entity.name for entity in root.iter(etree.Entity)}
        if any(f"{e.name};" not in html5 and e.name in used for e in declarations.entities()):
            raise UnreadableError("the XML uses entities of its own, which are never expanded")
    return root, repaired


def _parse(content: bytes) -> Element:
    parser = etree.XMLParser(
        resolve_entities=False,
        no_network=True,
        load_dtd=False,
        remove_comments=True,
        remove_pis=True,
    )
    return etree.fromstring(content, parser)


def _parse_repaired(text: str) -> Element:
    if _DECLARED_ENTITY.search(text):
        raise UnreadableError("the XML declares entities of its own, which are never expanded")
    text = _FORBIDDEN.sub(" ", _DECLARATION.sub("", text))
    # `&nbsp;` becomes text, which cleaning then reads as the entity that it is.
    text = _STRAY_AMPERSAND.sub(lambda found: found[1] or "&amp;", text)
    try:
        return _parse(text.encode())
    except etree.XMLSyntaxError as error:
        cause = " ".join(error.msg.split())
        if "depth" in cause:
            raise UnreadableError("the XML is nested deeper than the limit of 256") from error
        raise UnreadableError(f"not well-formed XML: {cause}") from error


def name_of(element: Element) -> str:
    """The tag without its namespace; empty for a comment or an entity."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def find_all(element: Element, path: str) -> list[Element]:
    """`findall` for a path such as `front//title`, in any namespace."""
    steps = (step if step in ("", ".", "*") else "{*}" + step for step in path.split("/"))
    return list(element.iterfind("/".join(steps)))


def texts_at(element: Element, path: str) -> list[str]:
    return [text for found in find_all(element, path) if (text := text_of(found))]


def text_at(element: Element, *paths: str) -> str:
    """The first text that any of the paths leads to."""
    return next((text for path in paths for text in texts_at(element, path)), "")


def text_of(element: Element, without: frozenset[str] = frozenset()) -> str:
    return clean(raw_text(element, without))


def raw_text(element: Element, without: frozenset[str] = frozenset()) -> str:
    """All the text inside, but for the named elements, with a blank line around each block."""
    return "".join(_pieces(element, without)) if len(element) else element.text or ""


def _pieces(element: Element, without: frozenset[str]) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        name = name_of(child)
        if child.tag is etree.Entity or (name and name not in without):
            gap = "\n\n" if name in _BLOCKS else ""
            yield from (gap, raw_text(child, without), gap)
        yield child.tail or ""


def language_of(element: Element) -> str:
    """The language declared on the element, or on the nearest one around it."""
    for holder in (element, *element.iterancestors()):
        if lang := holder.get(_XML_LANG) or holder.get("lang"):
            return str(lang)
    return ""
