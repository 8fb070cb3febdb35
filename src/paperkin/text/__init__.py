"""Cleaning, languages and the words that ranking counts."""
