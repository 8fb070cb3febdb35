"""Excel workbooks and Word documents, which are both zipped XML."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from paperkin.errors import UnreadableError
from paperkin.readers import limits
from paperkin.readers.content import read_bytes
from paperkin.readers.records import Item, Notice, ReadOptions
from paperkin.readers.tables.sheets import Row, read_rows
from paperkin.readers.xml.tree import parse_xml

_WORD_TEXT = "word/document.xml"


def read_office(path: Path, options: ReadOptions) -> Iterator[Item]:
    content = io.BytesIO(read_bytes(path))
    with _refusing_damage():
        archive = _opened(content)
        paragraphs = _paragraphs(archive) if _WORD_TEXT in archive.namelist() else None
        sheets = _sheets(content, str(path)) if paragraphs is None else {}
    if paragraphs is None:
        yield from _read_sheets(sheets, options)
    else:
        from paperkin.readers.documents.plain_text import text_record

        yield text_record("\n\n".join(paragraphs), path)


def word_parts(path: Path, *names: str) -> list[Any]:
    """The root of each named XML part of a Word document, or None for a part that it lacks."""
    try:
        archive = _opened(io.BytesIO(read_bytes(path)))
        members = archive.namelist()
        if _WORD_TEXT not in members:
            raise UnreadableError("a workbook, not a Word document")
        wanted = (f"word/{name}.xml" for name in names)
        return [parse_xml(archive.read(part))[0] if part in members else None for part in wanted]
    except UnreadableError:
        raise
    except Exception as error:  # Damage surfaces as whatever zipfile trips over.
        raise UnreadableError("a damaged document; save it again") from error


def first_sheet(path: Path) -> list[tuple[int, list[str]]]:
    """The numbered rows of a workbook's first sheet that has any."""
    content = io.BytesIO(read_bytes(path))
    with _refusing_damage():
        _opened(content)
        rows = next(filter(None, _sheets(content, "").values()), [])
    return [(int(place.rpartition(" ")[2]), list(cells)) for place, cells in rows]


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except UnreadableError:
        raise
    except Exception as error:  # Damage surfaces as whatever zipfile or openpyxl trips over.
        raise UnreadableError("a damaged workbook or document; save it again") from error


def _opened(content: io.BytesIO) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(content)
    if not {"xl/workbook.xml", _WORD_TEXT} & set(archive.namelist()):
        raise UnreadableError("an archive, but not .xlsx or .docx; unpack it, or save it as one")
    # zipfile never reads a member past its stated size.
    if sum(member.file_size for member in archive.infolist()) > limits.MAX_FILE_BYTES:
        raise UnreadableError(limits.FILE_TOO_LARGE)
    for member in archive.infolist():
        if member.filename.endswith((".xml", ".rels")):
            content_of = archive.read(member).replace(b"\0", b"")
            if b"<!ENTITY" in content_of:
                raise UnreadableError("its XML declares entities, which are never expanded")
    return archive


def _paragraphs(archive: zipfile.ZipFile) -> list[str]:
    root, _ = parse_xml(archive.read(_WORD_TEXT))
    return [
        "".join(part.text or " " for part in paragraph.iter("{*}t", "{*}br", "{*}tab"))
        for paragraph in root.iter("{*}p")
    ]


def _sheets(content: io.BytesIO, source: str) -> dict[str, list[Row]]:
    from openpyxl import load_workbook

    with warnings.catch_warnings(action="ignore"):  # They concern styles and extensions.
        workbook = load_workbook(content, read_only=True, data_only=True, keep_links=False)
        places = {f"{source}, sheet {sheet.title}": sheet for sheet in workbook.worksheets}
        return {place: list(_rows(sheet, place)) for place, sheet in places.items()}


def _rows(sheet: Any, place: str) -> Iterator[Row]:
    from openpyxl.utils.escape import unescape

    sheet.reset_dimensions()  # Some programs state them wrongly.
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        if number > limits.MAX_SHEET_ROWS:
            raise UnreadableError(f"more than the limit of {limits.MAX_SHEET_ROWS:,} rows a sheet")
        if any(value is not None for value in values):
            yield f"{place}, row {number}", [unescape(_text(value)) for value in values]


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value)


def _read_sheets(sheets: dict[str, list[Row]], options: ReadOptions) -> Iterator[Item]:
    """A sheet with no header is passed over, unless they all are like that."""
    filled = {place: rows for place, rows in sheets.items() if rows}
    failures: dict[str, UnreadableError] = {}
    for place, rows in filled.items():
        try:
            yield from read_rows(rows, options.columns)
        except UnreadableError as error:
            failures[place] = error
    if len(failures) == len(filled):
        raise next(iter(failures.values()), UnreadableError("the workbook is empty"))
    for place, failure in failures.items():
        yield Notice(place, f"not read: {failure}")
