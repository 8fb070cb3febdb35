"""A PDF's lines in reading order, parted from the running heads and joined into blocks."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from statistics import median

from paperkin.readers.documents import labels
from paperkin.readers.documents.blocks import Block, in_capitals, letters_of, same_size
from paperkin.readers.documents.bylines import is_signed, is_surely_names
from paperkin.readers.documents.pdf_lines import Line, Page
from paperkin.text.language_codes import script_of

_MARGIN = 0.1
_FOOT = 0.055
_STARTERS = (labels.ABSTRACT, labels.KEYWORDS, labels.CITATION, labels.ASIDE)
_HEADINGS = (labels.REFERENCES, labels.INTRODUCTION, labels.GENRE, labels.ABOUT_AUTHORS)
_SENTENCE_END = re.compile(r"[.!?:。][»”\")\]]?$")


def part_margins(pages: Sequence[Page]) -> tuple[list[list[Line]], list[list[str]]]:
    """For each page, its text in reading order; and its running heads, numbers and stamps."""
    repeats = Counter(key for page in pages for key in {_margin_key(x, page) for x in page.lines})
    texts, margins = [], []
    for page in pages:
        upright = 2 * sum(line.upright for line in page.lines) >= len(page.lines)
        parts: tuple[list[Line], list[Line]] = [], []
        for line in page.lines:
            key = _margin_key(line, page)
            is_running = key is not None and (repeats[key] > 1 or not key[0])
            is_foot = upright and line.y > (1 - _FOOT) * page.height and len(pages) > 1
            is_foot = is_foot and not _is_full(page)
            parts[is_running or is_foot or line.upright != upright].append(line)
        texts.append(_mended(_by_column(parts[0], page.width)))
        margins.append([line.text for line in parts[1]])
    return texts, margins


def _is_full(page: Page) -> bool:
    """The text itself runs down to the edge, so what stands there is no foot."""
    return sum(line.y > (1 - _MARGIN) * page.height for line in page.lines) > 4


def _margin_key(line: Line, page: Page) -> tuple[str, int, int] | None:
    """What a running head keeps from page to page. None for a line away from the margins."""
    if _MARGIN * page.height < line.y < (1 - _MARGIN) * page.height:
        return None
    return letters_of(line.text), round(line.size), round(line.y / 6)


def _by_column(lines: list[Line], width: float) -> Iterator[Line]:
    """The file's own order, but for where it goes back and forth between two columns."""

    def side(line: Line) -> int:
        return 2 if line.left > 0.46 * width else 1 if line.right < 0.54 * width else 0

    for _, group in groupby(lines, key=lambda line: side(line) == 0):
        run = list(group)
        sides = [side(line) for line in run if line.right - line.left > 0.25 * width]
        turns = sum(one != other for one, other in pairwise(sides))
        disordered = min(sides.count(1), sides.count(2)) > 2 and (turns > 3 or sides[0] == 2)
        yield from sorted(run, key=side) if disordered else run


def _mended(pieces: Iterable[Line]) -> list[Line]:
    """PDFium ends a line at a superscript and at a drop capital."""
    lines: list[Line] = []
    for piece in filter(lambda piece: piece.text, pieces):
        last = lines[-1] if lines else piece
        gap, size = piece.left - last.right, max(last.size, piece.size)
        is_drop = len(last.text) == 1 and last.text.isupper() and last.size > 1.6 * piece.size
        if lines and abs(piece.y - last.y) < (0.5 + is_drop) * size and -size < gap < 3 * size:
            joint = "" if gap < 0.15 * size else " " if gap < size else "\t"
            main = max(last, piece, key=lambda line: len(line.text))
            text = last.text + ("" if is_drop else joint) + piece.text
            lines[-1] = replace(main, text=text, left=last.left, right=piece.right)
        else:
            lines.append(piece)
    return lines


def join_blocks(pages: Sequence[Sequence[Line]]) -> list[Block]:
    leadings = [(b.y - a.y) / b.size for page in pages for a, b in pairwise(page)]
    leading = median([each for each in leadings if 0.9 < each < 2.6] or [1.2])
    groups: list[tuple[list[int], list[Line]]] = []
    for number, page in enumerate(pages):
        for line in page:
            if not (groups and _continues(groups[-1][1], line, leading)):
                groups.append(([], []))
            groups[-1][0].append(number)
            groups[-1][1].append(line)
    return [
        Block("\n".join(x.text for x in lines), lines[-1].size, lines[-1].bold, on[0], tuple(on))
        for on, lines in groups
    ]


def _continues(block: list[Line], line: Line, leading: float) -> bool:
    last = block[-1]
    if _stands_apart(line.text, last.text) or not same_size(last.size, line.size):
        return False
    if labels.KEYWORDS.match(block[0].text) and _starts_sentence(line.text, last.text):
        return False
    step = (line.y - last.y) / line.size
    ended = bool(_SENTENCE_END.search(last.text))
    if step < -0.5:  # The next column or page.
        return not ended and last.bold == line.bold and len(last.text) > 25
    if abs(step) <= 0.5:
        return True
    is_tail = " " not in line.text and not ended
    if last.bold != line.bold or (in_capitals(last.text) != in_capitals(line.text) and not is_tail):
        return line.text[0].islower() and step < 1.3 * leading and not last.bold
    is_display = line.bold or in_capitals(line.text) or line.size > 13.5
    if step > max(1.25 * leading, 1.8 if is_display else 1.45):
        return False
    if is_display and len(block) < 6 and not (ended and len(last.text) > 60):
        return _same_script(last.text, line.text)
    is_short = last.right < max(line.right, block[0].right) - 2 * line.size
    return not (ended and (is_short or line.left > last.left + 0.7 * line.size))


def _stands_apart(text: str, previous: str) -> bool:
    """A label opens a block, and a heading or a list of names is one by itself."""
    if not text[0].islower() and any(label.match(text) for label in _STARTERS):
        return True
    if any(h.match(each) for each in (text, previous) if not each[0].islower() for h in _HEADINGS):
        return True
    if (
        is_signed(text)
        and (previous.endswith(".") or is_signed(previous))
        and not is_surely_names(text)
    ):
        return True
    if labels.ASIDE.match(previous) and len(previous) < 50 and not text[0].islower():
        return not previous.endswith(("-", "/"))
    return is_surely_names(text) != is_surely_names(previous) and not previous.endswith(
        (",", " and")
    )


def _starts_sentence(text: str, previous: str) -> bool:
    """A list of keywords often has no full stop to end it."""
    words = re.split("[,;·•]", text)[0].split()
    has_ended = previous[-1].isalnum() or bool(re.search(r"\w{3}\.$", previous))
    return has_ended and text[0].isupper() and len(words) > 2


def _same_script(one: str, other: str) -> bool:
    """A title may end in a Latin term; a whole line in another script starts its translation."""
    is_short = min(len(one.split()), len(other.split())) < 2 or len(other.split()) < 4
    return is_short or script_of(one.lower()) == script_of(other.lower())
