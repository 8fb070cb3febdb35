"""Parsers of the study's files: dictionaries, pairs, ratings, vectors and TREC's tables."""
