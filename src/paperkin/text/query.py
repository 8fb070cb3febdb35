"""What a typed query must be."""

from paperkin.errors import UsageError

MAX_QUERY_CHARACTERS = 100_000


def check_query(text: str) -> None:
    if not any(map(str.isalnum, text)):
        raise UsageError("The query is empty: give at least one word.")
    if len(text) > MAX_QUERY_CHARACTERS:
        raise UsageError(f"The query is longer than {MAX_QUERY_CHARACTERS:,} characters.")
