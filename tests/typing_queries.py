"""Strings as near to a query's syntax, and to SQL's and Lucene's, as chance can bring them."""

from hypothesis import strategies as st

_SIGNS = [*"\"“«»-():*?\\'%_;|&~^[]{}<>@#/.\0\ud800", " ", " ", " ", "\n", "--", "' OR 1=1"]
_OPERATORS = [" OR ", " AND ", " NOT ", " -", " title:", " author:", " venue:", " year:", " lang:"]
_WORDS = ["bees", "wild", "пчёлы", "the", "ru", "2015", "Lee", "机器", "GPT-2"]

QUERIES = st.lists(st.sampled_from(_SIGNS + 2 * _OPERATORS + 3 * _WORDS), max_size=12).map("".join)
