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

_PDFIUM = threading.Lock()  # It is not thread-safe.
# PDFium runs two lines together where it finds a hyphen between them, and marks the spot.
_HYPHEN_MARKS = "\ufffe\x02"
_LINE = re.compile(rf"[^\s{_HYPHEN_MARKS}][^\r\n{_HYPHEN_MARKS}]*[{_HYPHEN_MARKS}]?")
_BOLD_FONT = re.compile(rb"bold|black|heavy|demi|medi(?!um)|bx\d|[-.]B[dI]?$|TBI?$", re.I)
_SPACE = re.compile(" +")
_ACCENTS = dict(zip("´ˆ˜˘¨˝ˇ¸", "\u0301\u0302\u0303\u0306\u0308\u030b\u030c\u0327", strict=True))
_LOOSE_ACCENT = re.compile(f"([{''.join(_ACCENTS)}])([A-Za-zА-я]?)")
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
    characters = 0
    for number, page in enumerate(document):
        left, bottom, right, top = page.get_bbox()
        text = page.get_textpage()
        characters += text.count_chars()
        if characters > limits.MAX_RECORD_CHARS:
            raise UnreadableError(limits.RECORD_TOO_LARGE)
        lines = list(_Glyphs(text, left, right, top).lines(with_bylines=number < 2))
        images = page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]) if len(lines) < 10 else ()
        yield Page(lines, right - left, top - bottom, any(True for _ in images))
        page.close()


class _Glyphs:
    """A page's characters, addressed by their offset in its text."""

    def __init__(self, page: Any, left: float, right: float, top: float) -> None:
        self._page, self._left, self._width, self._top = page.raw, left, right - left, top
        # PDFium's own text of a page leaves out mathematical letters, which shifts every offset.
        self._text = "".join(map(self._sign, range(page.count_chars())))

    def lines(self, *, with_bylines: bool) -> Iterator[Line]:
        spans = [(m.start(), m.start() + len(m[0].rstrip())) for m in _LINE.finditer(self._text)]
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
    text = text.replace("\0", "")
    if _LOOSE_ACCENT.search(text):
        text = re.sub(r"(\w)¸ ?", "\\1\u0327", text)
        text = _LOOSE_ACCENT.sub(lambda m: m[2] + _ACCENTS[m[1]] if m[2] else "", text)
    return re.sub(f"[{_HYPHEN_MARKS}]", "-", text).strip()
