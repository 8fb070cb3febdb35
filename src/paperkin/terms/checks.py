"""What may stand as a term in a library's own entries."""

from paperkin.errors import UsageError
from paperkin.terms.entries import MAX_TERM_CHARACTERS
from paperkin.terms.keys import MOST_WORDS
from paperkin.text.cleaning import clean
from paperkin.text.words import content_words, split_words


def typed_term(text: str) -> str:
    if len(text) > MAX_TERM_CHARACTERS:
        raise UsageError(f"A term has at most {MAX_TERM_CHARACTERS} characters.")
    if not any(map(str.isalnum, term := clean(text))):
        raise UsageError(f"A term needs a word, and {term!r} has none.")
    return term


def why_unfindable(term: str, lang: str) -> str:
    """Empty if a search can find it."""
    if len(term) > MAX_TERM_CHARACTERS:
        return f"it is longer than {MAX_TERM_CHARACTERS} characters"
    size = len(content_words(split_words(term), lang))
    if size > MOST_WORDS:
        return f"it has more than {MOST_WORDS} words, function words aside"
    return "" if size else "single letters and function words are not searched for"
