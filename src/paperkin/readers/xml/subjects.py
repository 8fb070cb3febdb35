"""Dublin Core's subjects, each of which is a keyword, a catalogue's heading or a whole list."""

import re
from collections.abc import Sequence

from paperkin.readers import fields

# Not before initials, `Jr.` or a digit, nor within brackets.
_LIST_COMMA = re.compile(
    r",(?!\d| ?(?:(?:[^\W\d_]{1,2}\.[ -]?)+|[JS]r\.?|I{2,3}) ?(?:,|$)|[^()]{0,100}\))|[，、]"
)
_HEADING = re.compile(r"--|, (?:\w+\.? )?\d{3,4}\??[-–]|, (?:and|&) ")
_SHORTEST_LIST_AMONG_KEYWORDS = 4


def keywords_in(subjects: Sequence[str]) -> tuple[str, ...]:
    """Of one language's subjects. `Tolstoy, Leo, 1828-1910` is one keyword."""
    keywords: list[str] = []
    for subject in subjects:
        if re.search("[;|•·；]", subject):
            keywords += fields.split_keywords(subject + ";")
        else:
            parts = [part.strip() for part in _LIST_COMMA.split(subject)]
            keywords += parts if _is_list(subject, parts, len(subjects) == 1) else [subject]
    return fields.distinct(keywords)


def _is_list(subject: str, parts: list[str], is_alone: bool) -> bool:
    if _HEADING.search(subject):
        return False
    if not is_alone:
        return len(parts) >= _SHORTEST_LIST_AMONG_KEYWORDS
    return len(parts) > 2 or ", " not in subject or any(part == part.lower() for part in parts)
