"""What a library's user has said of its terms."""

from typing import Literal, NamedTuple

MAX_TERM_CHARACTERS = 200


class TermEntry(NamedTuple):
    """It holds in both directions."""

    term: str
    term_lang: str
    translation: str
    translation_lang: str
    kind: Literal["user", "imported", "blocked"] = "user"
