"""The default method: exact terms, carried across languages by links between words."""
