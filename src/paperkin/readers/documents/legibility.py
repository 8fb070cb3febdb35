"""Whether the text that a PDF gives is its real text."""

import re

_SAMPLE = 200_000
# What letters become when a font does not say which letters its shapes are.
_NOISE = re.compile(
    r"""
      [\xa8\xb8\xc0-\u02af]{4,}                        # Cyrillic read as accented Latin
    | [\x00-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]{2,}      # Codes that are no letters at all
    | (?<!\S)(?=[A-z]*[a-z\\^_`][A-Z\[\\\]^`])[A-z]{4,}(?!\S)   # Glyph numbers read as ASCII
    | (?:[РС][\x80-\xbf\u0402-\u040f\u0451-\u045f\u2013-\u2122]){3,}   # UTF-8 read as cp1251
    """,
    re.X,
)


def is_garbled(text: str) -> bool:
    """Much of it is noise, or its letters are gone and only digits and punctuation are left."""
    sample = text[:_SAMPLE]
    letters = sum(map(str.isalpha, sample))
    noise = sum(len(found[0]) for found in _NOISE.finditer(sample))
    signs = len(re.sub(r"[\s\d]|\.(?: ?\.)+", "", sample))
    return signs > 50 and (noise > 0.1 * signs or letters < 0.4 * signs)
