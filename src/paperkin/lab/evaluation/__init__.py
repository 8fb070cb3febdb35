"""Measures of a ranking's quality, and the experiments that compare methods by them."""
