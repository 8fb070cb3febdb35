"""The pages before a paper's own first: a volume's cover, or a repository's cover sheet."""

import re
from collections.abc import Sequence

from paperkin.readers.documents import labels
from paperkin.readers.documents.blocks import Block, usual_size
from paperkin.readers.documents.bylines import is_surely_names
from paperkin.readers.documents.imprint import years_in
from paperkin.readers.documents.pdf_layout import join_blocks
from paperkin.readers.documents.pdf_lines import Line
from paperkin.readers.documents.signatures import find_byline
from paperkin.readers.documents.titles import find_title

_MOST_PAGES = 12
_MOST_TEXT = 1500
_SHORTEST_PARAGRAPH = 300
_COVER_WORDS = re.compile(
    r"\b(?:proceedings|conference|symposium|workshop|editors?|edited by|isbn|volume|repository"
    r"|downloaded|to cite|author profiles|terms of use|материалы|сборник|труды|конференци|выпуск"
    r"|редактор|издательств|actes|anais|actas|tagungsband)",
    re.I,
)


def count_cover_pages(pages: Sequence[Sequence[Line]]) -> int:
    """A thesis or a manuscript has a title page too, but no second title and byline after it."""
    cover = join_blocks(pages[:1])
    is_bare = sum(len(b.raw) for b in cover if len(b.raw) > _SHORTEST_PARAGRAPH) < _MOST_TEXT
    if not is_bare or _has_opening(cover) or not any(_COVER_WORDS.search(b.raw) for b in cover):
        return 0
    for number, page in enumerate(pages[1:_MOST_PAGES], 1):
        blocks = join_blocks([page])
        if _starts_paper(blocks):
            return number
        if _has_opening(blocks):
            break
    return 0


def year_on_cover(cover: Sequence[str]) -> int | None:
    lines = (line for line in cover if not re.search("(?i)download|access|upload", line))
    return next((year for line in lines for year in years_in(line)), None)


def _has_opening(blocks: Sequence[Block]) -> bool:
    """A volume's imprint may have an annotation, and its contents an introduction."""
    is_imprint = any("ISBN" in block.raw for block in blocks) and len(blocks[0].raw) < 20
    starts = (labels.ABSTRACT, labels.KEYWORDS)
    return not is_imprint and any(label.match(block.raw) for block in blocks for label in starts)


def _starts_paper(blocks: Sequence[Block]) -> bool:
    size = usual_size(blocks)
    title = find_title(blocks, size, "") if blocks else None
    if title is None or any(len(block.raw) > _SHORTEST_PARAGRAPH for block in blocks[:title]):
        return False
    authors, _ = find_byline(blocks, title)
    if _has_opening(blocks[title:]) and (authors or blocks[title].size > 1.2 * size):
        return True
    has_text = any(len(block.raw) > _SHORTEST_PARAGRAPH for block in blocks[title:])
    is_front_matter = any(_COVER_WORDS.search(b.raw) for b in blocks if len(b.raw) < 100)
    return has_text and any(map(is_surely_names, authors)) and not is_front_matter
