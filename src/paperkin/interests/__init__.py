"""Recommending for a reader's own papers: each interest in proportion, and nothing they have."""
