"""Which reader a term list needs, and the limits on what it gives."""

import re
from collections.abc import Collection, Iterable
from pathlib import Path

from paperkin.errors import UnreadableError
from paperkin.readers.content import naming, plain_name, read_start
from paperkin.terms.entries import TermEntry

MOST_PAIRS = 500_000

_START_BYTES = 65_536
_XML = re.compile(rb"\A\s*<(?:\?xml|!|[\w:.-]+[\s>]+[^\n]*(?:xml|type=)|martif|tbx|rdf:RDF)")
_RDF_XML = re.compile(rb"<(?:[\w.-]+:)?RDF[\s>]|xmlns:rdf=")
_TURTLE = re.compile(rb"(?im)^\s*(?:@?prefix\s+[\w.-]*:\s*<|@?base\s+<|<\w+:[^\s>]*>\s+[<a])")


def read_term_list(path: Path, languages: Collection[str] = ()) -> list[TermEntry]:
    """The pairs among `languages`, or all. Only a sheet with no rows gives none."""
    if path.is_dir():
        raise UnreadableError(f"{path} is a folder: name a file of terms.")
    entries: list[TermEntry] = []
    seen: set[str] = set()
    for entry in _pairs(path):
        seen.update((entry.term_lang, entry.translation_lang))
        if not languages or (entry.term_lang in languages and entry.translation_lang in languages):
            entries.append(entry)
        if len(entries) > MOST_PAIRS:
            raise UnreadableError(
                f"{path} has more than the limit of {MOST_PAIRS:,} pairs: "
                "choose fewer of its languages with `paperkin terms import --lang`."
            )
    if seen and not entries:
        raise UnreadableError(
            f"{path} has no pair within {', '.join(languages)}. "
            f"Its languages are {', '.join(sorted(seen))}."
        )
    return entries


def _pairs(path: Path) -> Iterable[TermEntry]:
    with naming(path):
        # Without its zeros and its mark, UTF-16 shows the same signs as any other encoding.
        start = read_start(path, _START_BYTES).replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff")
    suffix = plain_name(path).suffix.lower()
    is_xml = bool(_XML.match(start))
    if is_xml and not _RDF_XML.search(start):
        from paperkin.terms.files.tbx import read_tbx

        return read_tbx(path)
    if is_xml or suffix in (".ttl", ".nt", ".n3") or _TURTLE.search(start):
        from paperkin.terms.files.skos import read_skos

        return read_skos(path, is_xml=is_xml)
    from paperkin.terms.files.sheets import read_sheet

    return read_sheet(path)
