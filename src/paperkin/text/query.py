"""What a typed query must be."""

from paperkin.errors import UsageError
from paperkin.text.cleaning import clean_body
from paperkin.text.lookalikes import plain_letters

MAX_QUERY_CHARACTERS = 100_000


def clean_query(text: str) -> str:
    """Cleaned as papers are, so that words pasted from a PDF or a page still match."""
    if len(text) > MAX_QUERY_CHARACTERS:
        raise UsageError(f"The query is longer than {MAX_QUERY_CHARACTERS:,} characters.")
    text = plain_letters(clean_body(text))
    if not any(map(str.isalnum, text)):
        raise UsageError("The query is empty: give at least one word.")
    return text
