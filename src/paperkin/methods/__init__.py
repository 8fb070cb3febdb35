"""A library's ranking methods by name, and their indexes kept current."""
