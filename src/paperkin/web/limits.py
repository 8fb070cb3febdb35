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
PASSAGES = 20
"""Of one paper, in one answer."""
DEPTH = 4500
"""How far a ranking can be paged: with one more answer, as far as a cluster goes."""
EXAMPLES = 100
"""Liked papers, and again unliked ones."""
UPLOAD_BYTES = 200 * 2**20
"""One file dropped on the desk."""
DROP_FILES, DROP_BYTES = 2000, 2 * 2**30
"""All that is dropped at once."""
FORM_BYTES = 8 * 2**20
"""One of the desk's forms, which may hold a pasted thesis."""
