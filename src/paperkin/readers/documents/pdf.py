"""PDF: one paper, as its pages show it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from paperkin.errors import UnreadableError
from paperkin.readers import fields
from paperkin.readers.content import read_bytes
from paperkin.readers.documents.blocks import Block, letters_of
from paperkin.readers.documents.covers import count_cover_pages, year_on_cover
from paperkin.readers.documents.imprint import imprint_of, years_in
from paperkin.readers.documents.legibility import is_badly_recognised, is_garbled
from paperkin.readers.documents.outline import document_record, outline
from paperkin.readers.documents.pdf_layout import join_blocks, part_margins
from paperkin.readers.documents.pdf_lines import Line, Page, load_pages
from paperkin.readers.documents.sections import own_part
from paperkin.readers.records import Item, Notice, ReadOptions

_FEWEST_CHARS_A_PAGE = 100


def read_blocks(path: Path) -> tuple[Sequence[Block], list[list[str]], Mapping[str, str]]:
    """Its text, each page's running heads, and its metadata. A cover counts as a running head."""
    pages, metadata = load_pages(read_bytes(path))
    texts, margins = part_margins(pages)
    covers = count_cover_pages(texts)
    blocks = own_part(join_blocks([*[()] * covers, *texts[covers:]]))
    if not blocks or _is_scan(pages, texts):
        raise UnreadableError("a scan, or a PDF with no text; run OCR on it first")
    if is_garbled("\n".join(block.raw for block in blocks)):
        raise UnreadableError("garbled text: its fonts do not name their letters; run OCR on it")
    margins[:covers] = ([line.text for line in page] for page in texts[:covers])
    return blocks, margins, metadata


def read_pdf(path: Path, options: ReadOptions) -> Iterator[Item]:
    blocks, margins, metadata = read_blocks(path)
    paper = outline(blocks, metadata.get("Title", ""))
    covers = blocks[0].page
    doi, year = imprint_of(blocks, [line for page in margins[covers:][:2] for line in page])
    year = year or (year_on_cover(margins[0]) if covers else None)
    paper = replace(
        paper,
        authors=paper.authors or _stated_authors(blocks, metadata),
        doi=doi,
        year=year or _year_of_file(blocks, metadata),
    )
    text = "\n".join(block.raw for block in blocks)
    if is_badly_recognised(text) or is_badly_recognised(paper.title):
        yield Notice(
            str(path), "many words look misread by OCR; run it again in the right language"
        )
    yield document_record(paper, path)


def _is_scan(pages: Sequence[Page], texts: Sequence[Sequence[Line]]) -> bool:
    """Nearly every page is only a picture. A cover sheet or a watermark does not change that."""
    pictures = sum(
        page.has_image and sum(len(line.text) for line in lines) < _FEWEST_CHARS_A_PAGE
        for page, lines in zip(pages, texts, strict=True)
    )
    return pictures > 0.7 * len(pages)


def _stated_authors(blocks: Sequence[Block], metadata: Mapping[str, str]) -> tuple[str, ...]:
    """Those that the page bears out: the metadata often names whoever saved the file."""
    opening = letters_of(" ".join(block.raw for block in blocks[:15]))
    names = fields.split_names(metadata.get("Author", ""))
    return tuple(name for name in names if " " in name and letters_of(name) in opening)


def _year_of_file(blocks: Sequence[Block], metadata: Mapping[str, str]) -> int | None:
    """When the file was made, if that was soon after the latest year that its text mentions."""
    date = metadata.get("CreationDate") or metadata.get("ModDate", "")
    year = fields.parse_year(date.removeprefix("D:")[:4])
    mentioned = {each for block in blocks for each in years_in(block.raw)}
    return year if year and not mentioned.isdisjoint(range(year - 2, year + 1)) else None
