"""How much one request may ask for."""

QUERY_CHARACTERS = 5000
FIELD_CHARACTERS = 1000
"""An id, an address or a filter."""
ASSET_BYTES = 2 * 2**20
"""A logo or a style sheet."""
BODY_BYTES = 64 * 1024
HEAD_BYTES = 128 * 1024
"""The address and headers together. A pasted Cyrillic abstract takes six bytes a letter."""
RESULTS = 500
"""In one answer or download."""
DEPTH = 4500
"""How far a ranking can be paged: with one more answer, as far as a cluster goes."""
EXAMPLES = 100
"""Liked papers, and again unliked ones."""
