"""Files written for a test, read as `add` reads them."""

from paperkin.readers.files import read_path
from paperkin.readers.records import ReadOptions, Record
from paperkin.text.language import settle_languages


def items_in(path, content=None, encoding="utf-8", **columns):
    if content is not None:
        path.write_bytes(content.encode(encoding) if isinstance(content, str) else content)
    return list(read_path(path, ReadOptions(columns)))


def papers_of(items):
    return [settle_languages(item.paper) for item in items if isinstance(item, Record)]


def papers_in(path, content=None, encoding="utf-8", **columns):
    """The file's papers. It must give no skip and no notice."""
    items = items_in(path, content, encoding, **columns)
    assert [item for item in items if not isinstance(item, Record)] == []
    return papers_of(items)


def titles(papers):
    return [paper.title for paper in papers]


def make_pdf(*pages, trailer="", title=""):
    """A page is a list of (x, y from the top, size, text); text that starts with `*` is bold.

    A page of None is a picture. Every letter is half as wide as it is high.
    """
    signs = sorted(
        {sign for page in pages for line in page or () for sign in line[3]} - set(_ASCII)
    )
    codes = {sign: ord(sign) for sign in _ASCII} | {s: 128 + n for n, s in enumerate(signs)}
    pairs = "".join(
        f"1 beginbfchar <{code:02x}> <{sign.encode('utf-16-be').hex()}> endbfchar\n"
        for sign, code in codes.items()
    )
    font = (
        "<</Type/Font/Subtype/Type1/BaseFont/{}/Encoding/WinAnsiEncoding/FirstChar 32/LastChar 255"
        f"/Widths[{'500 ' * 224}]/ToUnicode 3 0 R>>"
    )
    kids = " ".join(f"{7 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>",
        _stream(f"begincmap 1 begincodespacerange <00> <ff> endcodespacerange\n{pairs}endcmap"),
        font.format("Helvetica"),
        font.format("Helvetica-Bold"),
        f"<</Title({title})>>",
    ]
    for page in pages:
        objects.append(
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]"
            f"/Resources<</Font<</R 4 0 R/B 5 0 R>>>>/Contents {len(objects) + 2} 0 R>>"
        )
        objects.append(_stream("\n".join(_drawn(*line, codes) for line in page or ()) or _PICTURE))
    content, offsets = "%PDF-1.4\n", ""
    for number, body in enumerate(objects, 1):
        offsets += f"{len(content):010} 00000 n \n"
        content += f"{number} 0 obj\n{body}\nendobj\n"
    size = len(objects) + 1
    return (
        f"{content}xref\n0 {size}\n0000000000 65535 f \n{offsets}trailer\n"
        f"<</Size {size}/Root 1 0 R/Info 6 0 R{trailer}>>\nstartxref\n{len(content)}\n%%EOF"
    ).encode()


_ASCII = [chr(code) for code in range(32, 127)]
_PICTURE = "q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q"


def _stream(text):
    return f"<</Length {len(text)}>>\nstream\n{text}\nendstream"


def _drawn(x, y, size, text, codes):
    spelled = bytes(codes[sign] for sign in text.removeprefix("*")).hex()
    return f"BT /{'B' if text[0] == '*' else 'R'} {size} Tf {x} {800 - y} Td <{spelled}> Tj ET"
