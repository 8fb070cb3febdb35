"""The lines of a PDF's pages, each with its place and its type."""

import ctypes
import math
import re
import sys
import threading
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from paperkin.errors import UnreadableError
from paperkin.readers import limits
from paperkin.readers.documents.legibility import in_cyrillic
from paperkin.readers.documents.line_numbers import Numeral, line_numbers

_PDFIUM = threading.Lock()  # It is not thread-safe.
# PDFium runs two lines together where it finds a hyphen between them, and marks the spot.
_HYPHEN_MARKS = "\ufffe\x02"
_LINE = re.compile(rf"[^\s{_HYPHEN_MARKS}][^\r\n{_HYPHEN_MARKS}]*[{_HYPHEN_MARKS}]?")
_BOLD_FONT = re.compile(rb"bold|black|heavy|demi|medi(?!um)|bx\d|[-.]B[dI]?$|TBI?$", re.I)
_SPACE = re.compile(" +")
_ACCENTS = dict(zip("´ˆ˜˘¨˝ˇ¸", "\u0301\u0302\u0303\u0306\u0308\u030b\u030c\u0327", strict=True))
_LOOSE_ACCENT = re.compile(f"([{''.join(_ACCENTS)}])([A-Za-zА-я]?)")
_NUMERAL = re.compile(r"^[0-9]{1,4}(?![^\s])|(?<![0-9])[0-9]{1,4}$|^[0-9]{1,4}(?=[^\W\d])")
_BETWEEN_NUMERALS = re.compile(r"[0-9 ]*+(.*[^0-9 ])[0-9 ]*")
# Some fonts put the hyphen where a control code belongs.
_CODED_HYPHEN = re.compile(r"(?<=\w)\x17|(?<=[А-я])[\x01\x03-\x08\x0e-\x1b](?=[А-я]|$)")
_BYLINE_PAGES = 3
_BYLINE_LINES = 40
_UNSTATED_SIZE = 10.0  # Bitmap fonts give a size near zero.


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    size: float
    bold: bool
    left: float
    right: float
    y: float
    """Of the baseline. Like `left` and `right`, in points from the page's top left corner."""
    upright: bool


@dataclass(frozen=True, slots=True)
class Page:
    lines: list[Line]
    width: float
    height: float
    has_image: bool


def load_pages(content: bytes) -> tuple[list[Page], dict[str, str]]:
    """The pages, with their lines in the file's own order, and the file's metadata."""
    with _PDFIUM:
        try:
            with pypdfium2.PdfDocument(content) as document:
                if len(document) > limits.MAX_PDF_PAGES:
                    raise UnreadableError(f"more than the limit of {limits.MAX_PDF_PAGES:,} pages")
                return list(_pages(document)), _metadata(document)
        except pypdfium2.PdfiumError as error:
            if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
                raise UnreadableError("an encrypted PDF; save a copy with no password") from error
            raise UnreadableError("a damaged PDF; download it again") from error


def _metadata(document: Any) -> dict[str, str]:
    try:
        return dict(document.get_metadata_dict())
    except UnicodeDecodeError:
        return {}


def _pages(document: Any) -> Iterator[Page]:
    characters, is_numbered = 0, False
    for number, page in enumerate(document):
        left, bottom, right, top = page.get_bbox()
        text = page.get_textpage()
        characters += text.count_chars()
        if characters > limits.MAX_RECORD_CHARS:
            raise UnreadableError(limits.RECORD_TOO_LARGE)
        glyphs = _Glyphs(text, left, right, top)
        is_numbered = glyphs.drop_line_numbers(goes_on=is_numbered)
        lines = list(glyphs.lines(with_bylines=number < _BYLINE_PAGES))
        images = page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]) if len(lines) < 10 else ()
        yield Page(lines, right - left, top - bottom, any(True for _ in images))
        page.close()


class _Glyphs:
    """A page's characters, addressed by their offset in its text."""

    def __init__(self, page: Any, left: float, right: float, top: float) -> None:
        self._page, self._left, self._width, self._top = page.raw, left, right - left, top
        # PDFium's own text of a page leaves out mathematical letters, which shifts every offset.
        self._text = in_cyrillic("".join(map(self._sign, range(page.count_chars()))))

    def drop_line_numbers(self, *, goes_on: bool) -> bool:
        """Whether there were any. `goes_on` says that the page before had them."""
        numerals: list[Numeral] = []
        texts: list[tuple[int, int]] = []
        for start, end in self._spans():
            for found in _NUMERAL.finditer(self._text[start:end]):
                first, last = start + found.start(), start + found.end()
                edges = self._edges(first)[0], self._edges(last - 1)[1]
                if self._stands_apart(first, last, range(start, end)):
                    y = self._baseline(first)
                    numerals.append(Numeral(int(found[0]), *edges, y, first, last))
            if words := _BETWEEN_NUMERALS.fullmatch(self._text, start, end):
                texts.append(words.span(1))
        if not numerals:
            return False
        extents = [(self._edges(start)[0], self._edges(end - 1)[1]) for start, end in texts]
        numbers = line_numbers(numerals, extents, goes_on=goes_on)
        signs = list(self._text) if numbers else []
        for number in numbers:
            signs[number.start : number.end] = " " * (number.end - number.start)
        self._text = "".join(signs) or self._text
        return len(numbers) > 2

    def _stands_apart(self, first: int, last: int, line: range) -> bool:
        """More than a space parts the numeral from the rest of its line."""
        left, right = self._edges(first)[0], self._edges(last - 1)[1]
        rest = range(last, line.stop) if first == line.start else range(first - 1, line.start, -1)
        nearest = next((at for at in rest if not self._text[at].isspace()), None)
        if nearest is None:
            return True
        other_left, other_right = self._edges(nearest)
        return max(other_left - right, left - other_right) > 0.6 * self._size(first)

    def _spans(self) -> list[tuple[int, int]]:
        return [(m.start(), m.start() + len(m[0].rstrip())) for m in _LINE.finditer(self._text)]

    def lines(self, *, with_bylines: bool) -> Iterator[Line]:
        spans = self._spans()
        gaps = [self._gap(*span) for span in spans]
        # Justified text has wide gaps by chance. A gutter has one at the same spot in many lines.
        spots = Counter(round(self._edges(gap)[0]) for gap in gaps if gap)
        has_gutter = max(spots.values(), default=0) > 3
        for number, ((start, end), gap) in enumerate(zip(spans, gaps, strict=True)):
            for first, last in pairwise((start, gap, end) if gap and has_gutter else (start, end)):
                yield self._line(first, last, with_bylines and number < _BYLINE_LINES)

    def _line(self, start: int, end: int, may_be_byline: bool) -> Line:
        raw = self._text[start:end].rstrip()
        end = start + len(raw)
        # A line may open with a drop capital or a footnote's mark, so its type is sampled.
        letters = [at for at, sign in enumerate(raw, start) if sign.isalpha()] or [start]
        samples = [letters[len(letters) * eighth // 8] for eighth in (0, 2, 4, 7)]
        typical = sorted(samples, key=self._size)[2]
        size, initial = self._size(typical), self._size(letters[0])
        if raw.isupper() and size < initial < 1.35 * size:  # Small capitals.
            size = initial
        matrix = self._matrix(typical)
        return Line(
            _legible(self._spelled_out(start, end, size, typical) if may_be_byline else raw),
            round(size, 1),
            all(map(self._is_bold, samples)),
            self._edges(start)[0],
            self._edges(end - 1)[1],
            self._baseline(typical),
            abs(matrix.b) <= 0.2 * abs(matrix.a),
        )

    def _gap(self, start: int, end: int) -> int:
        """Where a line goes on after a wide gap at the middle of the page; 0 if it has none."""
        if self._edges(start)[0] > 0.4 * self._width or self._edges(end - 1)[1] < 0.6 * self._width:
            return 0
        wide = 1.1 * self._size(start)
        for space in _SPACE.finditer(self._text, start, end):
            entry = self._edges(space.end())[0]
            if entry > 0.58 * self._width:
                break
            if entry > 0.46 * self._width and entry - self._edges(space.start() - 1)[1] > wide:
                return space.end()
        return 0

    def _spelled_out(self, start: int, end: int, size: float, typical: int) -> str:
        """With a tab for each wide gap, and for each raised letter that points to a footnote."""
        pieces: list[str] = []
        baseline, edge = self._baseline(typical), math.inf
        for at in range(start, end):
            sign = self._text[at]
            if not sign.isspace():
                left, right = self._edges(at)
                pieces.append("\t" if left - edge > size else "")
                edge = right
                raised = self._size(at) < 0.9 * size and self._baseline(at) < baseline - 0.2 * size
                sign = "\t" if raised and not sign.isdigit() and not sign.isupper() else sign
            pieces.append(sign)
        return "".join(pieces)

    def _sign(self, at: int) -> str:
        sign = chr(min(pdfium.FPDFText_GetUnicode(self._page, at), sys.maxunicode))
        if sign in _HYPHEN_MARKS and not pdfium.FPDFText_IsHyphen(self._page, at):
            return "\0"
        return sign

    def _matrix(self, at: int) -> Any:
        matrix = pdfium.FS_MATRIX()
        pdfium.FPDFText_GetMatrix(self._page, at, matrix)
        return matrix

    def _size(self, at: int) -> float:
        matrix = self._matrix(at)
        nominal = abs(pdfium.FPDFText_GetFontSize(self._page, at))
        size = float(nominal * math.hypot(matrix.c, matrix.d))
        return size if size > 3 else _UNSTATED_SIZE

    def _is_bold(self, at: int) -> bool:
        name = ctypes.create_string_buffer(128)
        pdfium.FPDFText_GetFontInfo(self._page, at, name, len(name), None)
        weight = pdfium.FPDFText_GetFontWeight(self._page, at)
        return bool(_BOLD_FONT.search(name.value)) or 600 <= weight <= 900

    def _edges(self, at: int) -> tuple[float, float]:
        box = pdfium.FS_RECTF()
        pdfium.FPDFText_GetLooseCharBox(self._page, at, box)
        return box.left - self._left, box.right - self._left

    def _baseline(self, at: int) -> float:
        x, y = ctypes.c_double(), ctypes.c_double()
        pdfium.FPDFText_GetCharOrigin(self._page, at, x, y)
        return self._top - y.value


def _legible(raw: str) -> str:
    """TeX draws an accent as a sign of its own: before its letter, or wherever PDFium puts it."""
    text = raw.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "ignore")
    text = _CODED_HYPHEN.sub("-", text.replace("\0", ""))
    if _LOOSE_ACCENT.search(text):
        text = re.sub(r"(\w)¸ ?", "\\1\u0327", text)
        text = _LOOSE_ACCENT.sub(lambda m: m[2] + _ACCENTS[m[1]] if m[2] else "", text)
    return re.sub(f"[{_HYPHEN_MARKS}]", "-", text).strip()
