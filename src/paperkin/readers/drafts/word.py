"""A draft in Word's format."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from paperkin.readers.drafts.draft import Draft, Reference
from paperkin.readers.drafts.sections import Piece, draft_of
from paperkin.readers.office import word_parts

# Zotero and Mendeley keep each citation's CSL-JSON in a field's code, and EndNote its XML.
_CITED = re.compile(
    r'"(?:title|DOI)" ?: ?"((?:[^"\\]|\\.)*+)"|<(?:title|electronic-resource-num)>([^<]*+)<'
)


def word_draft(path: Path) -> Draft:
    document, styles, *notes = word_parts(path, "document", "styles", "footnotes", "endnotes")
    notes = [part for part in notes if part is not None]
    codes = "".join(c.text or "" for part in (document, *notes) for c in part.iter("{*}instrText"))
    cited = ["".join(found).replace("\\", "") for found in _CITED.findall(codes)]
    cited += [_words(paragraph) for part in notes for paragraph in part.iter("{*}p")]
    references = [Reference(text) for text in dict.fromkeys(cited) if text.strip()]
    return draft_of(_pieces(document, _levels(styles)), "", references)


def _pieces(document: Any, levels: dict[str, int]) -> Iterator[Piece]:
    for paragraph in document.iter("{*}p"):
        words = _words(paragraph)
        level = levels.get(_value(paragraph.find("{*}pPr/{*}pStyle")))
        # A table may hold figures, or lay out a whole abstract.
        is_cell = next(paragraph.iterancestors("{*}tc"), None) is not None
        if level != -1 and not (is_cell and len(words) < 200):
            yield Piece(words, level)


def _levels(styles: Any) -> dict[str, int]:
    """By a style's id, which Word translates; its name it does not. -1 is for what is no text."""
    levels = {"Title": 1} | {f"Heading{level}": level + 1 for level in range(1, 10)}
    for style in styles.iter("{*}style") if styles is not None else ():
        name, style_id = _value(style.find("{*}name")).lower(), _value(style, "styleId")
        if name == "title" or name.startswith("heading "):
            levels[style_id] = 1 if name == "title" else 2
        elif name == "caption" or name.startswith("toc "):
            levels[style_id] = -1
    return levels


def _words(paragraph: Any) -> str:
    """Formulas have text elements of the same name, in another namespace."""
    parts = paragraph.iter("{*}t", "{*}br", "{*}tab")
    return "".join(part.text or " " for part in parts if "/math}" not in part.tag)


def _value(element: Any, name: str = "val") -> str:
    values = element.attrib.items() if element is not None else ()
    return next((str(value) for key, value in values if key.rpartition("}")[2] == name), "")
